#include "reports/wording/SizeWording.h"

#include "models/core/Ids.h"
#include "reports/wording/LimitWording.h"

#include <fmt/ranges.h>

namespace scalewright {
namespace {

std::string sizeText(Count nodes, Count gpus) {
    return fmt::format("{} ({})", counted(nodes, "node"), counted(gpus, "GPU"));
}

std::string outcomeSentence(const OptionAssessment& option, Formatter format) {
    if (const Problem* error = firstError(option.problems)) {
        return "At that size it has a problem. " + error->message;
    }
    std::vector<std::string> misses;
    for (const LimitCheck& check : option.limits) {
        if (!check.passes()) {
            misses.push_back(marginText(check, format));
        }
    }
    return misses.empty() ? "At that size it passes."
                          : fmt::format("At that size it fails: it is {}.", fmt::join(misses, ", and "));
}

} // namespace

std::string gpuCountsText(const OptionAssessment& option) {
    const auto [drawn, billed, used] = option.gpus;
    const std::string_view user = option.work.entries.size() > 1 ? "the largest job or fleet" : "the work";
    if (drawn == billed) {
        return used == drawn || used == 0
                   ? fmt::format("{} {}.", counted(drawn, "GPU is", "GPUs are"),
                                 used == 0 ? "in the design and paid for" : "in the design, all paid for and used")
                   : fmt::format("{} in the design and paid for, and {} uses {}.", counted(drawn, "GPU is", "GPUs are"),
                                 user, countText(used));
    }
    return fmt::format("{} in the design, but {} are paid for{}.", counted(drawn, "GPU is", "GPUs are"),
                       countText(billed), used == 0 ? "" : fmt::format(", and {} uses {}", user, countText(used)));
}

std::string largestFitText(const LargestFit& fit, Formatter format) {
    const std::string size = sizeText(fit.nodes, fit.gpus);
    if (fit.passes()) {
        return "the largest size that would pass is " + size;
    }
    return fmt::format("the largest size that fits is {}, but {}", size,
                       fit.missed ? "it is then " + marginText(*fit.missed, format) : "the work does not run on it");
}

std::string resizedText(const ResizedOption& resized, Formatter format) {
    const OptionAssessment& before = resized.before;
    const OptionAssessment& after = resized.after;
    const auto outlayOf = [](const OptionAssessment& option) {
        return option.score ? option.score->tco.capital() + option.score->tco.committed : option.cost.capital;
    };
    const std::string money = outlayOf(after).value == 0 && outlayOf(before).value == 0
                                  ? ""
                                  : fmt::format(", and takes {} of the budget instead of {}",
                                                format.money(outlayOf(after)), format.money(outlayOf(before)));
    const Count nodes = findById(resized.design.options, after.id)->cluster.nodeCount();
    return fmt::format("At {} it draws {} instead of {}{}. {}{}", sizeText(nodes, after.gpus.drawn),
                       text(after.power()), text(before.power()), money,
                       after.gpus.billed == after.gpus.drawn ? "" : gpuCountsText(after) + " ",
                       outcomeSentence(after, format));
}

} // namespace scalewright
