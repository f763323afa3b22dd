#pragma once

namespace scalewright {

/// Commits the text of the field that is being typed in. Call it before a command that reads the design or removes the
/// field without moving the focus.
void commitTyping();

} // namespace scalewright
