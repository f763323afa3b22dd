#pragma once

#include "models/design/inputs/Parameters.h"
#include "reports/content/Table.h"

namespace scalewright {

/// The fitted constants of one record.
struct ConstantGroup {
    std::string path;
    std::string title;
    /// They point into the design.
    std::vector<ParameterView> constants;
};

/// The fitted constants of the design's profile, and of the parts in its catalog.
std::vector<ConstantGroup> constantGroups(const Design& design);

/// One row a group, with the number of its constants that differ from the built-in ones.
Table constantGroupTable(const std::vector<ConstantGroup>& groups);
/// One row a constant, whose value can be edited in place.
Table constantTable(const ConstantGroup& group);

/// Whether a constant differs from its built-in value. Those of a user's own part have none.
bool isChangedConstant(const ParameterView& constant);
/// Gives the constants at these paths their built-in values and sources.
Result<> restoreConstants(Design& design, const std::vector<std::string>& paths);

} // namespace scalewright
