#pragma once

#include "models/design/Correction.h"
#include "models/design/Design.h"
#include "models/workload/operators/LayerWork.h"
#include "models/workload/training/BatchGrowth.h"

namespace scalewright {

/// A workload, and how an option runs it. What it refers to must outlive it.
struct Job {
    const Workload& workload;
    const Profile& profile;
    const Correction& correction;
    ParallelPlan plan;
    /// The workload's transformer phase, and the software that runs it. Both are null, or neither.
    const Phase* transformer = nullptr;
    const StackProfile* stack = nullptr;
    /// The sequences in one step of the transformer, before the batch grows or a plan trims it.
    Count batch = 0;
    BatchGrowth growth;
    Count spareNodes = 0;
    Seconds repairTime;
    /// Worked out once from the transformer, whose model and sequence length must not change afterwards.
    ModelWork work = transformer ? modelWorkOf(*transformer) : ModelWork();

    /// The most sequences in one step on so many ranks.
    Count batchOn(Count ranks) const {
        return growth.grows() && ranks > growth.fromRanks ? std::min(growth.largest, batch * ranks / growth.fromRanks)
                                                          : batch;
    }

    /// After this the batch is the same on any number of ranks.
    void fixBatch(Count sequences) {
        batch = sequences;
        growth.fromRanks = 0;
    }

    /// The tokens that reach the run's quality with this batch, over those that reach it with the global batch.
    /// Requires a transformer.
    double tokenFactor(Count sequences) const {
        const Count global = transformer->globalBatch;
        const double critical = growth.critical.sequences;
        return critical > 0 && sequences > global ? 1 + real(sequences - global) / (critical + real(global)) : 1;
    }

    /// The work of one step, in steps of the global batch or of the reference size. Only a transformer has sequences.
    double workOfStep(Count ranks, Count sequences) const {
        if (transformer != nullptr) {
            return real(sequences) / real(transformer->globalBatch) / tokenFactor(sequences);
        }
        return workload.scaling == Scaling::Strong ? 1 : real(ranks) / real(workload.referenceRanks);
    }
};

/// Requires a valid design whose catalog holds the parts that it uses.
Job jobOf(const Design& design, const Option& option, const Correction& correction);
Job jobOf(const Design&, const Option&, Correction&&) = delete;

/// Whether the option leaves the plan of its job to the search.
inline bool searchesPlan(const Job& job, const Option& option) {
    return job.transformer != nullptr && option.replanning == Replanning::EverySize;
}

} // namespace scalewright
