#include "models/decision/OptionFigures.h"

#include "models/core/Ids.h"
#include "models/cost/SpareSupply.h"
#include "models/demand/service/ServiceNeed.h"

namespace scalewright {

namespace {

/// That of the design's first option that rents this GPU on demand at a rent of its own, or else the catalog's.
Money rentOnOffer(const Design& design, const Accelerator& gpu) {
    const auto offer = std::ranges::find_if(design.options, [&](const Option& option) {
        const NodeType* node =
            option.terms.tenure == Tenure::OnDemand ? nodeTypeOf(option.cluster, design.catalog) : nullptr;
        return node != nullptr && node->accelerator == gpu.id && option.terms.rentPerGpuHour.value > 0;
    });
    return offer == design.options.end() ? gpu.onDemandPerHour : offer->terms.rentPerGpuHour;
}

} // namespace

OptionFigures figuresOf(const Design& design, const Option& option, const SizedCluster& drawn, const SizedCluster& held,
                        const Rung* target, BillOfMaterials* bill) {
    const bool buys = buysHardware(option.terms.tenure);
    const SizedCluster& paid = option.terms.tenure == Tenure::OwnAndBurst ? drawn : held;
    const std::optional<FabricModel>& fabric = paid.compiled.fabric;
    const Count gpus = fabric ? fabric->gpus() : 1;
    const Count ranks = target ? target->ranks : gpus;
    const SpareSupply spares = fabric ? supplyOfSpares(option.spares.nodes, *fabric, ranks) : SpareSupply();
    const Count perNode = fabric ? fabric->gpusPerNode : 0;
    BillOfMaterials parts = countParts(paid, design.catalog, spares.bought);

    const Workload& workload = *findById(design.workloads, option.workload);
    OptionFigures figures{
        target != nullptr,
        {.gpus = gpus, .rating = parts.power(), .jobGpus = ranks + spares.drawn * perNode, .period = workload.period}};
    CostBasis& basis = figures.basis;
    if (buys) {
        basis.hardware = parts.capital();
        basis.fabric = parts.capital(CostCategory::Switches) + parts.capital(CostCategory::Links);
        basis.racks = parts.racks.total();
        basis.burstGpus = std::max<Count>(0, ranks - gpus);
    } else {
        basis.gpus = basis.jobGpus = ranks + option.spares.nodes * perNode;
        basis.rating = basis.rating * real(basis.gpus) / real(gpus + spares.bought * perNode);
    }
    if (const NodeType* node = nodeTypeOf(option.cluster, design.catalog)) {
        const Accelerator& gpu = *findById(design.catalog.accelerators, node->accelerator);
        const bool isOnlyCompared = option.terms.tenure == Tenure::Own || option.terms.tenure == Tenure::Committed;
        basis.onDemandPrice = isOnlyCompared ? rentOnOffer(design, gpu) : gpu.onDemandPerHour;
        basis.committedPrice = gpu.committedPerHour;
    }
    if (target) {
        basis.run = target->run.wallTime;
        figures.slowestRun = std::max(target->slowest, basis.run);
        double references = workload.scaling == Scaling::Strong || !workload.sweep.empty()
                                ? 1
                                : real(ranks) / real(workload.referenceRanks);
        if (const Phase* transformer = transformerOf(workload)) {
            references = real(target->step.batch) / real(transformer->globalBatch);
        }
        figures.stepShare = target->step.total() / basis.run / target->run.goodput / references;
    }
    if (bill != nullptr) {
        if (buys) {
            addExtras(parts, basis, option.terms, design.economics, pathOf(option) + ".terms");
        }
        *bill = std::move(parts);
    }
    return figures;
}

bool isComparedByStep(const Design& design) {
    return std::ranges::any_of(design.options, [&](const Option& option) {
        const Workload& workload = *findById(design.workloads, option.workload);
        return workload.runLength == RunLength::WallTime && workload.sweep.empty() && !workload.isService();
    });
}

OptionScore scoreOf(const OptionFigures& figures, const Procurement& terms, const Design& design) {
    if (figures.fleet && (figures.fleet->load != 1 || figures.fleet->slowdown != 1)) {
        return scoreOf(settledFleet(figures), terms, design);
    }
    const Limits& limits = design.limits;
    OptionScore score{tcoOf(figures.basis, terms, design.economics)};
    const Tco& cost = score.tco;
    score.finish = cost.leadTime + (figures.fleet ? Seconds() : figures.basis.run);
    const std::array latencies = figures.fleet.value_or(FleetSensitivity()).latencies;
    score.objective = cost.run * (isComparedByStep(design) ? figures.stepShare : 1);
    const double ifRuns = figures.runs ? 1 : 0;
    const double ifOnSite = buysHardware(terms.tenure) ? 1 : 0;
    // In the order of LimitKind.
    score.limits = {
        {{cost.capital().value, limits.budget.value},
         {(cost.leadTime + figures.slowestRun).value, limits.deadline.value * ifRuns},
         {figures.slowestRun.value, limits.window.value * (1 - limits.reserve) * (figures.fleet ? 0 : ifRuns)},
         {cost.run.value, limits.runBudget.value * ifRuns},
         {figures.basis.rating.value * ifOnSite, limits.power.value},
         {real(figures.basis.racks), real(limits.racks)},
         latencies[0],
         latencies[1],
         latencies[2],
         figures.sharedGpus,
         figures.sharedStorage}};
    const bool hasPrice = terms.tenure == Tenure::Own || cost.rent.value > 0;
    score.passes = figures.runs && hasPrice && std::ranges::all_of(score.limits, &LimitValue::passes);
    return score;
}

std::optional<std::size_t> cheapestPassing(std::span<const OptionScore> scores) {
    std::optional<std::size_t> best;
    for (std::size_t index = 0; index < scores.size(); ++index) {
        if (scores[index].passes && (!best || scores[index].objective < scores[*best].objective)) {
            best = index;
        }
    }
    return best;
}

} // namespace scalewright
