#pragma once

#include "models/design/inputs/Parameters.h"
#include "reports/content/Table.h"

namespace scalewright {

/// A row for each entry of `offered` in one list, such as "catalog.nodes": whose figures it has, and whether the
/// design uses it. With no list, a row for each of the design's own entries.
Table entryTable(const Design& design, const Catalog& offered, const Catalog& builtIn, std::string_view listPath);

/// A row for each figure of an entry, with its basis and source. The values are left to the form.
Table sourceTable(const RecordView& entry);

/// A line for each value that `after` would change, as in "Price: $310k to $280k".
std::vector<std::string> changesBetween(const RecordView& before, const RecordView& after);

} // namespace scalewright
