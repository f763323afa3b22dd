#include "reports/wording/HistoryWording.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/decision/RecordedHistory.h"
#include "models/design/demand/DemandPlan.h"
#include "reports/wording/ListWording.h"
#include "reports/wording/OptionWording.h"

#include <set>

namespace scalewright {
namespace {

std::string gpuNameOn(const Design& design, const Option& option) {
    const Accelerator* gpu = acceleratorOf(option.cluster, design.catalog);
    return gpu != nullptr ? labelOf(*gpu) : "GPU";
}

/// "2.6 times as fast". Requires an option that can run.
std::string historySpeedText(const OptionAssessment& option, std::size_t entry) {
    return fmt::format("{} times as fast", toDigits(1 / option.cost.detail.asks[entry].relative, 2));
}

} // namespace

std::string standInName(const Design& design, std::size_t entry) {
    return quotedName(labelOf(plannedWorkloadOf(design, entry)));
}

std::string historyImportNote(const Design& design, std::size_t entry) {
    return fmt::format("On other GPUs, its jobs are assumed to speed up as {} does. If yours are unlike that, change "
                       "its workload.",
                       standInName(design, entry));
}

std::string historySizesText(const Design& design, std::size_t entry) {
    const auto [fewest, most] = std::ranges::minmax(design.demand[entry].history, {}, &JobClass::gpus);
    return (fewest.gpus < most.gpus ? countText(fewest.gpus) + " to " : "") + counted(most.gpus, "GPU");
}

std::string historyWeaknessText(const Design& design, const OptionAssessment& option, std::size_t entry) {
    if (!runsAsRecorded(design, *findById(design.options, option.id), entry)) {
        return fmt::format("Your jobs are assumed to run {} on it, as {} would.", historySpeedText(option, entry),
                           standInName(design, entry));
    }
    const double growth = design.demand[entry].growth;
    return growth == 0
               ? "The work was recorded, but it is assumed not to grow."
               : fmt::format("The work was recorded, but its growth of {} a year is a forecast.", percentText(growth));
}

std::string historyProofText(const Design& design, const OptionAssessment& option, std::size_t entry) {
    return fmt::format("your own jobs run {} on the new GPUs as on the present ones",
                       runsAsRecorded(design, *findById(design.options, option.id), entry)
                           ? "as fast"
                           : historySpeedText(option, entry));
}

std::string historyBasisText(const Design& design, const Assessment& assessment) {
    std::string sentences;
    for (std::size_t entry = 0; entry < design.demand.size(); ++entry) {
        if (!isJobHistory(design, entry)) {
            continue;
        }
        std::set<std::string> gpus;
        std::vector<std::string> speeds;
        for (const OptionAssessment& assessed : assessment.options) {
            const Option* option = findById(design.options, assessed.id);
            if (option != nullptr && assessed.isSound() && !runsAsRecorded(design, *option, entry) &&
                gpus.insert(gpuNameOn(design, *option)).second) {
                speeds.push_back(
                    fmt::format("{} on the {}", historySpeedText(assessed, entry), gpuNameOn(design, *option)));
            }
        }
        sentences += fmt::format("The GPU-hours of {} are as recorded on the {}. On other GPUs its jobs are assumed to "
                                 "speed up as {} does{}. ",
                                 quotedName(entryLabelOf(design, entry)), gpuNameOn(design, recordingOptionOf(design)),
                                 standInName(design, entry), speeds.empty() ? "" : ": " + listText(speeds));
    }
    return sentences;
}

} // namespace scalewright
