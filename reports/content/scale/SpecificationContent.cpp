#include "reports/content/scale/SpecificationContent.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/core/Text.h"
#include "models/design/demand/DemandPlan.h"
#include "reports/content/scale/FleetContent.h"
#include "reports/content/scale/FleetPlots.h"
#include "reports/wording/FleetWording.h"
#include "reports/wording/findings/QualityWording.h"

#include <algorithm>
#include <cmath>

namespace scalewright {
namespace {

/// The time that a write may take before the job runs slower than it was timed. A stall of a set length hides a faster
/// one.
Seconds allowedWriteOf(const RunOutlook& run) {
    return run.setup.writeBehind.value > 0 ? run.checkpoint.write : run.setup.pause;
}

BytesPerSecond neededWriteRateOf(const RunOutlook& run) {
    const CheckpointMoves& moves = run.checkpoint;
    return moves.size / (moves.size / moves.writeRate + (allowedWriteOf(run) - moves.write));
}

/// A checkpoint is moved in one burst, far above the mean rate. Each row is for the job that needs the most.
void specifyCheckpoints(Table& table, const OptionAssessment& assessed) {
    std::vector<RunOutlook> runs;
    for (const TimedEntry& entry : assessed.work.entries) {
        if (const auto* rung = std::get_if<Rung>(&entry.at);
            rung != nullptr && rung->run.setup.takesCheckpoints() && rung->run.checkpoint.writeRate.value > 0) {
            runs.push_back(rung->run);
        }
    }
    if (runs.empty()) {
        return;
    }
    const auto burstCell = [](BytesPerSecond rate) {
        return numberCell(rate.value, Unit::DataRate, text(rate) + " in bursts");
    };
    const RunOutlook saving = std::ranges::max(runs, {}, neededWriteRateOf);
    table.add({"Checkpoint writes", burstCell(neededWriteRateOf(saving)),
               fmt::format("As the job was timed: {} is stored within {}", text(saving.checkpoint.size),
                           text(allowedWriteOf(saving)))});
    const CheckpointMoves loaded = std::ranges::max(runs, {}, [](const RunOutlook& run) {
                                       return std::pair(run.checkpoint.readRate, run.checkpoint.size);
                                   }).checkpoint;
    table.add({"Checkpoint reads", burstCell(loaded.readRate),
               fmt::format("As the job was timed: a restart reads for {}", text(loaded.read))});
}

void specifyQuality(Table& table, const Design& design, const Option& option) {
    for (std::size_t entry = 0; entry < entryCountOf(design); ++entry) {
        if (const Workload* workload = findById(design.workloads, deployedFor(design, option, entry).workload);
            workload != nullptr && workload->qualityTarget().isStated()) {
            table.add({"Quality", qualityTargetText(workload->qualityTarget()),
                       fmt::format("A run of {} that misses this target does not count as evidence of speed",
                                   labelOf(*workload))});
        }
    }
}

void specifyPeak(Table& table, const Design& design, const Option& option, const OptionAssessment& assessed) {
    const NodeType& node = *nodeTypeOf(option.cluster, design.catalog);
    const ResourceUse& peak = assessed.schedule.timeline.peak;
    const Count gpus = std::llround(std::ceil(peak.gpus - 1e-6));
    const bool rentsTheRest = ownsHardware(assessed.cost.tenure) && assessed.schedule.timeline.total().rented > 0 &&
                              assessed.gpus.billed < gpus;
    const Count nodes = divideRoundingUp(rentsTheRest ? assessed.gpus.billed : gpus, node.gpus);
    const bool queues = std::ranges::count(assessed.cost.detail.asks, AskKind::Waiting, &Ask::kind) > 0;
    table.add({"GPUs", fmt::format("{}, in {}", countText(nodes * node.gpus), counted(nodes, "node")),
               fmt::format("The concurrent peak over the horizon is {}{}{}", countText(gpus),
                           queues ? ", with batch work queued" : "", rentsTheRest ? "; the rest are rented" : "")});
    if (peak.memory.value > 0 && !rentsTheRest) {
        table.add({"GPU memory in use", quantityCell(peak.memory), "At its own concurrent peak"});
    }
    if (const Count widest = std::llround(std::ranges::max(assessed.cost.detail.asks, {}, &Ask::gpus).gpus);
        widest > node.gpus) {
        const NicType& nic = *findById(design.catalog.nics, node.nic);
        table.add({"Compute fabric",
                   fmt::format("{} a node, among any {}", text(nic.portSpeed * real(nic.ports * node.nics)),
                               counted(divideRoundingUp(widest, node.gpus), "node")),
                   fmt::format("As the largest job was timed. All jobs together send a mean of {} at their peak",
                               text(peak.fabric))});
    }
    if (peak.storage.value > 0) {
        table.add({"Storage bandwidth",
                   numberCell(peak.storage.value, Unit::DataRate, text(peak.storage) + " sustained"),
                   "Reads, writes and checkpoints, as a mean over the busiest hour"});
    }
    specifyCheckpoints(table, assessed);
    if (queues) {
        table.add(
            {"Scheduler", "Holds back and resumes batch jobs", "Work that can wait runs in the hours that have room"});
    }
}

/// What the option pays for, unless that is too little.
void specifyFleet(Table& table, const ServiceResult& serving, Count billedGpus) {
    const FleetSize& size = serving.heldSize();
    if (size.atPeak) {
        const ReplicaCounts replicas =
            serving.holdsGrowth() || serving.fleet->degraded.passes() ? size.replicas : size.withCover(*size.atPeak);
        const FleetFootprint footprint = footprintOf(size.pools, replicas);
        const Count further = std::max<Count>(0, billedGpus - footprint.nodeGpus);
        table.add({"GPUs",
                   fmt::format("{}, in {}", countText(footprint.nodeGpus + further),
                               counted(footprint.nodes + further / size.pools.back().gpusPerNode, "node")),
                   fleetText(size.pools, replicas)});
    }
}

void specifyNodes(Table& table, const Cluster& cluster, const Catalog& catalog) {
    const NodeType& node = *nodeTypeOf(cluster, catalog);
    const Accelerator& gpu = *findById(catalog.accelerators, node.accelerator);
    table.add({"Each GPU",
               fmt::format("{} at {}; {} in BF16 matrix multiplies", binarySizeText(gpu.memory), text(gpu.memoryRate),
                           text(gpu.matmulRate)),
               fmt::format("Sized on the {}; another GPU changes the counts", labelOf(gpu))});
    if (node.gpus > 1) {
        table.add({"Each node",
                   fmt::format("{}, with {} from each to the others", counted(node.gpus, "GPU"), text(gpu.scaleUpRate)),
                   "In one direction"});
    }
}

void specifySite(Table& table, const Limits& limits) {
    if (limits.power.value > 0) {
        table.add({"Power", numberCell(limits.power.value, Unit::Power, "At most " + text(limits.power)),
                   "The site's limit, before cooling"});
    }
    if (limits.racks > 0) {
        table.add({"Racks", numberCell(real(limits.racks), Unit::None, "At most " + countText(limits.racks)),
                   "The site's limit"});
    }
}

void specifyService(Table& table, const ServiceResult& serving) {
    const Service& service = serving.service;
    const FleetOutlook& fleet = *serving.fleet;
    const std::string ofRequests = service.isLanguage()
                                       ? fmt::format("{}, with a mean of {} tokens in and {} out",
                                                     service.model.name.empty() ? "The model" : service.model.name,
                                                     countText(std::llround(fleet.request.promptTokens)),
                                                     countText(std::llround(fleet.request.outputTokens)))
                                       : counted(service.itemsPerRequest * service.fanOut, "item") + " a request";
    table.add({"Service load", capitalised(testedLoadText(serving)), ofRequests});
    for (const Latency latency : allLatencies) {
        if (const Seconds target = targetOf(service, latency); target.value > 0) {
            table.add({titleOf(latency), fmt::format("{} within {}", percentileText(service.percentile), text(target)),
                       capitalised(fmt::format("at that load {}", nodesDownText(service.nodesDown)))});
        }
    }
    table.add({"Acceptance", "The test plan passes", capitalised(fleetProof(serving))});
}

} // namespace

Table specificationTable(const Design& design, const OptionAssessment& option) {
    const ServiceResult* serving = option.work.service();
    Table table{{{"Item"}, {"Required"}, {"Basis"}}};
    if (option.work.entries.size() > 1 && option.figures.allRun()) {
        specifyPeak(table, design, *findById(design.options, option.id), option);
    } else if (serving) {
        specifyFleet(table, *serving, option.gpus.billed);
    } else {
        return {};
    }
    specifyNodes(table, findById(design.options, option.id)->cluster, design.catalog);
    specifySite(table, design.limits);
    for (const TimedEntry& entry : option.work.entries) {
        if (entry.service()) {
            specifyService(table, *entry.service());
        }
    }
    specifyQuality(table, design, *findById(design.options, option.id));
    return table;
}

} // namespace scalewright
