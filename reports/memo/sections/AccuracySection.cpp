#include "reports/memo/sections/AccuracySection.h"

#include "models/core/Ids.h"
#include "models/project/BuiltInRuns.h"
#include "reports/content/evidence/AccuracyContent.h"

#include <algorithm>

namespace scalewright {
namespace {

constexpr double scatterHeight = 290;
constexpr double scatterShare = 0.56;
constexpr double columnGap = 3 * gap;

/// Adds the columns side by side, as one block that is never split.
void addAbreast(BlockList& memo, const std::vector<BlockList>& columns) {
    double tallest = 0;
    for (const BlockList& column : columns) {
        double height = -column.blocks().front().spaceBefore;
        for (const Block& block : column.blocks()) {
            height += block.spaceBefore + block.height;
        }
        tallest = std::max(tallest, height);
    }
    memo.figure(tallest, [columns](const Pen& pen, const QRectF& area) {
        double left = area.left();
        for (const BlockList& column : columns) {
            double top = area.top() - column.blocks().front().spaceBefore;
            for (const Block& block : column.blocks()) {
                block.paint(pen, {left, top + block.spaceBefore, column.width(), block.height});
                top += block.spaceBefore + block.height;
            }
            left += column.width() + columnGap;
        }
    });
}

void addScatter(BlockList& page, std::span<const HeldOutRun> runs) {
    BlockList left(scatterShare * page.width());
    left.figure(scatterHeight,
                [plot = accuracyPlot(runs)](const Pen& pen, const QRectF& area) { paintPlot(pen, area, plot); });
    BlockList right(page.width() - left.width() - columnGap);
    right.table(missTable(runs));
    addAbreast(page, {left, right});
    page.caption(accuracyNote(runs));
}

/// Pools the sources that have only a few runs under one name, so that the table fits its page.
std::vector<HeldOutRun> withSmallSourcesPooled(std::span<const HeldOutRun> runs) {
    constexpr std::ptrdiff_t fewestListed = 6;
    std::vector<HeldOutRun> pooled(runs.begin(), runs.end());
    for (HeldOutRun& run : pooled) {
        if (std::ranges::count(runs, run.organisation, &HeldOutRun::organisation) < fewestListed) {
            run.organisation = fmt::format("Those of under {} runs", fewestListed);
        }
    }
    return pooled;
}

/// Puts the second half of the rows beside the first.
Table foldedInTwo(const Table& table) {
    Table folded{table.columns};
    folded.columns.insert(folded.columns.end(), table.columns.begin(), table.columns.end());
    const std::size_t half = (table.rows.size() + 1) / 2;
    for (std::size_t index = 0; index < half; ++index) {
        std::vector<Cell>& cells = folded.rows.emplace_back(table.rows[index]).cells;
        if (half + index < table.rows.size()) {
            cells.insert(cells.end(), table.rows[half + index].cells.begin(), table.rows[half + index].cells.end());
        }
        cells.resize(folded.columns.size());
    }
    return folded;
}

} // namespace

void accuracySection(BlockList& memo, const MemoSubject& subject) {
    const std::vector<HeldOutRun>& runs = builtInHeldOutRuns();
    const auto trains = [&](const Option& option) { return transformerOf(subject.design, option) != nullptr; };
    if (runs.empty() || std::ranges::none_of(subject.design.options, trains)) {
        return;
    }
    memo.heading("How well the model predicts published runs");
    if (const std::string score = precedentNote(runs, subject.design, subject.assessed); !score.empty()) {
        memo.paragraph(score);
    }
    addScatter(memo, runs);
    memo.table(stackScoreTable(runs));
    memo.table(foldedInTwo(organisationScoreTable(withSmallSourcesPooled(runs))));
}

} // namespace scalewright
