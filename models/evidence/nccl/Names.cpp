#include "models/evidence/nccl/Names.h"

#include "models/evidence/input/Fields.h"

#include <algorithm>
#include <array>

namespace scalewright::nccl {

std::optional<DataType> leadingDataType(std::string_view word) {
    // A name must be listed before any shorter name that is a prefix of it.
    static constexpr auto types = std::to_array<DataType>({
        {"float", 4},
        {"half", 2},
        {"double", 8},
        {"bfloat16", 2},
        {"bf16", 2},
        {"int8", 1},
        {"int32", 4},
        {"int64", 8},
        {"int", 4},
        {"uint8", 1},
        {"uint32", 4},
        {"uint64", 8},
        {"char", 1},
        {"f8e4m3", 1},
        {"f8e5m2", 1},
        {"fp8_e4m3", 1},
        {"fp8_e5m2", 1},
    });
    const auto* found = std::ranges::find_if(types, [&](const DataType& type) { return word.starts_with(type.name); });
    return found == types.end() ? std::nullopt : std::optional(*found);
}

std::string_view leadingRedop(std::string_view word) {
    static constexpr std::array<std::string_view, 7> redops{"sum", "none", "prod", "max", "min", "avg", "mulsum"};
    const auto* found = std::ranges::find_if(redops, [&](std::string_view redop) { return word.starts_with(redop); });
    return found == redops.end() ? std::string_view() : *found;
}

std::optional<Collective> collectiveSpelt(std::string_view name) {
    const std::string wanted = folded(name);
    const auto* found = std::ranges::find(collectiveNames, wanted, folded);
    return found == collectiveNames.end() ? std::nullopt : collectiveNamed(*found);
}

std::optional<Collective> collectiveOfProgram(std::string_view word) {
    const std::size_t suffix = word.rfind("_perf");
    if (suffix == std::string_view::npos) {
        return std::nullopt;
    }
    // The longest tail that is a name: "nccl_all_reduce" is all_reduce, and not reduce.
    constexpr std::size_t longestName = 16;
    for (std::size_t start = suffix - std::min(suffix, longestName); start < suffix; ++start) {
        if (start == 0 || !isLetter(word[start - 1])) {
            if (const auto collective = collectiveSpelt(word.substr(start, suffix - start))) {
                return collective;
            }
        }
    }
    return std::nullopt;
}

} // namespace scalewright::nccl
