#pragma once

class QWidget;

namespace scalewright {

class Session;

/// Shows what doubling the cluster in view would take, and offers to add the doubled one as an option.
void showDoubling(QWidget* parent, Session& session);

} // namespace scalewright
