#pragma once

#include "models/evidence/input/ByteSource.h"

namespace scalewright {

bool startsAsGzip(std::string_view bytes);

/// Expands a gzip stream of one or more members. Fails if it is cut short or corrupt, or expands implausibly far.
/// Pieces of `compressed` must be smaller than 4 GiB.
ByteSource gunzip(ByteSource compressed);

} // namespace scalewright
