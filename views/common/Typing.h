#pragma once

namespace scalewright {

/// Makes a field that is being typed in hand over its text. Call it before a command that does not move the focus, but
/// reads the design or takes the field away.
void commitTyping();

} // namespace scalewright
