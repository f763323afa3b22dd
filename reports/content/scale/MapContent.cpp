#include "reports/content/scale/MapContent.h"

#include "models/core/Text.h"
#include "reports/content/scale/LadderCurve.h"
#include "reports/wording/BottleneckWording.h"
#include "reports/wording/OptionWording.h"

#include <cmath>

namespace scalewright {
namespace {

/// Pale enough for a label to be read on it.
constexpr double regionStrength = 0.5;

Ink inkOfBottleneck(Constraint bottleneck) {
    // In the order of Constraint.
    constexpr std::array inks{Ink::Compute, Ink::Serial,  Ink::Latency,  Ink::Fourth, Ink::Bandwidth, Ink::Third,
                              Ink::Bubble,  Ink::Storage, Ink::Variance, Ink::Second, Ink::Muted};
    return inks.at(static_cast<std::size_t>(bottleneck));
}

std::string mapValueText(const MapAxis& axis, double value) {
    const bool isWrittenInFull = axis.parameter->kind == ValueKind::WholeNumber && value < 1e7;
    const bool isFactor = axis.path.find(".what_if.") != std::string::npos;
    return isWrittenInFull ? countText(std::llround(value)) : (isFactor ? "×" : "") + roundedText(value, axis.unit());
}

std::string mapTitleOf(const MapAxis& axis) {
    return axis.label == "Ranks" ? "GPUs" : axis.label;
}

std::string mapSettingText(const MapAxis& axis, std::size_t index) {
    const double value = axis.values[index];
    return axis.label == "Ranks" ? counted(std::llround(value), "GPU")
                                 : fmt::format("{} {}", axis.parameter->label, mapValueText(axis, value));
}

/// Links are sold at doublings of a speed, so any other speed is named by the two that it lies between.
std::string boundarySettingText(const MapAxis& axis, std::size_t index) {
    const double doublings = std::log2(axis.values[index] / axis.own);
    if (axis.parameter->unit != Unit::LinkSpeed || std::abs(doublings - std::round(doublings)) < 1e-6) {
        return mapSettingText(axis, index);
    }
    const double slower = axis.own * std::exp2(std::floor(doublings));
    return fmt::format("some {} between {} and {}", uncapitalised(axis.parameter->label), mapValueText(axis, slower),
                       mapValueText(axis, 2 * slower));
}

HeatAxis heatAxisOf(const MapAxis& axis) {
    HeatAxis drawn{mapTitleOf(axis), axis.values};
    std::ranges::transform(axis.values, std::back_inserter(drawn.labels),
                           [&](double value) { return mapValueText(axis, value); });
    return drawn;
}

std::string mapFigureText(const Metric& metric, double value, Formatter format) {
    return metric.isCount ? countText(std::llround(value)) : format.rounded(value, metric.unit);
}

/// Gives each cell its colour, and says what the colours mean.
class MapColouring {
public:
    MapColouring(const Design& design, const BoundaryMap& map)
        : m_design(design), m_map(map), m_metric(map.request.metric()) {
        for (const MapCell& cell : map.cells) {
            m_least = std::min(m_least, cell.figure.value_or(m_least));
            m_most = std::max(m_most, cell.figure.value_or(m_most));
        }
    }

    HeatCell of(const MapCell& cell) const {
        HeatCell drawn{.isHatched = !cell.runs()};
        if (cell.scaling) {
            drawn.height = cell.scaling->efficiency - cell.scaling->efficiencyTarget;
        }
        if (m_map.request.colour == byWinner) {
            const Option* winner = findById(m_design.options, cell.winner);
            drawn.ink = winner ? optionInk(static_cast<std::size_t>(winner - m_design.options.data())) : Ink::Rule;
            drawn.region = winner ? labelOf(*winner) : "No option passes";
            drawn.strength = regionStrength;
        } else if (cell.figure) {
            drawn.ink = Ink::Compute;
            drawn.strength = strengthAt(shareOfSpan(*cell.figure));
        } else if (cell.scaling && m_metric == nullptr) {
            drawn.ink = inkOfBottleneck(cell.scaling->bottleneck);
            drawn.region = textOf(cell.scaling->bottleneck).title;
            drawn.strength = regionStrength;
        }
        return drawn;
    }

