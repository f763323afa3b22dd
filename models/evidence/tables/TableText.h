#pragma once

#include <string>
#include <string_view>

namespace scalewright {

/// The text of a table in a form that can be split at a delimiter, with its lines where they were. It has no launcher's
/// labels. Columns that a rule of dashes marks out, as sacct's do, are parted by tabs, so that an empty cell stays one.
std::string delimitedText(std::string_view text);

} // namespace scalewright
