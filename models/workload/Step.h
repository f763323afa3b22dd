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
    /// Time for which communication or storage overlaps compute. It does not lengthen the step.
    Seconds hidden;
    /// The links that cause most of the bandwidth term.
    Bottleneck bottleneck = Bottleneck::ScaleUp;

    /// A transformer's memory on its fullest GPU, and the sequences in its batch. Both are zero without a transformer.
    Bytes memory;
    Count batch = 0;
    /// Whether a transformer runs on a GPU that no published run used.
    bool isExtrapolated = false;
    Count ranks = 0;

    Seconds total() const { return terms.total(); }
    /// The share of the step that is exposed communication.
    double communicationShare() const { return (terms[Term::Latency] + terms[Term::Bandwidth]) / total(); }
};

/// A stretch of time in which one phase runs.
struct TimelineSpan {
    /// The phase's index in the workload.
    std::size_t phase = 0;
    Seconds start;
    Seconds end;
    /// The larger of the phase's two terms.
    Term term = Term::Compute;
    bool isHidden = false;
};

/// The details of a step that the window and the memo show.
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

    /// The job's plan and batch may be changed between steps.
    Job& job() { return m_job; }

    /// Each phase starts when its predecessors have finished, and shares its resource equally with concurrent phases.
    /// Time in which a compute phase runs counts as compute or serial; any other time is exposed. A transformer
    /// occupies the GPU, and canBeTimed must hold for its plan. This allocates only to fill the record or the
    /// derivation.
    StepTime step(const FabricModel& fabric, Count ranks, StepRecord* record = nullptr,
                  const Derivation& derivation = {}) const;

    /// Like step(), for a transformer phase that has been timed already.
    StepTime around(const TrainingStep& training, const FabricModel& fabric, Count ranks,
                    std::vector<TimelineSpan>* timeline = nullptr, const Derivation& derivation = {}) const;

private:
    StepTime schedulePhases(Seconds training, const FabricModel& fabric, Count ranks,
                            std::vector<TimelineSpan>* timeline, const Derivation& derivation) const;
    Job m_job;
    std::array<PhaseSet, maxPhases> m_predecessors{};
};

/// The 80% range of a step's time, as factors on the modelled time.
struct StepRange {
    double low = 1;
    double high = 1;
};

/// A transformer's range is that of its stack, from published runs. For any other step, the ranges of its terms are
/// added up. Either range is narrower near the measured steps of the job's correction.
StepRange rangeOf(const Job& job, const StepTime& step);

} // namespace scalewright