    std::vector<LegendEntry> legendOf(const std::vector<HeatCell>& cells) const {
        std::vector<LegendEntry> legend;
        constexpr int samples = 5;
        for (int sample = 0; m_least <= m_most && sample < (m_least < m_most ? samples : 1); ++sample) {
            const double share = real(sample) / (samples - 1);
            const double value =
                isByRatio() ? m_least * std::pow(m_most / m_least, share) : std::lerp(m_least, m_most, share);
            legend.push_back(
                {mapFigureText(*m_metric, value, Formatter(m_design)), Mark::Fill, Ink::Compute, strengthAt(share)});
        }
        for (const HeatCell& cell : cells) {
            if (!cell.region.empty() && std::ranges::count(legend, cell.region, &LegendEntry::label) == 0) {
                legend.push_back({cell.region, Mark::Fill, cell.ink, cell.strength});
            }
        }
        return legend;
    }

    std::string spanFinding() const {
        if (m_least > m_most) {
            return fmt::format("{} is not known anywhere on this map", m_metric->label);
        }
        const std::string least = mapFigureText(*m_metric, m_least, Formatter(m_design));
        const std::string most = mapFigureText(*m_metric, m_most, Formatter(m_design));
        return least == most ? fmt::format("{} is {} all over this map", m_metric->label, least)
                             : fmt::format("{} runs from {} to {}", m_metric->label, least, most);
    }

private:
    static double strengthAt(double share) { return 0.08 + 0.82 * share; }
    bool isByRatio() const { return m_least > 0 && m_metric->unit != Unit::Share; }

    double shareOfSpan(double value) const {
        if (m_most <= m_least) {
            return 0;
        }
        return isByRatio() ? std::log(value / m_least) / std::log(m_most / m_least)
                           : (value - m_least) / (m_most - m_least);
    }

