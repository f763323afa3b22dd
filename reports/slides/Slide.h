#pragma once

#include "reports/content/memo/Tile.h"
#include "reports/drawing/BarChart.h"
#include "reports/drawing/HeatMap.h"
#include "reports/drawing/Plot.h"

#include <variant>

// A slide as plain data.

namespace scalewright {

struct LaneBar {
    double from = 0;
    double to = 0;
    Ink ink = Ink::First;
    /// Fill, Outline, Diamonds for a moment, or Dashes for the bar as it was before a question.
    Mark mark = Mark::Fill;
    /// Written on the bar if it has room.
    std::string label;
};

struct Lane {
    /// Pairs it with the same lane before a question.
    std::string id;
    std::string label;
    std::string detail;
    std::vector<LaneBar> bars;
    /// These two stand at the right.
    std::string figure;
    std::string note;
    Ink noteInk = Ink::Muted;
    bool isStressed = false;
};

/// A few thick bars along one axis, each with its figure: a comparison, a schedule or a tornado.
struct Lanes {
    double from = 0;
    double to = 1;
    std::vector<Lane> lanes;
    std::vector<LegendEntry> legend;
    std::vector<Marker> ticks;
    /// A dashed line across all the lanes.
    std::optional<Marker> line;
};

/// The rows of a bar chart, stood upright.
struct StackedColumns {
    BarChart chart;
};

struct SlideStep {
    std::string heading;
    std::string text;
};

/// Rows of text, each under its heading.
struct SlideSteps {
    std::vector<SlideStep> steps;
    bool isInOrder = true;
};

/// The first slide, whose statement is the project's name.
struct SlideCover {
    std::string subtitle;
    std::string byline;
    /// As MemoSettings keeps it.
    std::string logo;
};

struct Slide {
    /// The small heading above the statement, such as "The money".
    std::string topic;
    /// The finding, as one sentence.
    std::string statement;
    /// Says what the picture shows.
    std::string caption;
    std::variant<SlideSteps, SlideCover, Lanes, StackedColumns, Plot, HeatMap> picture;
    std::vector<Tile> figures;
    /// A sentence or two under the picture.
    std::vector<std::string> notes;
    std::string footer;
};

} // namespace scalewright
