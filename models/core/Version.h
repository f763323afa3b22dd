#pragma once

#include <string_view>

namespace scalewright {

std::string_view programVersion();

} // namespace scalewright
