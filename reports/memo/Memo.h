#pragma once

#include "models/project/Evaluator.h"

class QIODevice;

namespace scalewright {

/// Writes the memo as a vector PDF on A4. It needs a QApplication, and its thread.
Result<> writeMemo(const Evaluation& evaluation, QIODevice& target);

} // namespace scalewright
