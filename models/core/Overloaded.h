#pragma once

namespace scalewright {

/// A visitor for std::visit, made of one lambda for each alternative. Leaving one out is a compile error.
template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};

} // namespace scalewright
