#include "reports/content/scale/PoolContent.h"

#include "models/core/QuantityText.h"
#include "reports/wording/FleetWording.h"

namespace scalewright {
namespace {

/// Of each kind of pool.
constexpr std::size_t mostShapesListed = 3;

std::string poolsFinding(const FleetSize& size) {
    const std::string own =
        size.isDisaggregated() ? "Separate pools" : "Aggregated replicas at " + shapeText(size.shape());
    if (!size.atPeak) {
        return own + " come nearest to the targets";
    }
    const Count needed = footprintOf(size.pools, size.withCover(*size.atPeak)).gpus;
    const std::string gpus = counted(needed, "GPU");
    if (needed != size.gpus()) {
        return fmt::format("{} need {}, and are set to {}", own, gpus, countText(size.gpus()));
    }
    if (size.rivalPools.empty()) {
        return fmt::format("{} need {}", own, gpus);
    }
    return fmt::format("{} need {}, where {} would need about {}", own, gpus,
                       size.isDisaggregated() ? "aggregated replicas" : "separate prefill and decode pools",
                       countText(footprintOf(size.rivalPools, size.rivalReplicas).gpus));
}

Table poolTable(const FleetOutlook& fleet) {
    Table table{{{"Pool"},
                 {"Shape"},
                 {"Replicas", true},
                 {"GPUs", true},
                 {"Weights per GPU", true},
                 {"KV cache, tokens", true}}};
    for (std::size_t index = 0; index < fleet.size.pools.size(); ++index) {
        const Pool& pool = fleet.size.pools[index];
        const ReplicaMemory& memory = fleet.memory[index];
        const Count replicas = fleet.size.replicas[index];
        const std::string copies =
            memory.redundantExperts > 0 ? ", " + counted(memory.redundantExperts, "redundant expert") : "";
        table.add({fmt::format("{}{}", titleOf(pool.role), pool.isOnOtherNodes ? ", on its own nodes" : ""),
                   shapeText(pool.shape) + copies, countCell(replicas), countCell(replicas * pool.shape.gpus()),
                   quantityCell(memory.weights / real(pool.shape.gpus())),
                   numberCell(real(memory.cacheTokens), Unit::None)});
    }
    return table;
}

std::string poolCaption(const FleetOutlook& fleet) {
    const std::string moving = fmt::format(" Its KV cache of {} reaches the decode pool in {}.",
                                           text(fleet.handoverSize), text(fleet.handoverTime));
    return fmt::format("The mean request has {} tokens in and {} out.{} TP, EP and PP are tensor, expert and pipeline "
                       "parallelism; under EP, attention is data-parallel.",
                       countText(std::llround(fleet.request.promptTokens)),
                       countText(std::llround(fleet.request.outputTokens)), fleet.size.isDisaggregated() ? moving : "");
}

std::string noteOnShape(const ShapeTrial& trial) {
    if (!trial.fits) {
        return "The weights and the longest request do not fit";
    }
    if (trial.replicas) {
        return trial.isSimulated ? "Simulated" : "Estimated";
    }
    return trial.aloneRatio > 1 ? "A lone request misses a target" : "No number meets the targets";
}

/// A pool that is sized alone has all of the TTFT to itself. Each is scaled as the best one grew when two were joined.
std::vector<ShapeTrial> trialsAsJoined(const FleetSize& size) {
    const bool isChosen = size.isDisaggregated() && size.atPeak;
    const Pools& pools = isChosen ? size.pools : size.rivalPools;
    const ReplicaCounts joined = isChosen ? size.withCover(*size.atPeak) : size.rivalReplicas;
    std::vector<ShapeTrial> trials = size.trials;
    for (std::size_t pool = 0; pools.size() > 1 && pool < pools.size(); ++pool) {
        const Count alone = std::ranges::find(size.trials, pools[pool], &ShapeTrial::pool)->replicas.value_or(0);
        for (ShapeTrial& trial : trials) {
            if (trial.pool.role == pools[pool].role && trial.replicas && alone > 0) {
                trial.replicas = divideRoundingUp(*trial.replicas * joined[pool], alone);
                trial.isSimulated = trial.pool == pools[pool];
            }
        }
    }
    return trials;
}

/// The best of each kind of pool, without those that were chosen.
Table otherShapesTable(const FleetSize& size) {
    std::vector<ShapeTrial> trials = trialsAsJoined(size);
    std::erase_if(trials, [&](const ShapeTrial& trial) { return std::ranges::count(size.pools, trial.pool) > 0; });
    std::ranges::stable_sort(trials, {}, [](const ShapeTrial& trial) {
        return std::tuple(trial.pool.role, !trial.fits, !trial.replicas,
                          trial.replicas.value_or(0) * trial.pool.shape.gpus(), trial.aloneRatio);
    });
    Table table{{{"Other shapes"}, {"Shape"}, {"Replicas", true}, {"GPUs", true}, {"Note"}}};
    for (std::size_t index = 0; index < trials.size(); ++index) {
        const ShapeTrial& trial = trials[index];
        if (index < mostShapesListed || trials[index - mostShapesListed].pool.role != trial.pool.role) {
            table.add({std::string(titleOf(trial.pool.role)), shapeText(trial.pool.shape),
                       trial.replicas ? countCell(*trial.replicas) : Cell{noFigure},
                       trial.replicas ? countCell(*trial.replicas * trial.pool.shape.gpus()) : Cell{noFigure},
                       noteOnShape(trial)});
        }
    }
    return table;
}

} // namespace

Passages poolPassages(const ServiceResult& serving) {
    const FleetOutlook& fleet = *serving.fleet;
    if (!serving.service.isLanguage()) {
        return {Prose{
            ProseRole::Body,
            fmt::format("A replica is {}, timed by the service's batch times. Those do not follow the choice of GPU.",
                        counted(fleet.size.shape().gpus(), "GPU"))}};
    }
    Passages passages{Prose{ProseRole::Finding, poolsFinding(fleet.size)}, poolTable(fleet),
                      Prose{ProseRole::Caption, poolCaption(fleet)}};
    if (Table others = otherShapesTable(fleet.size); !others.rows.empty()) {
        const bool hasPools = fleet.size.trials.back().pool.role != PoolRole::Aggregated;
        append(
            passages,
            {std::move(others),
             Prose{ProseRole::Caption,
                   fmt::format(
                       "The best of {} that were tried. Each includes spare replicas to cover a node that is down.{}",
                       countText(std::ssize(fleet.size.trials)),
                       hasPools ? " A fleet needs one aggregated pool, or one of each of the others." : "")}});
    }
    return passages;
}

} // namespace scalewright
