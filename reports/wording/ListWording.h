#pragma once

#include <fmt/ranges.h>

#include <span>
#include <string>

namespace scalewright {

/// "a, b and c".
inline std::string listText(std::span<const std::string> items) {
    if (items.size() < 2) {
        return items.empty() ? "" : items.front();
    }
    return fmt::format("{} and {}", fmt::join(items.first(items.size() - 1), ", "), items.back());
}

} // namespace scalewright
