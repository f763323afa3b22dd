#include "reports/wording/RequestLogWording.h"

#include "models/core/QuantityText.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace scalewright {
namespace {

std::string logTimesText(const LogTimes& times) {
    if (times.clock == LogClock::Dates) {
        return "dates";
    }
    constexpr std::array units{"seconds", "milliseconds", "microseconds", "nanoseconds"};
    return fmt::format("{} {}", units.at(std::lround(-std::log10(times.unit.value) / 3)),
                       times.clock == LogClock::SinceEpoch ? "since 1970" : "from its start");
}

std::string loggedLengthsText(std::string_view what, const TokenLengths& lengths) {
    return fmt::format("{} have a mean of {} and a coefficient of variation of {:g}, and the longest has {}.", what,
                       counted(lengths.mean, "token"), lengths.variation, countText(lengths.longest));
}

std::string loggedProfileText(const std::vector<double>& profile) {
    if (profile.empty()) {
        return "The log does not cover a whole day, so the daily profile is unchanged.";
    }
    const auto highest = std::ranges::max_element(profile);
    return fmt::format(
        "The daily profile is the log's average day, which is busiest from {:02}:00, at {} of that rate.",
        highest - profile.begin(), percentText(*highest));
}

} // namespace

std::string importedTrafficText(const LoggedTraffic& traffic, const std::string& source) {
    const std::array lines{
        fmt::format("Read {} over {} from {}, whose times are {}.", counted(traffic.requests, "request"),
                    text(traffic.span), source, logTimesText(traffic.times)),
        fmt::format("{} has {} requests a second, and the simulation replays {} consecutive requests of it.",
                    traffic.span < hour ? "The log" : "Its busiest hour",
                    roundedText(traffic.requestsPerSecond, Unit::None), countText(std::ssize(traffic.recorded))),
        loggedLengthsText("Prompts", traffic.prompt), loggedLengthsText("Outputs", traffic.output),
        loggedProfileText(traffic.dailyProfile)};
    return fmt::format("{}\n", fmt::join(lines, "\n"));
}

} // namespace scalewright
