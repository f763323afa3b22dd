#pragma once

#include <algorithm>
#include <string_view>

// A member keeps the name that its site gave it, as far as Slurm's lists and a CSV file can hold that.

namespace scalewright {

/// The longest name in the DNS (RFC 1035).
inline constexpr std::size_t longestMemberName = 255;

/// These characters separate or quote names, start a comment, or make srun read a name as a file or a repeat.
inline constexpr std::string_view reservedInMemberNames = R"(,;[]#="\/*)";

constexpr bool suitsMemberName(char letter) {
    const auto code = static_cast<unsigned char>(letter);
    return code > ' ' && code != 0x7f && reservedInMemberNames.find(letter) == std::string_view::npos;
}

constexpr bool isMemberName(std::string_view name) {
    return !name.empty() && name.size() <= longestMemberName && std::ranges::all_of(name, suitsMemberName);
}

} // namespace scalewright
