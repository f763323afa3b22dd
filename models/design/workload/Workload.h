#pragma once

#include "models/core/Position.h"
#include "models/core/Provenance.h"
#include "models/core/Units.h"
#include "models/design/workload/Collective.h"
#include "models/design/workload/Quality.h"
#include "models/design/workload/Service.h"
#include "models/design/workload/Transformer.h"

#include <string>
#include <vector>

// What each member means, with its unit and bounds, is in the parameter table (WorkloadSchema.cpp).

namespace scalewright {

/// The scheduler keeps sets of phases in one machine word.
inline constexpr std::size_t maxPhases = 64;

enum class PhaseKind { Compute, Collective, StorageRead, StorageWrite, Halo, Transformer };
enum class ComputeGiven { Work, MeasuredTime };

/// The rate that a compute phase's FLOPs run at.
enum class Arithmetic { Matmul, Fp64 };

/// Which ranks take part in one collective. All such groups run at once.
enum class Among { AllRanks, EachNode, EachRail, TensorAxis, DataAxis, PipelineAxis };

/// How a phase's bytes change as ranks grow.
enum class Division { SameOnEachRank, SplitOverRanks };

/// The matrices of each layer that get a LoRA adapter.
enum class AdapterTargets { QueryAndValue, Attention, AllLinear };

/// A regular grid that the ranks split into boxes, whose faces they exchange.
struct HaloGrid {
    Count cellsX = 1;
    Count cellsY = 1;
    Count cellsZ = 1;
    Bytes cellSize{8};
    Count depth = 1;
    bool isPeriodic = true;
    /// Whether neighbouring boxes are laid on neighbouring nodes, or taken in the order of the ranks.
    bool followsFabric = true;
    Sources sources;

    bool operator==(const HaloGrid&) const = default;
};

/// The tokens that a run with this batch took to reach the quality that other such runs reached.
struct QualityRun {
    Count batch = 1;
    Count tokens = 1;

    bool operator==(const QualityRun&) const = default;
};

struct Phase {
    std::string id;
    std::string name;
    PhaseKind kind = PhaseKind::Compute;

    ComputeGiven given = ComputeGiven::Work;
    Flops work;
    Bytes memoryTraffic;
    double kernelEfficiency = 1;
    Seconds measuredTime;
    double serialFraction = 0;

    Collective collective = Collective::AllReduce;
    Among among = Among::AllRanks;
    Bytes size;
    Division division = Division::SameOnEachRank;
    Count repeats = 1;

    Arithmetic arithmetic = Arithmetic::Matmul;
    HaloGrid grid;

    TransformerShape model;
    Count sequenceLength = 1;
    Count globalBatch = 1;
    Count largestBatch = 0;
    Count batchGrowsFrom = 0;
    Count criticalBatch = 0;
    std::vector<QualityRun> qualityRuns;
    double batchTolerance = 0;
    Count adapterRank = 0;
    AdapterTargets adapterTargets = AdapterTargets::AllLinear;
    bool hasBalancedRouting = false;

    Count everySteps = 1;

    Position position;
    Sources sources;

    bool operator==(const Phase&) const = default;

    /// Whether it trains LoRA adapters on a frozen model.
    bool hasAdapters() const { return kind == PhaseKind::Transformer && adapterRank > 0; }
    bool hasGrowingBatch() const { return kind == PhaseKind::Transformer && largestBatch > globalBatch; }
    /// It runs once in this many steps. A transformer is the step, so it runs in each.
    Count interval() const { return kind == PhaseKind::Transformer ? 1 : everySteps; }
};

/// `from` finishes before `to` starts.
struct Edge {
    std::string id;
    std::string from;
    std::string to;

    bool operator==(const Edge&) const = default;
};

enum class Scaling { Strong, Weak };
enum class RunLength { Steps, WallTime, Tokens };
enum class Checkpointing { Synchronous, Background };

enum class WorkloadKind { Job, Service };

/// A job that repeats one step, drawn as a graph of phases; or a service, which has none.
struct Workload {
    std::string id;
    std::string name;
    Scaling scaling = Scaling::Strong;
    Count referenceRanks = 1;
    RunLength runLength = RunLength::Steps;
    Count steps = 1;
    Seconds wallTime = day;
    Bytes memory;
    Seconds checkpointTime;
    Seconds restartTime;
    std::vector<Phase> phases;
    std::vector<Edge> edges;
    Count tokens = 1;
    Bytes checkpointSize;
    Checkpointing checkpointing = Checkpointing::Synchronous;
    Seconds checkpointInterval;
    Seconds detectionTime;
    /// The id of the imported run times on which the job is based, in place of its phases. Empty if there are none.
    std::string sweep;
    Seconds period;
    double growth = 0;
    WorkloadKind kind = WorkloadKind::Job;
    Service service;
    /// Shares of the peak, in equal parts of the day from midnight. Empty means always at the peak.
    std::vector<double> dailyProfile;
    bool canQueue = false;
    std::string calibratedAs;
    QualityMetric qualityMetric = QualityMetric::NotSaid;
    double leastScore = 0;
    double mostLoss = 0;
    Sources sources;

    bool operator==(const Workload&) const = default;

    bool isService() const { return kind == WorkloadKind::Service; }
    QualityTarget qualityTarget() const { return {qualityMetric, isScore(qualityMetric) ? leastScore : mostLoss}; }
};

/// Where a workload's times come from. Each has a result of its own in `models/demand`.
enum class Timing {
    /// The model times its phases, step by step.
    Stepped,
    /// Measured run times at several sizes stand in for its phases.
    Sweep,
    /// Requests are simulated on a fleet of replicas.
    Service
};

inline Timing timingOf(const Workload& workload) {
    if (workload.isService()) {
        return Timing::Service;
    }
    return workload.sweep.empty() ? Timing::Stepped : Timing::Sweep;
}

/// Its transformer phase, of which a valid workload has at most one. Null if it has none, or its times are measured.
const Phase* transformerOf(const Workload& workload);

/// Whether a chain of edges, perhaps empty, leads from one phase to the other.
bool leadsTo(const Workload& workload, const std::string& from, const std::string& to);

} // namespace scalewright
