#include "models/calibration/NearMiss.h"

#include "models/evidence/input/Fields.h"
#include "models/evidence/tables/CellText.h"

#include <array>

namespace scalewright {
namespace {

/// Other names of a column, as stemOf gives them, each between spaces.
constexpr auto otherColumnNames = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"tp", " tensor "},
    {"pp", " pipeline pipe pipelinestages stages "},
    {"vpp", " vp virtualpipeline virtualpp virtualstages interleave interleaving "},
    {"cp", " context "},
    {"ep", " expert "},
    {"dp", " data "},
    {"gpus", " gpu ngpus world totalgpus "},
    {"nodes", " node nnodes "},
    {"ranks", " nranks world gpus ngpus "},
    {"count", " gpus nodes ranks "},
    {"accelerator", " gpu device hardware "},
    {"fabric", " network interconnect transport "},
    {"nic_gbps", " nicspeed nicbandwidth linkspeed "},
    {"scale_up_domain", " nvlinkdomain "},
    {"in_network_reduction", " sharp "},
    {"switch_radix", " radix "},
    {"global_batch", " gbs batch "},
    {"micro_batch", " mbs "},
    {"seq_len", " seq sequencelength contextlength "},
    {"layers", " hiddenlayers "},
    {"hidden", " dmodel hiddendim "},
    {"heads", " attentionheads "},
    {"kv_heads", " keyvalueheads querygroups "},
    {"head_size", " headdim kvchannels "},
    {"ffn_hidden", " intermediate "},
    {"gated_mlp", " swiglu "},
    {"experts", " localexperts routedexperts moeexperts "},
    {"top_k", " expertspertok expertspertoken moeroutertopk "},
    {"recompute", " activationcheckpointing gradientcheckpointing checkpointactivations "},
    {"sequence_parallel", " sp "},
    {"flash_attention", " flashattn fa "},
    {"zero_stage", " zerolevel fsdp "},
    {"precision", " dtype quantization quantisation "},
    {"kv_precision", " kvcachedtype kvdtype kvcacheprecision "},
    {"step_seconds", " seconds itertime iterationtime "},
    {"seconds", " time elapsed runtime "},
    {"size_bytes", " bytes message messagebytes "},
    {"input_tokens", " isl inputlen inputlength prompttokens "},
    {"output_tokens", " osl outputlen outputlength "},
    {"concurrency", " clients users "},
    {"max_batch", " maxseqs batch "},
    {"chunk_tokens", " maxbatchedtokens "},
    {"itl_ms", " tpot "},
    {"output_tokens_per_s", " throughput tokens "},
});

/// The name without its unit and the words that add nothing: "tensor_model_parallel_size" is "tensor".
std::string stemOf(std::string_view name) {
    constexpr std::string_view fillers = " n num number of size count degree use enable enabled is type mode name "
                                         "model parallel parallelism granularity mean avg measured ";
    constexpr std::string_view units = " s sec secs seconds ms us time gbps gbs gb mb mib gib kb ";
    std::vector<std::string> words = wordsOfHeading(name);
    while (words.size() > 1 && (words.back() == "per" || hasText(units, " " + words.back() + " "))) {
        words.pop_back();
    }
    std::string stem;
    for (const std::string& word : words) {
        stem += hasText(fillers, " " + word + " ") ? "" : word;
    }
    return stem.empty() && !words.empty() ? words.front() : stem;
}

/// The fewest letters to add, drop, change or swap with a neighbour (the optimal string alignment distance).
std::size_t typosBetween(std::string_view a, std::string_view b) {
    std::vector<std::vector<std::size_t>> typos(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                typos[i][j] = i + j;
                continue;
            }
            typos[i][j] = std::min(
                {typos[i - 1][j] + 1, typos[i][j - 1] + 1, typos[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                typos[i][j] = std::min(typos[i][j], typos[i - 2][j - 2] + 1);
            }
        }
    }
    return typos[a.size()][b.size()];
}

bool areSpeltAlike(std::string_view given, std::string_view real) {
    const std::size_t shorter = std::min(given.size(), real.size());
    const auto shared = static_cast<std::size_t>(std::ranges::mismatch(given, real).in1 - given.begin());
    // "zero" is "zero_stage" cut short, and "recomputation" is "recompute" with another ending.
    const bool sharesStart = (shared == given.size() && shared >= 4) || (shared >= 5 && shared + 1 >= real.size());
    // A short name with one letter changed is a different name: "tps" is not a typo for "tp".
    const bool isMistyped = real.size() >= 4 && typosBetween(given, real) <= (shorter >= 8 ? 2U : 1U);
    return given == real || sharesStart || isMistyped;
}

} // namespace

bool isNearMiss(std::string_view heading, std::string_view column) {
    const std::string stem = stemOf(heading);
    if (stem.empty()) {
        return false;
    }
    const auto* others =
        std::ranges::find(otherColumnNames, column, &std::pair<std::string_view, std::string_view>::first);
    return (others != otherColumnNames.end() && hasText(others->second, " " + stem + " ")) ||
           areSpeltAlike(folded(heading), folded(column)) || areSpeltAlike(stem, stemOf(column)) ||
           std::ranges::is_permutation(wordsOfHeading(heading), wordsOfHeading(column)) ||
           (column.size() >= 8 && hasText(folded(heading), folded(column)));
}

} // namespace scalewright
