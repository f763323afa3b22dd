#pragma once

#include "models/design/inputs/Parameters.h"

#include <map>
#include <string>
#include <vector>

// Entries of any kind, by their paths, such as "catalog.nodes.dgx-h100".

namespace scalewright {

/// Returns every entry, list by list. The views point into `catalog`.
std::vector<RecordView> entriesOf(const Catalog& catalog);

/// The entries at these paths, and those that they refer to.
Catalog selectEntries(const Catalog& catalog, const std::vector<std::string>& paths);

/// What to do with an entry whose id is taken.
enum class OnClash { Keep, Replace };

void mergeEntries(Catalog& own, const Catalog& incoming, OnClash onClash);

/// The paths of the entries that both catalogs have, and that differ in a name, a figure or a source. Prices are
/// compared in the currency of `own`.
std::vector<std::string> differingEntries(const Catalog& own, const Catalog& incoming);

/// For each of the design's entries that is in use, the name of an option or another entry that uses it.
std::map<std::string, std::string> usersOfEntries(const Design& design);

/// Adds a copy of an entry of `offered` to the design, under an id that `offered` does not have. Returns its path.
Result<std::string> copyEntry(Design& design, const Catalog& offered, const std::string& path, const std::string& name);

/// Fails, and removes nothing, if something that would remain uses one of them.
Result<> removeEntries(Design& design, const std::vector<std::string>& paths);

/// Gives the design's entries at these paths the figures that they have in `original`.
void restoreEntries(Design& design, const Catalog& original, const std::vector<std::string>& paths);

} // namespace scalewright
