#pragma once

#include "models/evidence/input/ByteSource.h"

#include <optional>
#include <string>

namespace scalewright {

/// ICU's name for the encoding of a file that starts with these bytes, if that is UTF-16 or little-endian UTF-32.
std::optional<std::string> wideEncodingOf(std::string_view start);

/// Converts a stream to UTF-8. A character that the end of the stream cuts off is dropped.
ByteSource convertedToUtf8(ByteSource source, const std::string& encoding);

} // namespace scalewright
