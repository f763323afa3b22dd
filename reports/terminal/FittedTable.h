#pragma once

#include "reports/content/Table.h"

namespace scalewright {

/// A table in columns padded with spaces, within `width`. If it is too wide, its cells wrap. If that is not enough, a
/// table of figures is split into parts that each repeat the first column, and a table of sentences is turned, so that
/// each row is a paragraph. Nothing is cut off: a word that is wider than `width` stays whole.
std::string fittedText(const Table& table, std::size_t width);

} // namespace scalewright
