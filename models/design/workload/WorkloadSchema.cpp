#include "models/core/QuantityText.h"
#include "models/design/RecordTypes.h"
#include "models/design/cluster/Cluster.h"
#include "models/design/inputs/Use.h"
#include "models/design/workload/Workload.h"
#include "models/schema/SchemaBuilder.h"

namespace scalewright {
namespace {

bool computes(const Phase& phase) {
    return phase.kind == PhaseKind::Compute;
}

bool computesFromWork(const Phase& phase) {
    return computes(phase) && phase.given == ComputeGiven::Work;
}

bool communicates(const Phase& phase) {
    return phase.kind == PhaseKind::Collective;
}

bool trains(const Phase& phase) {
    return phase.kind == PhaseKind::Transformer;
}

bool exchangesHalos(const Phase& phase) {
    return phase.kind == PhaseKind::Halo;
}

bool movesBytes(const Phase& phase) {
    return communicates(phase) || phase.kind == PhaseKind::StorageRead || phase.kind == PhaseKind::StorageWrite;
}

bool isJob(const Workload& workload) {
    return timingOf(workload) != Timing::Service;
}

bool isModelledJob(const Workload& workload) {
    return timingOf(workload) == Timing::Stepped;
}

/// A transformer needs no scaling inputs: its batch and its memory determine how it scales.
bool isDrawnByHand(const Workload& workload) {
    return isModelledJob(workload) && transformerOf(workload) == nullptr;
}

std::optional<double> readShareOfPeak(std::string_view word) {
    const double share = parseQuantity(word, Unit::Share).value_or(-1);
    return share >= 0 && share <= 1 ? std::optional(share) : std::nullopt;
}

std::string shareOfPeakText(const double& share) {
    return exactText(share, Unit::Share);
}

bool growsBatch(const Phase& phase) {
    return phase.hasGrowingBatch();
}

std::optional<QualityRun> readQualityRun(std::string_view word) {
    const std::size_t colon = word.find(':');
    if (colon == std::string_view::npos) {
        return std::nullopt;
    }
    const double batch = parseQuantity(word.substr(0, colon), Unit::None).value_or(0);
    const double tokens = parseQuantity(word.substr(colon + 1), Unit::None).value_or(0);
    const bool isPossible =
        batch >= 1 && batch <= 1e8 && batch == std::floor(batch) && tokens >= batch && tokens <= 1e18;
    return isPossible ? std::optional(QualityRun{std::llround(batch), std::llround(tokens)}) : std::nullopt;
}

std::string qualityRunText(const QualityRun& run) {
    const std::string rounded = roundedText(real(run.tokens), Unit::None);
    const bool isExact =
        rounded.find(',') == std::string::npos && parseQuantity(rounded, Unit::None) == real(run.tokens);
    return fmt::format("{}:{}", run.batch, isExact ? rounded : std::to_string(run.tokens));
}

// clang-format off
RecordType describeGrid() {
    constexpr Bounds cells{1, 1e12};
    return Describe<HaloGrid>("Grid")
        .count(&HaloGrid::cellsX, "cells_x", "Cells along x", cells,
               "Of the whole grid; in weak scaling, on the reference ranks. Each rank takes one box of it.")
        .count(&HaloGrid::cellsY, "cells_y", "Cells along y", cells, "1 for a grid of one dimension.")
        .count(&HaloGrid::cellsZ, "cells_z", "Cells along z", cells, "1 for a grid of one or two dimensions.")
        .quantity(&HaloGrid::cellSize, "cell_size", "Bytes a cell", {0.125, 1e9},
                  "What is sent for one cell: 8 B for each variable in FP64.")
        .count(&HaloGrid::depth, "depth", "Halo depth", {1, 1024},
               "The layers of cells that a box needs from each neighbour: the stencil's reach.")
        .flag(&HaloGrid::isPeriodic, "periodic", "Periodic", "Whether the boxes at opposite ends of the grid are neighbours.")
        .choice(&HaloGrid::followsFabric, "mapping", "Boxes are laid", {{"rank_order", "In rank order"}, {"fabric", "Along the fabric"}},
                "Along the fabric, each node, leaf or group holds a compact block, and a torus's rings run along the grid's "
                "axes. In rank order, x runs fastest, then y.")
        .done();
}

RecordType describePhase() {
    static const RecordType grid = describeGrid();
    return Describe<Phase>("Phase")
        .choice(&Phase::kind, "kind", "Kind",
                {{"compute", "Compute"}, {"collective", "Collective"}, {"storage_read", "Storage read"},
                 {"storage_write", "Storage write"}, {"halo", "Halo exchange"}, {"transformer", "Transformer"}},
                "What the phase does.").hidden()
        .choice(&Phase::given, "given", "Given as", {{"work", "FLOPs and bytes"}, {"time", "A measured time"}},
                "FLOPs and bytes follow the choice of GPU. A measured time does not.").when(computes)
        .quantity(&Phase::work, "flops", "Work", {0, 1e27},
                  "The whole job's floating-point operations in this phase, in one step.").when(computesFromWork)
        .quantity(&Phase::memoryTraffic, "memory_traffic", "Memory traffic", {0, 1e24},
                  "The whole job's bytes to and from GPU memory. The slower of work and traffic sets the time.")
            .when(computesFromWork)
        .choice(&Phase::arithmetic, "arithmetic", "Arithmetic", {{"matmul", "16-bit matmul"}, {"fp64", "FP64"}},
                "Whether the FLOPs run at the GPU's best matmul rate, or at its FP64 peak.").when(computesFromWork)
        .share(&Phase::kernelEfficiency, "kernel_efficiency", "Kernel efficiency", {0.001, 1},
               "The share of the GPU's best matmul rate, or of its FP64 peak, that this phase's kernels reach.").when(computesFromWork)
        .quantity(&Phase::measuredTime, "time", "Measured time", {0, 1e9},
                  "The phase's time without communication, on the workload's reference ranks.")
            .when([](const Phase& phase) { return computes(phase) && phase.given == ComputeGiven::MeasuredTime; })
        .share(&Phase::serialFraction, "serial_fraction", "Serial fraction", {0, 1},
               "The share of one rank's time that more ranks do not shorten (Amdahl).").when(computes)
        .choice(&Phase::collective, "collective", "Collective", modelledCollectiveChoices(),
                "The operation, as NCCL names it.").when(communicates)
        .choice(&Phase::among, "among", "Among", amongChoices(),
                "Who takes part in one collective. The option's plan gives the axes' sizes, and its placement their order.").when(communicates)
        .quantity(&Phase::size, "size", "Size", {0, 1e21},
                  "Bytes in one call. For a collective it is the larger of a rank's two buffers, as in nccl-tests.")
            .when(movesBytes)
        .choice(&Phase::division, "division", "Size is", {{"each", "For each rank"}, {"split", "Split over ranks"}},
                "Gradients are the same on every rank. A batch is split: the size is then the sum over all ranks.")
            .when(movesBytes)
        .count(&Phase::repeats, "repeats", "Calls a step", {1, 1e9}, "Each call pays the latency again.")
            .when([](const Phase& phase) { return movesBytes(phase) || exchangesHalos(phase); })
        .count(&Phase::everySteps, "every_steps", "Every n-th step", {1, 1e9},
               "The phase runs once in this many steps, as an output dump or an evaluation does. Its figures are those of a step "
               "in which it runs.").when([](const Phase& phase) { return !trains(phase); })
        .count(&Phase::sequenceLength, "sequence_length", "Sequence length", {1, 1 << 26}, "Tokens in one sequence.").required().when(trains)
        .count(&Phase::globalBatch, "global_batch", "Global batch", {1, 1e8}, "Sequences in one step, over all ranks.").required().when(trains)
        .count(&Phase::largestBatch, "largest_batch", "Batch grows to", {1, 1e8},
               "On more GPUs the batch grows in proportion, up to this many sequences. A larger batch needs more tokens for the "
               "same quality.").zeroMeans("fixed").when(trains)
        .count(&Phase::batchGrowsFrom, "batch_grows_from", "Grows past (GPUs)", {1, real(maxGpus)},
               "The most GPUs on which the job keeps its global batch. If you give none, as many as that batch has sequences.").zeroMeans("the batch's size").when(growsBatch)
        .count(&Phase::criticalBatch, "critical_batch", "Critical batch", {1, 1e9},
               "The batch, in sequences, at which the run needs twice the fewest tokens for its quality. If you give none, it is "
               "fitted to the runs below, or else assumed from the run's tokens.").zeroMeans("fitted or assumed").when(growsBatch)
        .words(&Phase::qualityRuns, "quality_runs", "Runs to equal loss", readQualityRun, qualityRunText, "1024:15T",
               "Runs that reached the same loss, each as its batch and its tokens: 1024:15T, 4096:18T.")
            .when([](const Phase& phase) { return phase.hasGrowingBatch() && phase.criticalBatch == 0; })
        .share(&Phase::batchTolerance, "batch_tolerance", "Batch tolerance", {0, 0.5},
               "A plan may trim the batch by this share, so that it divides among the replicas.").when(trains).more()
        .count(&Phase::adapterRank, "lora_rank", "LoRA rank", {1, 4096},
               "Low-rank adaptation (LoRA) freezes the model, and trains adapters of this rank beside its matrices.")
            .zeroMeans("train all weights").when(trains)
        .choice(&Phase::adapterTargets, "lora_targets", "LoRA targets",
                {{"query_value", "Query and value"}, {"attention", "All of attention"}, {"all_linear", "All linear layers"}},
                "The matrices of each layer that get an adapter. Routers, embeddings and the output layer get none.")
            .when([](const Phase& phase) { return phase.hasAdapters(); })
        .flag(&Phase::hasBalancedRouting, "balanced_routing", "Forced-even routing",
              "Benchmarks send every expert as many tokens. A real router does not, and GPUs wait for the busiest.")
            .when([](const Phase& phase) { return phase.kind == PhaseKind::Transformer && phase.model.experts > 0; }).more()
        .record(&Phase::grid, "grid", grid, exchangesHalos)
        .record(&Phase::model, "model", transformerType(), trains)
        .position()
        .done();
}

RecordType describeEdge() {
    return Describe<Edge>("Order")
        .text(&Edge::from, "from", "From", "The id of the phase that finishes first.").hidden()
        .text(&Edge::to, "to", "To", "The id of the phase that waits for it.").hidden()
        .done();
}

RecordType describeWorkload() {
    static const RecordType phase = describePhase();
    static const RecordType edge = describeEdge();
    return Describe<Workload>("Workload")
        .choice(&Workload::scaling, "scaling", "Scaling", {{"strong", "Strong"}, {"weak", "Weak"}},
                "Strong: the same step on more ranks. Weak: the step's work grows in proportion to the ranks.").when(isDrawnByHand)
        .count(&Workload::referenceRanks, "reference_ranks", "Reference ranks", {1, real(maxGpus)},
               "The job size that measured times refer to; in weak scaling, all the phases' figures.").when(isDrawnByHand)
        .choice(&Workload::runLength, "run_length", "Run length", {{"steps", "A number of steps"}, {"time", "A fixed time"}, {"tokens", "A number of tokens"}},
                "Whether the job runs until its steps are done, for a set time, or until its transformer has seen its tokens.").when(isModelledJob)
        .count(&Workload::tokens, "tokens", "Tokens", {1, 9e15}, "The tokens of one run.")
            .when([](const Workload& workload) { return workload.runLength == RunLength::Tokens; })
        .count(&Workload::steps, "steps", "Steps", {1, 1e13},
               "Steps in one run. In weak scaling, on the reference ranks: larger steps need fewer.")
            .when([](const Workload& workload) { return isModelledJob(workload) && workload.runLength == RunLength::Steps; })
        .quantity(&Workload::wallTime, "wall_time", "Wall time", {1e-3, 1e10}, "How long one run lasts.")
            .when([](const Workload& workload) { return workload.runLength == RunLength::WallTime; })
        .quantity(&Workload::memory, "memory", "Memory needed", {1, 1e21},
                  "State that must fit in the GPUs together. The smallest size that holds it is the baseline.")
            .zeroMeans("fits anywhere").when(isDrawnByHand)
        .choice(&Workload::checkpointing, "checkpointing", "Checkpoints", {{"synchronous", "Synchronous"}, {"background", "In the background"}},
                "Synchronous: the job stalls until the storage has the checkpoint. In the background: only until the hosts have it.").when(isModelledJob)
        .quantity(&Workload::checkpointSize, "checkpoint_size", "Checkpoint size", {1, 1e21},
                  "The whole job's saved state. If none is given it is a transformer's weights and optimizer state, or else unknown.")
            .zeroMeans("automatic").when(isModelledJob)
        .quantity(&Workload::checkpointTime, "checkpoint_time", "Checkpoint stall", {0, 1e6},
                  "A checkpoint stalls the job for at least this long, and for longer if moving its bytes takes longer.").when(isModelledJob)
        .quantity(&Workload::checkpointInterval, "checkpoint_interval", "Interval", {1e-3, 1e10},
                  "The work between two checkpoints.").zeroMeans("the best").when(isModelledJob)
        .quantity(&Workload::detectionTime, "detection_time", "Detection time", {0, 1e6},
                  "From a failure until it is noticed and its cause is found.").when(isModelledJob)
        .quantity(&Workload::restartTime, "restart_time", "Restart time", {0, 1e6},
                  "From then until the job runs again. Reading the checkpoint from the drawn storage comes on top.").when(isModelledJob)
        .reference(&Workload::sweep, "sweep", "Timed by", [](const Workload&) { return std::string_view("evidence"); },
                   "Imported run times from a strong scaling test. The job is then based on those measured times, and its phases are not timed.").zeroMeans("its phases").when(isJob)
        .quantity(&Workload::period, "period", "Runs every", {1, 1e10}, "For a batch that recurs, unless the demand plan says otherwise.").zeroMeans("once").when(isJob)
        .share(&Workload::growth, "growth", "Growth, a year", {0, 100}, "How fast the batch's work grows.")
            .when([](const Workload& workload) { return timingOf(workload) == Timing::Sweep; })
        .choice(&Workload::kind, "kind", "Kind", {{"job", "A job"}, {"service", "A service"}},
                "A job runs its steps to the end. A service answers requests, and is sized by its latency.").hidden()
        .words(&Workload::dailyProfile, "daily_profile", "Daily profile", readShareOfPeak, shareOfPeakText, "40%",
               "The load as shares of its peak, in equal parts of the day from midnight: 24 of them, or a number that divides 24.").more()
        .flag(&Workload::canQueue, "can_queue", "Can wait", "For work that runs all the time: whether its jobs could run at any hour of the day.")
            .when(isJob).more()
        .text(&Workload::calibratedAs, "calibrated_as", "Calibrated as", "The id of another drawn workload, whose imported results also correct this one.")
            .when([](const Workload& workload) { return !workload.calibratedAs.empty(); }).more().usedFor(use::noResult)
        .choice(&Workload::qualityMetric, "quality_metric", "Quality metric", qualityMetricChoices(),
                "What the trained or served model is judged by. An imported run that misses the target is no evidence of speed.")
        .share(&Workload::leastScore, "quality_at_least", "Target, at least", {1e-6, 1}, "The score that a run must reach.")
            .zeroMeans("not stated").when([](const Workload& workload) { return isScore(workload.qualityMetric); })
        .number(&Workload::mostLoss, "quality_at_most", "Target, at most", {1e-6, 1e9}, "The loss or perplexity that a run must get down to.")
            .zeroMeans("not stated")
            .when([](const Workload& workload) { return workload.qualityMetric != QualityMetric::NotSaid && !isScore(workload.qualityMetric); })
        .record(&Workload::service, "service", serviceType(), [](const Workload& workload) { return workload.isService(); })
        .list(&Workload::phases, "phases", phase, maxPhases, use::stepped)
        .list(&Workload::edges, "edges", edge, maxPhases * maxPhases / 2)
        .done();
}
// clang-format on

} // namespace

std::vector<Choice> modelledCollectiveChoices() {
    std::vector<Choice> choices;
    for (const std::string_view name : collectiveNames) {
        if (isModelled(*collectiveNamed(name))) {
            choices.push_back({std::string(name), std::string(name)});
        }
    }
    return choices;
}

std::vector<Choice> amongChoices() {
    return {{"all", "All ranks"},      {"node", "A node's GPUs"}, {"rail", "One GPU a node"},
            {"tensor", "Tensor axis"}, {"data", "Data axis"},     {"pipeline", "Pipeline axis"}};
}

std::vector<Choice> qualityMetricChoices() {
    return {{"", "Not stated"}, {"accuracy", "Accuracy"},     {"f1", "F1"},
            {"map", "mAP"},     {"perplexity", "Perplexity"}, {"loss", "Loss"}};
}

const RecordType& workloadType() {
    static const RecordType type = describeWorkload();
    return type;
}

} // namespace scalewright
