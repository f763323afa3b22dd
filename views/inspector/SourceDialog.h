#pragma once

#include "models/design/inputs/Parameters.h"

class QWidget;

namespace scalewright {

/// Asks where a figure is from. The dialog stays open, showing the error, for as long as `apply` refuses the answer.
void askForSource(QWidget* parent, const ParameterView& view, const std::function<Result<>(const Provenance&)>& apply);

} // namespace scalewright
