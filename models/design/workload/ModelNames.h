#pragma once

#include "models/design/Design.h"

namespace scalewright {

/// Where an edit has given a workload another model, puts the new model's name in each name that held the old one's:
/// those of the workload and of its entries of the demand and, unless other work keeps that model, those of the options
/// and the project. A name that the edit itself changed stays.
void followModelsInNames(const Design& before, Design& after);

} // namespace scalewright
