#pragma once

#include "views/common/Session.h"

namespace scalewright {

/// Opens the derivation of a figure of the session's evaluation.
void showArithmetic(QWidget* parent, Session& session, const FigureRef& figure);

} // namespace scalewright
