#include "models/scaling/Textbook.h"

#include <array>

namespace scalewright {
namespace {

/// One switch that takes any number of nodes, with every link as fast as every other: a ring sees no hierarchy.
Catalog flatParts(const TextbookJob& job) {
    const BitsPerSecond speed = inBits(job.bandwidth);
    return {.accelerators = {{.id = "gpu", .memory = Bytes(1), .scaleUpRate = job.bandwidth}},
            .nics = {{.id = "nic", .portSpeed = speed}},
            .nodes = {{.id = "node",
                       .accelerator = "gpu",
                       .gpus = job.gpusPerNode,
                       .nic = "nic",
                       .nics = 1,
                       .mtbf = job.nodeMtbf}},
            .switches = {{.id = "switch", .ports = 2 * maxGpus, .portSpeed = speed}},
            .transports = {{.id = "flat", .hopLatency = job.alpha}}};
}

Cluster flatCluster(const TextbookJob& job) {
    return {.transport = "flat",
            .groups =
                {{"nodes", "Nodes", GroupKind::Node, "node", {{"node", divideRoundingUp(job.ranks, job.gpusPerNode)}}},
                 {"switch", "Switch", GroupKind::Switch, "switch"}},
            .bundles = {{.id = "links", .from = "nodes", .to = "switch", .speed = inBits(job.bandwidth)}}};
}

Workload computeThenAllReduce(const TextbookJob& job) {
    return {.runLength = RunLength::WallTime,
            .wallTime = job.jobTime,
            .phases = {{.id = "compute",
                        .name = "Compute",
                        .given = ComputeGiven::MeasuredTime,
                        .measuredTime = job.compute,
                        .serialFraction = job.serialFraction},
                       {.id = "sum", .name = "All-reduce", .kind = PhaseKind::Collective, .size = job.modelBytes}},
            .edges = {{"order", "compute", "sum"}}};
}

} // namespace

std::span<const TextbookPreset> textbookPresets() {
    constexpr BytesPerSecond link = 25 * gigabytePerSecond;
    static constexpr std::array<TextbookPreset, 3> presets{{
        {"dp-training", {4096, Bytes(2e9), Seconds(60), 1e-3, 5 * microsecond, link, 8, 40000 * hour, 168 * hour}},
        {"hpc-halo", {65536, Bytes(8e6), Seconds(1800), 1e-5, 2.5 * microsecond, link, 4, 100000 * hour, 24 * hour}},
        {"llm-16k", {16384, Bytes(8e9), Seconds(1200), 2e-4, 5 * microsecond, link, 8, 30000 * hour, 720 * hour}},
    }};
    return presets;
}

Result<Ladder> textbookLadder(const TextbookJob& job, Profile profile) {
    profile.scaleUpHop = job.alpha;
    ClusterSizes sizes(flatCluster(job), flatParts(job));
    if (const Problem* error = firstError(sizes.drawn().compiled.problems)) {
        return fail("{}", error->message);
    }
    const Workload workload = computeThenAllReduce(job);
    auto ladder = buildLadder(sizes, {workload, profile, noCorrection},
                              {.targetRanks = job.ranks,
                               .topRanks = job.ranks,
                               .kneeSearchRanks = maxGpus,
                               .efficiencyTarget = job.efficiencyTarget,
                               .bottleneck = textbookBottleneck});
    if (ladder) {
        std::erase_if(ladder->rungs, [&](const Rung& rung) { return rung.ranks > job.ranks; });
    }
    return ladder;
}

} // namespace scalewright
