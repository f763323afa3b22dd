#pragma once

#include "models/core/Result.h"

#include <functional>
#include <string_view>
#include <utility>

namespace scalewright {

/// Returns the next piece of a stream, which stays valid until the next call. An empty piece is the end.
using ByteSource = std::function<Result<std::string_view>()>;

/// `bytes` must outlive the source.
inline ByteSource sourceOf(std::string_view bytes) {
    return [bytes]() mutable -> Result<std::string_view> { return std::exchange(bytes, {}); };
}

} // namespace scalewright
