#pragma once

#include "models/core/Result.h"
#include "models/design/Design.h"

namespace scalewright {

/// Draws what the option's cluster is `asked`, and makes the rest of the option follow: a job that took the whole
/// cluster or no longer fits takes the whole new one, purchases keep their shares, nodes that are added to hardware
/// that is already owned become a purchase, and a quote records the size that it was for. `offered` has the design's
/// parts and any others, and may gain a node type. An error message is a clause, to be placed in a longer sentence.
Result<> applyRule(Option& option, const Design& design, Catalog& offered);

/// Does that for every option of a valid design, which then takes the parts that it needs. The transport of a cluster
/// follows its switches, unless `before` shows that it was itself changed. The design is valid again on success.
Result<> applyRules(const Design& before, Design& design, const Catalog& library);

/// What follows any change to a valid design: it adopts the parts that it has come to use, is validated, and has its
/// rules applied.
Result<> settleEdit(const Design& before, Design& design, const Catalog& library);

} // namespace scalewright
