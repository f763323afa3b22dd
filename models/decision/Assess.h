#pragma once

#include "models/cost/PartsCache.h"
#include "models/decision/Assessment.h"
#include "models/decision/sizing/FitSize.h"
#include "models/demand/RunSite.h"

#include <map>
#include <memory>
#include <stop_token>

namespace scalewright {

/// What recent assessments worked out, and a later one may use again. Not thread-safe.
class AssessCache {
public:
    FabricCache& fabrics() { return m_fabrics; }
    RunCache& runs() { return m_runs; }
    QueueCache& queues() { return m_queues; }
    PartsCache& parts() { return m_parts; }

    /// It fails only if it is stopped.
    Result<std::shared_ptr<const Study>> studyOf(const Design& design, const Readings& readings,
                                                 const std::stop_token& stop = {});

private:
    FabricCache m_fabrics;
    RunCache m_runs;
    QueueCache m_queues;
    PartsCache m_parts;
    Design m_studied;
    std::shared_ptr<const Study> m_study;
};

/// The same valid design and readings always give the same assessment; the cache only saves time.
/// It fails only if it is stopped: faults in the design are Problems in the result.
Result<Assessment> assess(const Design& design, const Readings& readings, AssessCache& cache,
                          const std::stop_token& stop = {});

/// The basis of the design's assessment, with no more options assessed than it needs.
PlanBasis basisOf(const Design& design, const Study& study, AssessCache& cache, const std::stop_token& stop = {});

/// One option of a design that differs from an assessed one, whose study it takes. With `basis` from that one, the work
/// stays the same even if the baseline option has changed. It leaves out what neither a metric nor the choice reads:
/// the evidence review, what a pass needs to be confirmed, the report on the drawing, the largest size that fits, and
/// the costs of the ladder's sizes. Incomplete if it is stopped.
OptionAssessment assessAlone(const Design& design, std::size_t index, const Study& study, PlanBasis basis, Sizes sizes,
                             AssessCache& cache, const std::stop_token& stop = {});

/// The option at the largest size up to `most` nodes that is within the limits, with its assessment. Where its work
/// cannot run on exactly that many nodes, it is the nearest smaller size on which it can, if there is one.
struct FittedOption {
    Option option;
    OptionAssessment assessed;
    /// Whether the work runs, and needs no more hardware than the limits allow.
    bool holdsWork = false;
};

/// Requires the assessment of this design, and an option of it that has a score. An error message is a clause, to be
/// placed in a longer sentence.
Result<FittedOption> fitOption(const SizeLimits& limits, const Design& design, std::size_t index,
                               const Assessment& assessment, Count most, AssessCache& cache,
                               const std::stop_token& stop = {});

} // namespace scalewright
