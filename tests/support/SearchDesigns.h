#pragma once

#include "models/fabric/generate/Generators.h"
#include "models/project/BuiltIn.h"
#include "models/project/BuiltInModels.h"
#include "models/workload/Job.h"

#include <algorithm>
#include <stdexcept>

namespace scalewright::testing {

inline FabricSpec h100Cluster(Count gpus) {
    return {.nodeType = "dgx-h100",
            .switchType = "qm9700",
            .transport = "infiniband",
            .nodes = gpus / 8,
            .storageType = "flash-appliance"};
}

/// One option, "a", whose workload "train" has the one phase "model": a preset, on 1T tokens under Megatron-Core.
inline Design presetTraining(const std::string& preset, const FabricSpec& cluster, Count batch, Count sequenceLength,
                             const ParallelPlan& plan = {}) {
    const auto model = std::ranges::find(builtInModels().models, preset, &TransformerShape::name);
    if (model == builtInModels().models.end()) {
        throw std::invalid_argument("no preset is named " + preset);
    }
    Design design = builtInLibrary().defaults;
    design.startDate = "2027-01-01";
    Workload& workload = design.workloads.emplace_back();
    workload.id = "train";
    workload.runLength = RunLength::Tokens;
    workload.tokens = 1'000'000'000'000;
    Phase& phase = workload.phases.emplace_back();
    phase.id = "model";
    phase.kind = PhaseKind::Transformer;
    phase.model = *model;
    phase.sequenceLength = sequenceLength;
    phase.globalBatch = batch;
    Option& option = design.options.emplace_back();
    option.id = "a";
    option.name = "A";
    option.workload = workload.id;
    option.cluster = generate(cluster, builtInLibrary().catalog).value();
    option.plan = plan;
    option.stack = "megatron-core";
    adoptParts(design, builtInLibrary().catalog);
    return design;
}

inline Job firstJob(const Design& design) {
    return jobOf(design, design.options.front(), noCorrection);
}

} // namespace scalewright::testing
