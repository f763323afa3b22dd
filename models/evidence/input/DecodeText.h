#pragma once

#include "models/evidence/input/ByteSource.h"

#include <stop_token>

namespace scalewright {

/// The one place where input is decoded: expands gzip, refuses what is not text, and gives the rest as TextCleaner
/// does, in pieces of bounded size. `refusalHint` ends the message that refuses a binary file.
Result<ByteSource> decodeText(ByteSource bytes, std::string_view refusalHint, const std::stop_token& stop);

} // namespace scalewright
