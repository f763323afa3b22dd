#pragma once

#include "models/decision/Assessment.h"
#include "models/design/Design.h"
#include "reports/content/Passage.h"
#include "reports/drawing/BarChart.h"
#include "reports/drawing/Diagram.h"
#include "reports/drawing/Plot.h"
#include "reports/memo/Blocks.h"
#include "reports/wording/Formatter.h"

namespace scalewright {

/// What a section of the memo is about: the design, and the option that the memo features.
struct MemoSubject {
    const Design& design;
    const Assessment& assessment;
    const Option& option;
    const OptionAssessment& assessed;

    Formatter format() const { return Formatter(design); }
};

void addPlot(BlockList& memo, const Plot& plot, double height = 270);
void addBars(BlockList& memo, const BarChart& chart);
void addDiagram(BlockList& memo, const Diagram& diagram, double tallest = 380);
void addPassages(BlockList& memo, const Passages& passages);

} // namespace scalewright
