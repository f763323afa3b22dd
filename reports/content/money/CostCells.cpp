#include "reports/content/money/CostCells.h"

#include <algorithm>

namespace scalewright {

Cell moneyOrDashCell(Money amount, Formatter format) {
    return amount.value == 0 ? Cell{noFigure} : moneyCell(amount, format);
}

std::string markExamples(const std::string& title, const Assessment& assessment) {
    const auto hasExamples = [](const OptionAssessment& option) { return option.cost.hasExamplePrices; };
    return std::ranges::any_of(assessment.options, hasExamples) ? title + ", at example prices" : title;
}

bool comparesOwningWithRenting(const Assessment& assessment) {
    const auto owning = std::ranges::count_if(
        assessment.options, [](const OptionAssessment& option) { return ownsHardware(option.cost.tenure); });
    return owning > 0 && owning < std::ssize(assessment.options);
}

} // namespace scalewright
