#include "reports/content/scale/LadderText.h"

#include "models/core/QuantityText.h"

#include <algorithm>

namespace scalewright {

std::vector<Term> termsPresent(const Ladder& ladder) {
    std::vector<Term> present;
    std::ranges::copy_if(allTerms, std::back_inserter(present), [&](Term term) {
        return std::ranges::any_of(ladder.rungs, [&](const Rung& rung) { return rung.step.terms[term].value > 0; });
    });
    return present;
}

std::string interruptionsText(double interruptions) {
    return interruptions < 0.01 ? "under 0.01" : roundedText(interruptions, Unit::None);
}

bool hasRange(const Ladder& ladder) {
    return ladder.target.range.low < ladder.target.range.high;
}

std::string betweenText(Seconds low, Seconds high) {
    const std::string from = text(low);
    const std::string to = text(high);
    const std::size_t space = from.find(' ');
    const bool sharesUnit = space != std::string::npos && to.ends_with(from.substr(space));
    return fmt::format("{} to {}", sharesUnit ? from.substr(0, space) : from, to);
}

std::string stepRangeText(const Rung& rung) {
    return betweenText(rung.step.total() * rung.range.low, rung.step.total() * rung.range.high);
}

} // namespace scalewright
