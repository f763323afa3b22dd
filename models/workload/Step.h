#pragma once

#include "models/workload/PhaseCost.h"
#include "models/workload/training/TrainingStep.h"

#include <array>
#include <bitset>
#include <optional>
#include <vector>

namespace scalewright {

struct StepTime {
    Terms terms;
    /// Time that communication or storage runs behind compute. It is no part of the step.
    Seconds hidden;
    /// The links behind most of the bandwidth term.
    Bottleneck bottleneck = Bottleneck::ScaleUp;

    /// A transformer's memory on its fullest GPU, and its sequences. Zero without one.
    Bytes memory;
    Count batch = 0;
    /// Whether a transformer runs on a GPU that no published run used.
    bool isExtrapolated = false;
    Count ranks = 0;

    Seconds total() const { return terms.total(); }
    /// The share of the step for which traffic alone holds it up.
    double communicationShare() const { return (terms[Term::Latency] + terms[Term::Bandwidth]) / total(); }
};

/// A stretch of time in which one phase runs.
struct TimelineSpan {
    /// Its index in the workload.
    std::size_t phase = 0;
    Seconds start;
    Seconds end;
    /// The larger of the phase's two terms.
    Term term = Term::Compute;
    bool isHidden = false;
};

/// What a step leaves for the window and the memo.
struct StepRecord {
    std::vector<TimelineSpan> timeline;
    /// Empty if the workload has no transformer.
    std::optional<TrainingDetail> training;
};

using PhaseSet = std::bitset<maxPhases>;

/// Times one step of a valid workload.
class StepModel {
public:
    explicit StepModel(const Job& job);

    /// Its plan and batch may be changed between steps.
    Job& job() { return m_job; }

    /// Each phase starts when those before it have finished, and shares its resource equally with those beside it.
    /// Time in which a compute phase runs counts as compute or serial; any other time is exposed. A transformer holds
    /// the GPU, and canBeTimed must hold for its plan. It allocates only to fill the record or the working.
    StepTime step(const FabricModel& fabric, Count ranks, StepRecord* record = nullptr,
                  const Derivation& derivation = {}) const;

    /// The same, for a transformer phase that has been timed already.
    StepTime around(const TrainingStep& training, const FabricModel& fabric, Count ranks,
                    std::vector<TimelineSpan>* timeline = nullptr, const Derivation& derivation = {}) const;

private:
    StepTime schedulePhases(Seconds training, const FabricModel& fabric, Count ranks,
                            std::vector<TimelineSpan>* timeline, const Derivation& derivation) const;
    Job m_job;
    std::array<PhaseSet, maxPhases> m_predecessors{};
};

/// Four runs in five are expected to take between these times the modelled step.
struct StepRange {
    double low = 1;
    double high = 1;
};

/// A transformer's range is its stack's, from published runs. Any other step's adds up those of its terms. Either
/// is narrowed near the measured steps of the job's correction.
StepRange rangeOf(const Job& job, const StepTime& step);

} // namespace scalewright
