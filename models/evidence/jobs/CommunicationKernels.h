#pragma once

#include <string_view>

namespace scalewright {

/// Whether a GPU kernel, by its name in a trace, moves data between GPUs or waits for them.
bool isCommunicationKernel(std::string_view name);

} // namespace scalewright
