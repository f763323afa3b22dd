#include "models/diagnosis/findings/NotJudged.h"

#include <fmt/format.h>

namespace scalewright {
namespace {

/// What a result of its kind lacks when no rule has said more. The switch has no default, so a new kind does not
/// compile until it has a reason.
std::string_view usualLack(const StoredResult& result) {
    const auto unlessSystemless = [&](std::string_view lack) {
        return result.comparison.against.empty()
                   ? "Nothing says what it should reach. Import it into a project, and say what it was measured on."
                   : lack;
    };
    switch (result.kind) {
    case ResultKind::Collective:
    case ResultKind::Transfer:
    case ResultKind::Job:
        return unlessSystemless("It has no figure that the model predicts.");
    case ResultKind::NodeLinks:
        return unlessSystemless("It has no test of one-way copies between GPUs, which the model predicts.");
    case ResultKind::Serving:
        return unlessSystemless("A serving run corrects the model, and has no pass mark of its own.");
    case ResultKind::Compute:
        return "HPL and HPCG have no pass mark. Run it on three nodes or more, one by one, to find a slow one.";
    case ResultKind::Telemetry:
        return "It has fewer than ten samples of a GPU's clock under load, too few to show throttling.";
    case ResultKind::Trace:
        return "It has no GPU kernels that took any time.";
    case ResultKind::Counters:
        return "Counters pass only if none has risen since an earlier day's snapshot of the same ports.";
    case ResultKind::Sweep:
        return "It has fewer than three sizes, too few to show how it scales.";
    case ResultKind::Survey:
        return "It has fewer than three nodes, too few to tell a slow one.";
    case ResultKind::Latencies:
        return "A list of latencies has no pass mark. Compare its percentiles with your targets.";
    case ResultKind::Nothing:
        break;
    }
    return "The file holds no result that could be read.";
}

/// A rule that stops short of comparing a result with the model says why in its caveat. Once it is compared, the caveat
/// is of what was assumed, except for a collective that stops too soon. A sweep's is of its fit.
bool caveatIsTheReason(const StoredResult& result) {
    const ModelComparison& comparison = result.comparison;
    const bool isCompared =
        comparison.share || (result.kind == ResultKind::Compute && result.figure(kpi::shareOfPeak) != nullptr);
    return !comparison.caveat.empty() && result.kind != ResultKind::Sweep &&
           (!isCompared || result.kind == ResultKind::Collective);
}

} // namespace

std::string whyNotJudged(const StoredResult& result) {
    if (result.health() != Health::Unjudged) {
        return {};
    }
    if (result.run.isOfOneRank()) {
        return fmt::format("It {}", whyOneRankMeasuresNothing);
    }
    for (const Finding& finding : result.findings) {
        if (finding.kind == FindingKind::OtherSystem || finding.kind == FindingKind::Question) {
            return finding.text;
        }
    }
    return caveatIsTheReason(result) ? result.comparison.caveat : std::string(usualLack(result));
}

std::string caveatsOf(const StoredResult& result) {
    const std::string& caveat = result.comparison.caveat;
    const std::string reason = whyNotJudged(result);
    if (reason.empty() || reason == caveat) {
        return caveat;
    }
    return caveat.empty() ? reason : reason + " " + caveat;
}

} // namespace scalewright
