#pragma once

#include "models/scaling/Ladder.h"
#include "reports/content/Table.h"

#include <span>

namespace scalewright {

/// Recorded arithmetic. `heading` is the heading of the column that names each line's subject.
Table derivationTable(const std::string& heading, std::span<const DerivationLine> lines, Formatter format);
/// The arithmetic of the ladder's target size.
Table derivationTable(const Ladder& ladder, Formatter format);

} // namespace scalewright
