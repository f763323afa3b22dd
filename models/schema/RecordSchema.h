#pragma once

#include "models/schema/RecordJson.h"

#include <string>
#include <vector>

namespace scalewright {

/// The JSON Schema (draft 2020-12) of a file that holds one record of `type`, and a format_version from 1 to
/// `newestVersion`. The file must have the `required` keys.
OrderedJson recordFileSchema(const RecordType& type, int newestVersion, const std::vector<std::string>& required);

} // namespace scalewright
