#pragma once

#include "models/decision/Assessment.h"
#include "reports/content/Table.h"
#include "reports/drawing/Plot.h"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace scalewright {

/// Bus bandwidth against message size, with nothing on it yet.
Plot emptySCurve();

/// The readout at a size, made if there is none within a few percent of it.
Readout& readoutAt(Plot& plot, Bytes size);

/// Adds the curve's 80% range, and the algorithm that wins at each size, to a plot.
void addRangeAndWinners(Plot& plot, const SCurve& curve, Ink ink);

struct NamedCurve {
    std::string name;
    const SCurve* curve = nullptr;
};

/// The curves that the design's choice overlays, the one in focus first: that of the option `focus`. They point into
/// the assessment.
std::vector<NamedCurve> overlaidCurves(const Assessment& assessment, const OptionAssessment& focus, Overlay overlay);

/// There is at least one curve.
Plot overlayPlot(std::span<const NamedCurve> curves);
Table winnerTable(std::span<const NamedCurve> curves);
std::string overlayNote(std::span<const NamedCurve> curves);

} // namespace scalewright
