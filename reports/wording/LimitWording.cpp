#include "reports/wording/LimitWording.h"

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
        {"Budget", Unit::Currency, "under", "over", " budget", " budget"},
        {"Deadline", Unit::Time, "early", "late"},
        {"Window", Unit::Time, "to spare", "too slow", "", " for the window"},
        {"Run budget", Unit::Currency, "under", "over", " the run's budget", " the run's budget"},
        {"Power limit", Unit::Power, "to spare", "over", "", " the power limit"},
        {"Rack limit", Unit::None, "to spare", "over", "", " the rack limit"},
        {"First-token target", Unit::Time, "to spare", "too slow to a first token"},
        {"Later-token target", Unit::Time, "to spare", "too slow between tokens"},
        {"Answer target", Unit::Time, "to spare", "too slow to answer"},
        {"Shared GPU peak", Unit::None, "to spare", "short"},
        {"Shared storage peak", Unit::DataRate, "to spare", "short of storage bandwidth"},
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
    if (std::holds_alternative<SharedPeak>(check.condition)) {
        return "as drawn";
    }
    const std::string limit = format.rounded(check.value.limit, wordsOf(check.kind).unit);
    const auto* latency = std::get_if<LatencyCondition>(&check.condition);
    return latency ? fmt::format("{} within {}", percentileText(latency->percentile), limit) : limit;
}

std::string shortMarginText(const LimitCheck& check, Formatter format) {
    if (const auto* latency = std::get_if<LatencyCondition>(&check.condition);
        latency != nullptr && latency->isOverloaded) {
        return overloadText(*latency);
    }
    const LimitWords& words = wordsOf(check.kind);
    const std::string_view side = check.value.passes() ? words.under : words.over;
    const double distance = std::abs(check.value.limit - check.value.figure);
    if (const auto* peak = std::get_if<SharedPeak>(&check.condition);
        peak != nullptr && check.kind == LimitKind::SharedGpus) {
        return fmt::format("{} {} at {}", counted(std::llround(distance), "GPU"), side, hourText(peak->hourOfDay));
    }
    return fmt::format("{} {}",
                       check.kind == LimitKind::Racks ? counted(std::llround(distance), "rack")
                                                      : format.rounded(distance, words.unit),
                       side);
}

std::string marginText(const LimitCheck& check, Formatter format) {
    const LimitWords& words = wordsOf(check.kind);
    return shortMarginText(check, format).append(check.value.passes() ? words.afterUnder : words.afterOver);
}

std::string confirmationText(const Confirmation& test) {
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
        return "time the job on this GPU, which no published run used";
    case RenewQuotes:
        return "renew the quotes that have run out";
    case LoadTest:
        break;
    }
    return fmt::format("prove the {} over {} requests at the peak load", percentileText(test.percentile),
                       countText(test.repeats));
}

} // namespace scalewright
