#pragma once

#include "models/schema/RecordView.h"

class QComboBox;

namespace scalewright {

struct Catalog;

/// A catalog entry's name. A switch's also gives its protocol, if the name does not.
std::string listedName(const RecordView& entry);

/// Puts a user's own entries first, and the others in the built-in catalog's order. An entry thus keeps its place when
/// it is picked, which copies it into the project.
void sortAsBuiltIn(std::vector<RecordView>& entries);

/// The records as the entries of a list, with their ids as keys.
std::vector<Choice> choicesAmong(std::vector<RecordView> records);

/// Adds the entries of one of a catalog's lists, such as "switches", with their ids as data.
void addParts(QComboBox& list, const Catalog& catalog, std::string_view key);

} // namespace scalewright
