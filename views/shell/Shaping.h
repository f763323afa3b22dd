#pragma once

#include "models/design/Design.h"

namespace scalewright {

/// Turns on text shaping in every widget if the design has text that needs it, such as Arabic. Shaping is otherwise
/// off, since it makes an edit take half as long again.
void shapeWindowsFor(const Design& design);

} // namespace scalewright
