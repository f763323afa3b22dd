#include "models/decision/RecordedHistory.h"

#include "models/design/demand/DemandPlan.h"

namespace scalewright {

bool isJobHistory(const Design& design, std::size_t entry) {
    return entry < design.demand.size() && design.demand[entry].pattern == DemandPattern::Stream &&
           !design.demand[entry].history.empty() && !plannedWorkloadOf(design, entry).isService();
}

const Option& recordingOptionOf(const Design& design) {
    const auto owned =
        std::ranges::find(design.options, Tenure::Existing, [](const Option& option) { return option.terms.tenure; });
    return owned == design.options.end() ? design.options.front() : *owned;
}

bool runsAsRecorded(const Design& design, const Option& option, std::size_t entry) {
    return isJobHistory(design, entry) && acceleratorOf(option.cluster, design.catalog) ==
                                              acceleratorOf(recordingOptionOf(design).cluster, design.catalog);
}

bool keptItsWait(const Demand& stream) {
    return !stream.history.empty() && stream.recordedWait.value > 0 && stream.recordedWait <= stream.longestWait;
}

void trustRecordedHours(const Design& design, const Option& option, OptionWork& work) {
    for (std::size_t entry = 0; entry < work.entries.size(); ++entry) {
        if (runsAsRecorded(design, option, entry)) {
            work.entries[entry].need.range = {};
            if (work.need && entry == mainEntryOf(design)) {
                work.need->range = {};
            }
        }
    }
}

} // namespace scalewright
