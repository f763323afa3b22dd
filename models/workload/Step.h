#pragma once

#include "models/workload/PhaseCost.h"

#include <array>
#include <bitset>
#include <vector>

namespace scalewright {

struct StepTime {
    Terms terms;
    /// Time that communication or storage runs behind compute. It is no part of the step.
    Seconds hidden;
    /// The links behind most of the bandwidth term.
    Bottleneck bottleneck = Bottleneck::ScaleUp;

    Seconds total() const { return terms.total(); }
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

using PhaseSet = std::bitset<maxPhases>;

/// Times one step of a valid workload. The workload and the profile must outlive it.
class StepModel {
public:
    StepModel(const Workload& workload, const Profile& profile);

    /// Each phase starts when those before it have finished, and shares its resource equally with those beside it.
    /// Time in which a compute phase runs counts as compute or serial; any other time is exposed.
    /// It allocates only to record the timeline or the working.
    StepTime step(const FabricModel& fabric, Count ranks, std::vector<TimelineSpan>* timeline = nullptr,
                  const Working& working = {}) const;

private:
    const Workload& m_workload;
    const Profile& m_profile;
    std::array<PhaseSet, maxPhases> m_predecessors{};
};

} // namespace scalewright
