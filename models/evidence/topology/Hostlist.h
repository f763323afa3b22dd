#pragma once

#include "models/core/Result.h"
#include "models/core/Units.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

// Slurm's lists of names, such as "rack[1-2]-gpu[01-18],login".

namespace scalewright {

/// The names in order, with their zero padding. Fails, before any is made, if there are more than `most`.
Result<std::vector<std::string>> expandHostlist(std::string_view list, Count most);

/// A list that expands to the same names in the same order.
std::string compressHostlist(std::span<const std::string> names);

} // namespace scalewright
