#pragma once

#include "models/evidence/Measurements.h"
#include "reports/content/Table.h"

#include <optional>

namespace scalewright {

struct ModelFigure {
    /// Its key in the JSON that `inspect` prints.
    std::string_view key;
    std::string_view label;
    /// Empty if the model has no such part, or the file does not say.
    std::optional<Count> count;
};

/// What a model's configuration gives, and what follows from it.
std::vector<ModelFigure> modelFigures(const ModelDescription& model);
Table modelFigureTable(const ModelDescription& model);

} // namespace scalewright
