#pragma once

#include "models/design/workload/Workload.h"
#include "models/fabric/FabricModel.h"
#include "models/workload/halo/BoxGrid.h"

#include <algorithm>
#include <array>
#include <optional>

namespace scalewright {

/// A ring, line or mesh of a direct network that runs along one axis of the grid.
struct RingAlongAxis {
    std::size_t axis = 0;
    /// The number of the job's nodes on the ring.
    Count length = 1;
};

/// Where a halo exchange's boxes lie on a fabric.
struct HaloLayout {
    /// One box for each rank, except for the few ranks that a badly factoring count leaves out.
    BoxGrid boxes;
    /// The ranks in one scale-up domain. A job that needs several spreads evenly over them.
    Count unitRanks = 1;
    /// For each cut, the block of boxes that none of its domains splits. Each is made of whole blocks of the cut below.
    /// Blocks follow each other with x running fastest, both within a larger block and over the whole grid.
    std::array<Triple, maxCuts> blocks{};
    /// For each cut, its ring. Set only if the grid is laid along a direct network, in which case each node holds one
    /// block of the first cut. Where rings share an axis, the lower winds back and forth along the higher.
    std::optional<std::array<RingAlongAxis, maxCuts>> rings;
    /// The fabric's, if the flow simulation has routed this exchange.
    const SimulatedHalo* simulated = nullptr;
};

/// `sizedFor` is the number of ranks that the grid's cells are for, which is `ranks` in strong scaling. In weak scaling
/// each rank keeps the box that it has at that size. Requires a grid of more than one cell.
HaloLayout layOutHalo(const HaloGrid& grid, const FabricModel& fabric, Count ranks, Count sizedFor);

/// Consecutive, identical domains that a packed job occupies.
struct FilledDomains {
    /// The nodes of one scale-up domain count as one, and send through all their links.
    DomainRun run;
    Count firstRank = 0;
    Count ranksEach = 1;
};

template <class Visit>
void forEachFilled(const Cut& cut, const FabricModel& fabric, const HaloLayout& layout, Visit visit) {
    const Count ranks = volumeOf(layout.boxes.counts);
    Count placed = 0;
    for (auto each = cut.runs.begin(); each != cut.runs.end() && placed < ranks; ++each) {
        DomainRun run = *each;
        Count held = run.nodesEach * layout.unitRanks / fabric.scaleUpNodes;
        if (run.nodesEach < fabric.scaleUpNodes) {
            const Count together = std::max<Count>(1, fabric.nodesFor(layout.unitRanks) / run.nodesEach);
            run = cut.unitWith(*each, each->domains, together, fabric.scaleUpNodes);
            // A few nodes with a fault of their own are part of a domain that is counted with the others.
            const Count first = placed / layout.unitRanks * layout.unitRanks;
            if (each->domains < together) {
                run.domains = 1;
                visit(FilledDomains{run, first, layout.unitRanks});
                placed += each->domains * layout.unitRanks / together;
                continue;
            }
            run.domains = divideRoundingUp(each->domains * each->nodesEach, fabric.scaleUpNodes);
            placed = first;
            held = layout.unitRanks;
        }
        run.domains = std::min(run.domains, divideRoundingUp(ranks - placed, held));
        visit(FilledDomains{run, placed, held});
        placed += run.domains * held;
    }
}

} // namespace scalewright
