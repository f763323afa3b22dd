#pragma once

#include <fmt/format.h>
#include <tl/expected.hpp>

#include <string>
#include <utility>

namespace scalewright {

/// An expected failure: one line that names the file, line or field, the cause and the fix.
struct Error {
    std::string message;
};

template <class T = void>
using Result = tl::expected<T, Error>;

template <class... Args>
tl::unexpected<Error> fail(fmt::format_string<Args...> format, Args&&... args) {
    return tl::unexpected(Error{fmt::format(format, std::forward<Args>(args)...)});
}

/// Passes on the failure of a result of another type.
template <class T>
tl::unexpected<Error> passOn(const Result<T>& failed) {
    return tl::unexpected(failed.error());
}

/// What long work returns once its stop token is set.
inline tl::unexpected<Error> cancelled() {
    return fail("cancelled");
}

} // namespace scalewright
