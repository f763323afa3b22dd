#pragma once

#include "models/decision/Assessment.h"
#include "models/diagnosis/judge/ReferenceSystem.h"

namespace scalewright {

/// The bench is of the option that was assessed.
EvidenceReview reviewEvidence(const Study& study, ReferenceSystem& reference, const OptionAssessment& assessed);

/// The option's job, at its target's plan and batch, under a correction. It has a performance.
StepTime stepUnder(const Correction& correction, const ReferenceSystem& reference, const Performance& performance,
                   const FabricModel& fabric);

} // namespace scalewright
