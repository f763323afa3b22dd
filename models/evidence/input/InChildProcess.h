#pragma once

#include <functional>
#include <optional>
#include <string>

namespace scalewright {

/// Runs `work` in a fork of this process, for a library that trusts its input. Empty if it gives nothing, crashes,
/// takes over 5 seconds or 512 MiB, or gives over 8 MiB. Only the calling thread is forked, so `work` must not use Qt.
std::optional<std::string> inChildProcess(const std::function<std::optional<std::string>()>& work);

} // namespace scalewright
