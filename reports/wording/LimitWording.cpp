#include "reports/wording/LimitWording.h"

#include "reports/wording/DemandWording.h"
#include "reports/wording/FleetWording.h"

#include <cmath>

namespace scalewright {
namespace {

struct LimitWords {
    std::string_view title;
    Unit unit;
    std::string_view under;
    std::string_view over;
    /// Follows either where the limit has not been named.
    std::string_view afterUnder;
    std::string_view afterOver;
};

const LimitWords& wordsOf(LimitKind kind) {
    // In the order of LimitKind.
    static constexpr std::array<LimitWords, allLimitKinds.size()> words{{
        {"Capital budget", Unit::Currency, "under", "over", " budget", " budget"},
        {"Total spend limit", Unit::Currency, "under", "over", " the limit on total spend",
         " the limit on total spend"},
        {"Deadline", Unit::Time, "early", "late"},
        {"Due dates", Unit::Time, "early", "late", " for the tightest due date", " for a due date"},
        {"Window", Unit::Time, "to spare", "too slow", "", " for the window"},
        {"Batch windows", Unit::Time, "to spare", "too slow", "", " for a batch's window"},
        {"Run budget", Unit::Currency, "under", "over", " the run's budget", " the run's budget"},
        {"Power limit", Unit::Power, "to spare", "over", "", " the power limit"},
        {"Rack limit", Unit::None, "to spare", "over", "", " the rack limit"},
        {"Hall", Unit::None, "to spare", "too large", " in the hall", " for the hall"},
        {"TTFT target", Unit::Time, "to spare", "over", "", " the target for the time to first token"},
        {"TPOT target", Unit::Time, "to spare", "over", "", " the target for the time per output token"},
        {"Answer target", Unit::Time, "to spare", "too slow to answer"},
        {"Shared storage peak", Unit::DataRate, "to spare", "short of storage bandwidth"},
        {"Demand", Unit::None},
    }};
    return words.at(static_cast<std::size_t>(kind));
}

std::string overloadText(const LatencyCondition& fleet) {
    const std::string down = nodesDownText(fleet.nodesDown);
    return fleet.replicas > 0 ? fmt::format("overloaded at peak load{}{}", down.empty() ? "" : " ", down)
                              : "left with no replica " + down;
}

} // namespace

std::string_view titleOf(LimitKind kind) {
    return wordsOf(kind).title;
}

std::string limitText(const LimitCheck& check, Formatter format) {
    switch (check.kind) {
    case LimitKind::SharedStorage:
        return "as designed";
    case LimitKind::DueDates:
    case LimitKind::BatchWindows:
        return "the tightest";
    case LimitKind::Hall:
        return "its rack positions";
    case LimitKind::Work:
        return "all the work";
    default:
        break;
    }
    const std::string limit = format.rounded(check.value.limit, wordsOf(check.kind).unit);
    return check.latency ? fmt::format("{} within {}", percentileText(check.latency->percentile), limit) : limit;
}

std::string shortMarginText(const LimitCheck& check, Formatter format) {
    if (check.latency && check.latency->isOverloaded) {
        return overloadText(*check.latency);
    }
    if (check.kind == LimitKind::Work) {
        return check.passes() ? "all done"
                              : "short of GPUs for " + smallShareText(1 - 1 / check.ratio()) + " of the work";
    }
    const LimitWords& words = wordsOf(check.kind);
    const std::string_view side = check.value.passes() ? words.under : words.over;
    const double distance = std::abs(check.value.limit - check.value.figure);
    if (check.passes() && words.under == "early" && distance < check.value.limit * 1e-6) {
        return "just in time";
    }
    if (check.kind == LimitKind::Racks || check.kind == LimitKind::Hall) {
        const bool isOfPositions = check.kind == LimitKind::Hall && check.passes();
        return fmt::format("{} {}", counted(std::llround(distance), isOfPositions ? "position" : "rack"), side);
    }
    return fmt::format("{} {}", format.rounded(distance, words.unit), side);
}

std::string marginText(const LimitCheck& check, Formatter format) {
    const LimitWords& words = wordsOf(check.kind);
    if (check.latency && check.latency->isOverloaded) {
        return overloadText(*check.latency);
    }
    return shortMarginText(check, format).append(check.value.passes() ? words.afterUnder : words.afterOver);
}

std::string_view missText(LimitKind kind) {
    // In the order of LimitKind.
    constexpr std::array<std::string_view, allLimitKinds.size()> words{
        "exceeds the budget",        "exceeds the limit on total spend",
        "misses the deadline",       "misses a due date",
        "overruns the window",       "overruns a batch's window",
        "exceeds the run's budget",  "exceeds the power limit",
        "exceeds the rack limit",    "does not fit the hall",
        "misses the TTFT target",    "misses the TPOT target",
        "misses the latency target", "runs short of storage bandwidth",
        "leaves work undone"};
    return words.at(static_cast<std::size_t>(kind));
}

std::string evidenceText(const TrainingEvidence& evidence) {
    if (evidence.runs == 0) {
        return "no published run used such GPUs";
    }
    return fmt::format("its speed rests on {} by {}, on at most {}", counted(evidence.runs, "published run"),
                       counted(evidence.organisations, "organisation"), counted(evidence.mostGpus, "GPU"));
}

std::string confirmationStep(const Confirmation& test) {
    using enum Confirmation::Kind;
    switch (test.kind) {
    case TimeRuns:
        return fmt::format("time {} on {} of this kind", counted(test.repeats, "run"), counted(test.gpus, "GPU"));
    case PriceWhatIf:
        return "draw and price the links that the what-if settings assume";
    case Retune:
        return "re-tune the links, and measure them again";
    case TimeBurst:
        return "time the job across the owned and the rented GPUs together";
    case TimeAtSize:
        return "time the job at or near " + counted(test.gpus, "GPU");
    case TimeOnGpu:
        return fmt::format("time the job on at least {} of this kind", counted(test.gpus, "GPU"));
    case ProveMemory:
        return fmt::format("run the job on {}, since as planned it may not fit their memory",
                           counted(test.gpus, "GPU"));
    case RenewQuotes:
        return "renew the quotes that no longer hold";
    case LoadTest:
        break;
    }
    return fmt::format("load-test with {} requests at peak load", countText(test.repeats));
}

std::string confirmationText(const Confirmation& test) {
    return confirmationStep(test) +
           (test.kind == Confirmation::Kind::TimeOnGpu ? ", since " + evidenceText(test.evidence) : "");
}

} // namespace scalewright
