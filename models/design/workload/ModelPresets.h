#pragma once

#include "models/core/Result.h"
#include "models/design/Design.h"

#include <string>
#include <vector>

namespace scalewright {

/// How a workload trains a model that it has just been given, until the user says otherwise.
struct FirstRun {
    Count sequenceLength = 1;
    Count smallestBatch = 1;
    Count largestBatch = 1;
    Count ranksPerSequence = 1;
    double batchTolerance = 0;
    double tokensPerParameter = 1;
    std::string stack;
    Sources sources;
};

struct ModelPresets {
    FirstRun firstRun;
    std::vector<TransformerShape> models;
};

/// Reads the text of resources/models.json.
Result<ModelPresets> readModelPresets(std::string_view json);

/// Sets the model of the option's workload. A workload with no transformer loses its phases and becomes the training
/// run that `run` describes, with sequences no longer than `context` (zero for no limit). Each option that runs it then
/// searches for its own plan.
void trainModel(Design& design, const Option& option, const TransformerShape& model, Count context,
                const FirstRun& run);

} // namespace scalewright
