#include "reports/content/decision/TrustContent.h"

#include "models/core/Ids.h"
#include "reports/content/scale/FleetContent.h"
#include "reports/wording/HistoryWording.h"
#include "reports/wording/ListWording.h"
#include "reports/wording/OptionWording.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace scalewright {

namespace {

std::string basisOfTimes(const Assessment& assessment) {
    std::vector<std::string> bySteps;
    std::vector<std::string> byOthers;
    for (const OptionAssessment& option : assessment.options) {
        if (option.review.isCalibrated()) {
            (option.review.correction().steps.empty() ? byOthers : bySteps).push_back(quotedName(option));
        }
    }
    const auto named = [&](const std::vector<std::string>& names) {
        return names.size() == assessment.options.size() ? "" : " for " + listText(names);
    };
    std::string note = "Times are modelled from the design";
    note += bySteps.empty() ? ". The job itself was not measured."
                            : fmt::format(", and corrected by measured steps of the job{}.", named(bySteps));
    return byOthers.empty()
               ? note
               : fmt::format("{} Benchmarks of the same parts correct the times{}.", note, named(byOthers));
}

} // namespace

std::string trustNote(const Design& design, const Assessment& assessment) {
    const auto trains = [&](const Option& option) { return transformerOf(design, option) != nullptr; };
    const auto timing = [&](const Option& option) { return timingOf(*findById(design.workloads, option.workload)); };
    const auto isSwept = [&](const Option& option) { return timing(option) == Timing::Sweep; };
    const auto serves = [&](const Option& option) { return timing(option) == Timing::Service; };
    if (std::ranges::all_of(design.options, serves)) {
        return fleetTrustNote(design, assessment);
    }
    if (std::ranges::all_of(design.options, isSwept)) {
        return historyBasisText(design, assessment) +
               "Times are based on measured run times. At a size that was not measured they come from a curve through "
               "those, with an 80% range. A few runs cannot show how slow a rare one is.";
    }
    std::string note = historyBasisText(design, assessment) + basisOfTimes(assessment);
    if (std::ranges::any_of(design.options, isSwept)) {
        note += " A job that has measured run times is based on those.";
    }
    if (std::ranges::any_of(design.options, trains)) {
        note += " The range of a training step comes from the model's errors on published runs. ";
        note += design.profile.tuning == Tuning::Tuned
                    ? "The software is assumed to be tuned as well as vendors tune theirs, and is slower if it is not."
                    : "The software is not assumed to be tuned by experts.";
    }
    if (!std::ranges::all_of(design.options, trains)) {
        note += " A step without a transformer has an 80% range that rests on the measured error of the collectives, "
                "and on an assumed error for compute and storage.";
    }
    if (std::ranges::any_of(design.options, serves)) {
        note += " " + fleetTrustNote(design, assessment);
    }
    return note + " Apart from growth and the main example prices, an input with no range is taken as certain.";
}

} // namespace scalewright