    const Design& m_design;
    const BoundaryMap& m_map;
    const Metric* m_metric;
    double m_least = std::numeric_limits<double>::infinity();
    double m_most = -std::numeric_limits<double>::infinity();
};

/// The nearest other region that one input alone leads to from the design.
std::string boundaryFinding(const BoundaryMap& map, const std::vector<HeatCell>& cells) {
    const bool isOfWinner = map.request.colour == byWinner;
    const std::optional<HeatIndex> own = ownCellOf(map);
    const auto regionAt = [&](std::size_t column, std::size_t row) {
        return cells[row * map.columns() + column].region;
    };
    if (!own || regionAt(own->column, own->row).empty()) {
        return isOfWinner ? "Which option wins" : "What limits the job";
    }
    const std::string here = regionAt(own->column, own->row);
    const auto clauseFor = [&](std::size_t column, std::size_t row) {
        const std::string region = regionAt(column, row);
        if (!isOfWinner) {
            const bool isReplanned = map.at(column, row).scaling->plan != map.at(own->column, own->row).scaling->plan;
            return fmt::format("{}it is {}", isReplanned ? "with another plan, " : "", uncapitalised(region));
        }
        return map.at(column, row).winner.empty() ? uncapitalised(region) : quotedName(region) + " wins";
    };
    std::string next;
    double nearest = std::numeric_limits<double>::infinity();
    const auto consider = [&](const MapAxis& axis, std::size_t index, std::size_t column, std::size_t row) {
        const double distance = std::abs(std::log(axis.values[index] / axis.own));
        if (const std::string region = regionAt(column, row); !region.empty() && region != here && distance < nearest) {
            nearest = distance;
            next = fmt::format("At {}, {}", boundarySettingText(axis, index), clauseFor(column, row));
        }
    };
    for (std::size_t column = 0; column < map.columns(); ++column) {
        consider(map.request.x, column, column, own->row);
    }
    for (std::size_t row = 0; row < map.rows(); ++row) {
        consider(map.request.y, row, own->column, row);
    }
    const std::string now = isOfWinner ? capitalised(clauseFor(own->column, own->row)) : here + " is the bottleneck";
    return next.empty() ? now + ", however far one input moves" : fmt::format("{} now. {}", now, next);
}

} // namespace

std::optional<HeatIndex> ownCellOf(const BoundaryMap& map) {
    const auto indexIn = [](const MapAxis& axis) {
        return static_cast<std::size_t>(std::ranges::find(axis.values, axis.own) - axis.values.begin());
    };
    const HeatIndex own{indexIn(map.request.x), indexIn(map.request.y)};
    return own.column < map.columns() && own.row < map.rows() ? std::optional(own) : std::nullopt;
}

HeatMap mapPicture(const Design& design, const BoundaryMap& map) {
    const MapRequest& request = map.request;
    const MapColouring colouring(design, map);
    HeatMap picture{.x = heatAxisOf(request.x), .y = heatAxisOf(request.y), .own = {request.x.own, request.y.own}};
    picture.cells.reserve(map.cells.size());
    for (std::size_t index = 0; index < map.cells.size(); ++index) {
        picture.cells.push_back(colouring.of(map.at(index % map.columns(), index / map.columns())));
    }
    picture.title = request.metric() ? colouring.spanFinding() : boundaryFinding(map, picture.cells);
    if (design.options.size() > 1 && request.colour != byWinner) {
        picture.title =
            fmt::format("{}: {}", quotedName(labelOf(*findById(design.options, request.optionId))), picture.title);
    }
    if (map.stride > 1) {
        picture.title = "Sharpening the map…";
    }
    picture.legend = colouring.legendOf(picture.cells);
    const auto hasCell = [&](const auto& condition) { return std::ranges::any_of(picture.cells, condition); };
    if (hasCell([](const HeatCell& cell) { return cell.height >= 0.0; }) &&
        hasCell([](const HeatCell& cell) { return cell.height && *cell.height < 0; })) {
        picture.legend.push_back({percentText(design.limits.efficiencyTarget) + " efficient", Mark::Line, Ink::Text});
    }
    if (hasCell(&HeatCell::isHatched)) {
        const std::string who = request.colour == byWinner
                                    ? quotedName(labelOf(*findById(design.options, request.optionId))) + " cannot"
                                    : "Cannot";
        picture.legend.push_back({who + " run", Mark::Hatch, Ink::Muted});
    }
    picture.legend.push_back({"As designed", Mark::Rings, Ink::Text});
    return picture;
}

std::string cellText(const Design& design, const BoundaryMap& map, HeatIndex cell) {
    const MapRequest& request = map.request;
    std::string words =
        fmt::format("{}, {}:", mapSettingText(request.x, cell.column), mapSettingText(request.y, cell.row));
    if (cell.column % map.stride != 0 || cell.row % map.stride != 0) {
        return words + " not calculated yet.";
    }
    const MapCell& found = map.at(cell.column, cell.row);
    if (request.colour == byWinner) {
        const Option* winner = findById(design.options, found.winner);
        words += winner ? fmt::format(" {} wins.", quotedName(labelOf(*winner))) : " No option passes.";
    } else if (found.figure) {
        words += fmt::format(" {} {}.", request.metric()->label,
                             mapFigureText(*request.metric(), *found.figure, Formatter(design)));
    }
    if (const auto& scaling = found.scaling) {
        words += fmt::format(" {} is the bottleneck. A step takes {}, at {} efficiency.",
                             textOf(scaling->bottleneck).title, text(scaling->step), percentText(scaling->efficiency));
    }
    return found.runs() ? words : fmt::format("{} It cannot run. {}", words, found.whyNot);
}

std::string mapNote(const Design& design, const BoundaryMap& map) {
    return fmt::format(
        "Each cell is the option “{}” with these two inputs changed, and the same work. Both axes are logarithmic.",
        labelOf(*findById(design.options, map.request.optionId)));
}

Table mapTable(const Design& design, const BoundaryMap& map) {
    const MapRequest& request = map.request;
    const Metric* metric = request.metric();
    Table table{{{mapTitleOf(request.x), true}, {mapTitleOf(request.y), true}}};
    const bool hasSteps = serviceOf(design, *findById(design.options, request.optionId)) == nullptr;
    if (hasSteps) {
        table.columns.insert(table.columns.end(), {{"Step", true}, {"Efficiency", true}, {"Bottleneck"}});
    }
    if (request.colour != byBottleneck) {
        table.columns.push_back({metric ? std::string(metric->label) : "Winner", metric != nullptr});
    }
    for (std::size_t index = 0; index < map.cells.size(); ++index) {
        const MapCell& cell = map.cells[index];
        std::vector<ListedCell> cells{mapValueText(request.x, request.x.values[index % map.columns()]),
                                      mapValueText(request.y, request.y.values[index / map.columns()])};
        if (cell.scaling) {
            cells.insert(cells.end(), {quantityCell(cell.scaling->step), shareCell(cell.scaling->efficiency),
                                       textOf(cell.scaling->bottleneck).title});
        } else if (hasSteps) {
            cells.insert(cells.end(), {noFigure, noFigure, "Cannot run"});
        }
        if (const Option* winner = findById(design.options, cell.winner); request.colour != byBottleneck) {
            const std::string ifNoFigure = winner ? labelOf(*winner) : noFigure;
            cells.emplace_back(cell.figure ? mapFigureText(*metric, *cell.figure, Formatter(design)) : ifNoFigure);
        }
        table.add(cells);
    }
    return table;
}

} // namespace scalewright
