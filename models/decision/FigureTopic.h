#pragma once

namespace scalewright {

/// The part of an option's arithmetic that a figure comes from.
enum class FigureTopic { Capital, Cost, Time, Draws };

} // namespace scalewright
