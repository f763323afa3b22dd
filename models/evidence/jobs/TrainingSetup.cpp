#include "models/evidence/jobs/TrainingSetup.h"

#include "models/evidence/input/LogText.h"
#include "models/evidence/input/Records.h"

#include <fmt/format.h>

#include <array>

namespace scalewright {
namespace {

using SetupMember = std::optional<Count> StatedSetup::*;

struct SetupName {
    std::string_view name;
    SetupMember member;
};

/// The names that Megatron and NeMo give these settings.
constexpr std::array<SetupName, 11> setupNames{{
    {"world_size", &StatedSetup::ranks},
    {"global_batch_size", &StatedSetup::globalBatch},
    {"micro_batch_size", &StatedSetup::microBatch},
    {"seq_length", &StatedSetup::sequenceLength},
    {"encoder_seq_length", &StatedSetup::sequenceLength},
    {"tensor_model_parallel_size", &StatedSetup::tensorParallel},
    {"pipeline_model_parallel_size", &StatedSetup::pipelineParallel},
    {"context_parallel_size", &StatedSetup::contextParallel},
    {"expert_model_parallel_size", &StatedSetup::expertParallel},
    {"num_layers", &StatedSetup::layers},
    {"hidden_size", &StatedSetup::hidden},
}};

/// A job that uses a narrow format anywhere is held to that format's peak.
void narrowTo(Count bits, StatedSetup& setup) {
    setup.matmulBits = std::min(setup.matmulBits.value_or(bits), bits);
}

/// `value` is a truth value, none, or the name of a format such as hybrid or e4m3.
bool readPrecision(std::string_view name, std::string_view value, StatedSetup& setup) {
    if (name != "fp8" && name != "fp4") {
        return false;
    }
    const std::string said = folded(value);
    if (said == "none" || said == "null" || said == "false") {
        // A line that turns FP4 off says nothing about FP8.
        if (name == "fp8") {
            narrowTo(16, setup);
        }
        return true;
    }
    if (said == "true" || said == "hybrid" || said == "e4m3" || said == "e2m1") {
        narrowTo(name == "fp8" ? 8 : 4, setup);
        return true;
    }
    return false;
}

bool readSetting(std::string_view name, std::string_view value, StatedSetup& setup) {
    name.remove_prefix(name.rfind(':') + 1); // a launcher's prefix
    const auto* known = std::ranges::find(setupNames, name, &SetupName::name);
    if (known == setupNames.end()) {
        return readPrecision(name, value, setup);
    }
    keepFirst(setup.*known->member, parseCount(value));
    return true;
}

/// As in "fp8 ........ hybrid". Before it had that argument, Megatron had a switch for each format.
bool readMegatronArgument(std::string_view name, std::string_view value, StatedSetup& setup) {
    const bool isSwitch = name.ends_with("fp8_hybrid") || name.ends_with("fp8_e4m3");
    return readSetting(isSwitch ? "fp8" : name, value, setup);
}

/// As in "num_layers: 32", which Megatron-Bridge may follow with "(Mcore default: 0)".
bool readYamlSetting(Words words, StatedSetup& setup) {
    const Words own(words.begin(), std::ranges::find(words, "(Mcore"));
    if (own.size() < 2 || !own[own.size() - 2].ends_with(':')) {
        return false;
    }
    const std::string_view key = own[own.size() - 2];
    // In a sentence or a row of metrics, such a name may be of something else.
    const auto standsAlone = [&] { return withoutPrefix(own).size() <= 1; };
    return (hasText(key, "_") || hasText(key, "fp")) && standsAlone() &&
           readSetting(key.substr(0, key.size() - 1), own.back(), setup);
}

void readDlLoggerSetup(std::string_view text, StatedSetup& setup) {
    for (const auto& [name, member] : setupNames) {
        keepFirst(setup.*member, asCount(amountAfter(text, fmt::format("\"cfg/{}\"", name))));
    }
    const std::string_view fp8 = textAfter(text, "\"cfg/fp8\"");
    readPrecision("fp8", fp8.substr(0, fp8.find_first_of(",}")), setup);
}

using MeshAxes = std::vector<std::pair<std::string, std::optional<Count>>>;

/// From "pp=1, dp_shard=64, tp=8", or from "['dp_shard', 'tp'], [64, 8]", which leaves out axes of 1.
MeshAxes meshAxesIn(std::string_view text) {
    MeshAxes axes;
    if (!text.starts_with('[')) {
        for (const std::string& cell : splitCells(text, ',')) {
            axes.emplace_back(folded(cell.substr(0, cell.find('='))), asCount(amountAfter(cell, "=")));
        }
        return axes;
    }
    const std::string_view fromSizes = textAfter(text, "], [");
    const std::vector<std::string> names = splitCells(text.substr(1, text.find(']') - 1), ',');
    const std::vector<std::string> sizes = splitCells(fromSizes.substr(0, fromSizes.find(']')), ',');
    for (std::size_t i = 0; i < names.size(); ++i) {
        const bool isWhole = names.size() == sizes.size() && hasText(fromSizes, "]");
        axes.emplace_back(folded(names[i]), isWhole ? parseCount(sizes[i]) : std::nullopt);
    }
    return axes;
}

/// Experts are spread over ranks of the other axes, so theirs adds none.
bool readTorchtitanMesh(std::string_view text, StatedSetup& setup) {
    const bool isListed = !text.starts_with("parallelism");
    const MeshAxes axes = meshAxesIn(isListed ? text : textAfter(text, "parallelism"));
    const auto axisCalled = [&](std::string_view name) -> std::optional<Count> {
        const auto found = std::ranges::find(axes, name, [](const auto& axis) { return std::string_view(axis.first); });
        return found == axes.end() ? std::nullopt : found->second;
    };
    if ((isListed ? !text.starts_with('[') : !axisCalled("tp")) ||
        std::ranges::any_of(axes, [](const auto& axis) { return axis.second.value_or(0) == 0; })) {
        return false;
    }
    double ranks = 1;
    for (const auto& [name, size] : axes) {
        ranks *= name == "ep" || name == "etp" ? 1 : real(*size);
    }
    StatedSetup mesh{.ranks = asCount(ranks),
                     .tensorParallel = axisCalled("tp").value_or(1),
                     .pipelineParallel = axisCalled("pp").value_or(1),
                     .contextParallel = axisCalled("cp").value_or(1),
                     .expertParallel = axisCalled("ep")};
    completeSetup(setup, mesh);
    return true;
}

/// It gives the batch in sequences, or since 2026 in tokens.
void readTorchtitanBatch(std::string_view text, StatedSetup& setup) {
    keepFirst(setup.sequenceLength, asCount(amountAfter(text, "sequence length")));
    keepFirst(setup.sequenceLength, asCount(amountAfter(text, "maximum context length")));
    keepFirst(setup.globalBatch, asCount(amountAfter(text, "global batch size")));
    if (const auto tokens = amountAfter(text, "tokens per DP rank,"); tokens && setup.sequenceLength > 0) {
        keepFirst(setup.globalBatch, asCount(*tokens / real(*setup.sequenceLength)));
    }
}

bool readTorchtitanPrecision(std::string_view text, StatedSetup& setup) {
    if (hasText(text, "layers to NVFP4")) {
        narrowTo(4, setup);
        return true;
    }
    if ((hasText(text, "Float8") && (hasText(text, "training active") || hasText(text, "Swapped to"))) ||
        hasText(text, "layers to MXFP8") || hasText(text, "use dynamic float8")) {
        narrowTo(8, setup);
        return true;
    }
    return false;
}

} // namespace

bool readTrainingSetup(const Line& line, StatedSetup& setup) {
    const std::string_view text = line.text;
    const Words words = line.words;
    if (words.size() >= 3 && words[words.size() - 2].starts_with("...")) {
        return readMegatronArgument(words[words.size() - 3], words.back(), setup);
    }
    if (hasText(text, "\"PARAMETER\"")) {
        readDlLoggerSetup(line.whole, setup);
        return true;
    }
    if (hasText(text, "Building") && hasText(text, "device mesh with")) {
        return readTorchtitanMesh(textAfter(text, "device mesh with"), setup);
    }
    if (hasText(text, "Train") && (hasText(text, "is initialized with") || hasText(text, "with local batch size"))) {
        readTorchtitanBatch(text, setup);
        return true;
    }
    if (hasText(text, "Other Configuration Values:")) {
        // Above this line, Megatron-Bridge has listed only what differs from these defaults.
        completeSetup(
            setup,
            {.tensorParallel = 1, .pipelineParallel = 1, .contextParallel = 1, .expertParallel = 1, .matmulBits = 16});
        return true;
    }
    return readYamlSetting(words, setup) || readTorchtitanPrecision(text, setup);
}

bool setupsAgree(const StatedSetup& a, const StatedSetup& b) {
    const auto agrees = [&](SetupMember member) { return !(a.*member) || !(b.*member) || a.*member == b.*member; };
    return std::ranges::all_of(setupNames, agrees, &SetupName::member) && agrees(&StatedSetup::matmulBits);
}

void completeSetup(StatedSetup& setup, const StatedSetup& other) {
    for (const auto& [name, member] : setupNames) {
        keepFirst(setup.*member, other.*member);
    }
    keepFirst(setup.matmulBits, other.matmulBits);
}

} // namespace scalewright
