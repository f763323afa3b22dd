#pragma once

#include "models/core/Result.h"

#include <string_view>

namespace scalewright {

/// What keeps a table from being read.
struct TableQuestion {
    /// One sentence that names the cause.
    std::string text;
    /// The key of the mapping that answers it. Empty if the file itself must be fixed.
    std::string_view key;
};

template <class T = void>
using TableAnswer = tl::expected<T, TableQuestion>;

template <class... Args>
tl::unexpected<TableQuestion> askAbout(std::string_view key, fmt::format_string<Args...> format, Args&&... args) {
    return tl::unexpected(TableQuestion{fmt::format(format, std::forward<Args>(args)...), key});
}

} // namespace scalewright
