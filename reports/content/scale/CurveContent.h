#pragma once

#include "models/decision/Assessment.h"
#include "reports/content/Table.h"
#include "reports/drawing/Plot.h"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace scalewright {

/// The usual name of the algorithm that the model and the JSON call `algorithm`.
std::string algorithmText(std::string_view algorithm);

/// Bus bandwidth against message size, with nothing on it yet.
Plot emptySCurve();

/// The readout at a size. One is added if the plot has none within a few percent of that size.
Readout& readoutAt(Plot& plot, Bytes size);

/// Adds the curve's 80% range, and the algorithm that wins at each size, to a plot.
void addRangeAndWinners(Plot& plot, const SCurve& curve, Ink ink);

struct NamedCurve {
    std::string name;
    const SCurve* curve = nullptr;
};

/// The curves to overlay: those of `focus` at each size, or one for each option, with that of `focus` first. They point
/// into the assessment.
std::vector<NamedCurve> overlaidCurves(const Assessment& assessment, const OptionAssessment& focus, Overlay overlay);

// These three require at least one curve.
Plot overlayPlot(std::span<const NamedCurve> curves);
Table winnerTable(std::span<const NamedCurve> curves);
std::string overlayNote(std::span<const NamedCurve> curves, const Profile& profile);

} // namespace scalewright
