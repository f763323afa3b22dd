#pragma once

#include "models/project/Evaluator.h"
#include "reports/slides/Slide.h"

namespace scalewright {

/// Eight slides about the featured option: the title, the need, the options, the timeline, the money, scaling, risk and
/// the decision. The assessment's map, if it has one, follows the scaling. If no option can run, there are only the
/// first and the last. If a baseline is given, what differs from it is marked. Requires assessments that have their
/// risk.
std::vector<Slide> slidesOf(const Evaluation& evaluation, const Evaluation* baseline = nullptr);

} // namespace scalewright
