#pragma once

#include <string_view>

namespace scalewright {

/// Whether `heading` was probably meant as the column `column` of a table of runs: it is misspelt, cut short, in
/// another unit, or what a framework calls the same thing.
bool isNearMiss(std::string_view heading, std::string_view column);

} // namespace scalewright
