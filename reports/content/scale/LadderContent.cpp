#include "reports/content/scale/LadderContent.h"

#include "models/core/QuantityText.h"
#include "models/core/Text.h"
#include "models/workload/training/PlanRules.h"
#include "reports/content/scale/LadderText.h"
#include "reports/wording/BottleneckWording.h"

#include <algorithm>
#include <functional>
#include <ranges>

namespace scalewright {
namespace {

struct RungColumn {
    std::string heading;
    std::function<Cell(const Rung&)> cellOf;
};

using RungColumns = std::vector<RungColumn>;

RungColumns speedColumns(const Ladder& ladder) {
    RungColumns columns;
    if (std::ranges::any_of(ladder.rungs,
                            [&](const Rung& rung) { return rung.step.batch != ladder.target.step.batch; })) {
        columns.push_back({"Batch", [](const Rung& rung) { return countCell(rung.step.batch); }});
    }
    columns.push_back({"Step", [](const Rung& rung) { return quantityCell(rung.step.total()); }});
    if (hasRange(ladder)) {
        columns.push_back({"80% range", [](const Rung& rung) { return Cell{stepRangeText(rung)}; }});
    }
    columns.push_back({"Efficiency", [](const Rung& rung) { return shareCell(rung.efficiency); }});
    return columns;
}

RungColumns termColumns(const Ladder& ladder) {
    RungColumns columns;
    for (const Term term : termsPresent(ladder)) {
        columns.push_back(
            {capitalised(nameOf(term)), [term](const Rung& rung) { return quantityCell(rung.step.terms[term]); }});
    }
    return columns;
}

RungColumns runColumns() {
    return {{"Goodput", [](const Rung& rung) { return shareCell(rung.run.goodput); }},
            {"Interruptions",
             [](const Rung& rung) {
                 return numberCell(rung.run.interruptions, Unit::None, interruptionsText(rung.run.interruptions));
             }},
            {"Bottleneck", [](const Rung& rung) { return Cell{std::string(textOf(rung.bottleneck).title)}; }},
            {"Cluster", [](const Rung& rung) { return Cell{rung.isGrown ? "enlarged" : "as designed"}; }}};
}

/// The first column is the number of GPUs, and the groups of columns follow it.
Table tableOfRungs(const Ladder& ladder, const std::vector<RungColumns>& groups) {
    Table table{{{"GPUs", true}}};
    for (const Rung& rung : ladder.rungs) {
        table.add({countCell(rung.ranks)}).isStressed = rung.ranks == ladder.target.ranks;
    }
    for (const RungColumn& column : std::views::join(groups)) {
        table.columns.push_back({column.heading, true});
        for (std::size_t row = 0; row < ladder.rungs.size(); ++row) {
            table.rows[row].cells.push_back(column.cellOf(ladder.rungs[row]));
        }
    }
    return table;
}

} // namespace

std::string kneeText(const Ladder& ladder) {
    return ladder.knee ? countText(ladder.knee->ranks) + (ladder.kneeIsLowerBound ? " or more" : "") : "none";
}

Table ladderTable(const Ladder& ladder) {
    return tableOfRungs(ladder, {speedColumns(ladder), termColumns(ladder), runColumns()});
}

std::array<Table, 2> narrowLadderTables(const Ladder& ladder) {
    return {tableOfRungs(ladder, {speedColumns(ladder), runColumns()}), tableOfRungs(ladder, {termColumns(ladder)})};
}

Table rungPlanTable(const Ladder& ladder) {
    Table table{{{"GPUs", true},
                 {"Plan"},
                 {"Batch", true},
                 {"Memory", true},
                 {"Tokens/s per GPU", true},
                 {"Run, 80% range", true}}};
    for (const Rung& rung : ladder.rungs) {
        if (rung.tokens > 0) {
            table
                .add({countCell(rung.ranks), planText(rung.plan, rung.ranks), countCell(rung.step.batch),
                      quantityCell(rung.step.memory), numberCell(rung.tokensPerGpuSecond(), Unit::None),
                      rung.steps > 0 ? Cell{betweenText(rung.shortestRun(), rung.longestRun())}
                                     : quantityCell(rung.run.wallTime)})
                .isStressed = rung.ranks == ladder.target.ranks;
        }
    }
    return table;
}

Table regimeTable(const Ladder& ladder) {
    Table table{{{"GPUs"}, {"Bottleneck"}, {"Confirm it with"}}};
    for (const Regime& regime : ladder.regimes()) {
        const ConstraintText& about = textOf(regime.bottleneck);
        const Cell gpus = regime.toRanks > regime.fromRanks
                              ? Cell{fmt::format("{} to {}", countText(regime.fromRanks), countText(regime.toRanks))}
                              : countCell(regime.fromRanks);
        table.add({gpus, about.title, about.confirmation}).isStressed =
            regime.fromRanks <= ladder.target.ranks && ladder.target.ranks <= regime.toRanks;
    }
    return table;
}

} // namespace scalewright
