#include "models/calibration/runs/CollectiveCases.h"

#include "models/core/QuantityText.h"
#include "models/schema/Schema.h"

#include <algorithm>
#include <span>

namespace scalewright {
namespace {

CollectiveCase collectiveCaseIn(RowReader& row) {
    CollectiveCase run{row.line(), std::string(row.cell("id")), std::string(row.cell("source")),
                       systemIn(row, row.count("nodes", maxGpus))};
    run.collective = static_cast<Collective>(
        row.choice(collectiveKeyColumn, std::span(collectiveNames).first(modelledCollectiveChoices().size())));
    const Count seats = run.system.nodes * run.system.gpusPerNode;
    run.ranks = row.count("ranks", maxGpus, seats);
    run.size = Bytes(row.number({.key = "size_bytes", .unit = Unit::Data, .max = 1e18}));
    if (!row.cell("time_us").empty()) {
        run.measured = microsecond * row.number({.key = "time_us", .min = 1e-6, .max = 1e15});
    }
    if (run.ranks > seats || run.ranks < std::max<Count>(2, run.system.nodes)) {
        row.refuse(fmt::format("ranks: {} cannot run a collective on {} of {}", countText(run.ranks),
                               counted(run.system.nodes, "node"), counted(run.system.gpusPerNode, "GPU")));
    }
    run.system.ranksPerNode = divideRoundingUp(run.ranks, run.system.nodes);
    return run;
}

} // namespace

Result<std::vector<CollectiveCase>> readCollectiveCases(const TextTable& table) {
    return readRows(table, collectiveCaseIn);
}

} // namespace scalewright
