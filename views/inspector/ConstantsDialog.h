#pragma once

class QWidget;

namespace scalewright {

class Session;

/// Lists the fitted constants that the project holds, and edits them. Each change is one step of the undo stack.
void showFittedConstants(QWidget* parent, Session& session);

} // namespace scalewright
