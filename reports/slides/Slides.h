#pragma once

#include "models/project/Evaluator.h"
#include "reports/content/decision/OptionContent.h"
#include "reports/drawing/Diagram.h"
#include "reports/drawing/Plot.h"

#include <variant>

namespace scalewright {

struct Slide {
    /// Its place in the story.
    std::string topic;
    /// It may be empty, if the figure's title says it.
    std::string statement;
    std::vector<Headline> figures;
    std::variant<std::monostate, Table, Plot, BarChart, Diagram> figure;
    std::vector<std::string> notes;
    std::string footer;
};

/// The story, about the featured option: decision, topology, ladder, money, risk. With a baseline, its figures stand
/// beside these as ghosts, where they differ. Both assessments have their risk.
std::vector<Slide> slidesOf(const Evaluation& evaluation, const Evaluation* baseline = nullptr);

} // namespace scalewright
