#include "reports/content/decision/SideBySide.h"

#include "models/core/QuantityText.h"
#include "models/schema/ValueText.h"
#include "reports/wording/MetricWording.h"
#include "reports/wording/OptionWording.h"

namespace scalewright {

SideBySide::SideBySide(const Assessment& assessment) : m_assessment(assessment), m_table{{{""}}, {}, true} {
    for (const OptionAssessment& option : assessment.options) {
        m_table.columns.push_back({option.name, true});
    }
}

void SideBySide::add(const std::string& label, std::optional<FigureTopic> topic,
                     const std::function<Cell(const OptionAssessment&)>& cellOf) {
    Row row{{{label}}};
    bool hasAny = false;
    for (const OptionAssessment& option : m_assessment.options) {
        Cell& cell = row.cells.emplace_back(cellOf(option));
        if (cell.text.empty() || cell.text == noFigure) {
            cell = {noFigure};
            continue;
        }
        hasAny = true;
        if (topic) {
            cell.opens = {option.id, *topic};
        }
    }
    if (hasAny) {
        m_table.rows.push_back(std::move(row));
    }
}

void SideBySide::addMetric(const Metric& metric, Formatter format) {
    add(std::string(metric.label), metric.topic, [&](const OptionAssessment& option) {
        const std::optional<Headline> headline = headlineOf(metric, option, format);
        return headline ? numberCell(metric.read(option)->value, format.unit(metric.unit), headline->text) : Cell();
    });
}

void SideBySide::addMetrics(MetricGroup group, Formatter format) {
    for (const Metric& metric : allMetrics()) {
        if (metric.group == group) {
            addMetric(metric, format);
        }
    }
}

std::string leastFinding(const BarChart& chart, std::string_view superlative, std::string_view noun) {
    const auto endOf = [](const BarRow& row) { return row.segments.empty() ? 0 : row.segments.back().to; };
    const auto fails = [](const BarRow& row) { return row.figureInk == Ink::Error; };
    const auto failing = std::ranges::count_if(chart.rows, fails);
    const bool leavesOut = failing > 0 && failing < std::ssize(chart.rows);
    const BarRow* least = nullptr;
    for (const BarRow& row : chart.rows) {
        if (row.figure != noFigure && (!leavesOut || !fails(row)) && (least == nullptr || endOf(row) < endOf(*least))) {
            least = &row;
        }
    }
    if (!least) {
        return std::string(noun);
    }
    if (const auto tied = std::ranges::count(chart.rows, least->figure, &BarRow::figure); tied > 1) {
        return fmt::format("{}: {} options tie for the lowest, {}", noun, tied, least->figure);
    }
    return chart.rows.size() == 1
               ? fmt::format("{}: {}", noun, least->figure)
               : fmt::format("{}{} {}", leavesOut ? "Within the limits, " : "", quotedName(least->label), superlative);
}

void markIfFailing(BarChart& chart, const OptionAssessment& option) {
    if (option.isSound() && !option.passes()) {
        chart.rows.back().figure += " (fails)";
        chart.rows.back().figureInk = Ink::Error;
    }
}

void stack(BarChart& chart, double amount, const LegendEntry& look) {
    if (amount <= 0) {
        return;
    }
    std::vector<BarSegment>& segments = chart.rows.back().segments;
    const double from = segments.empty() ? 0 : segments.back().to;
    segments.push_back({from, from + amount, look.ink, look.mark});
    if (std::ranges::count(chart.legend, look.label, &LegendEntry::label) == 0) {
        chart.legend.push_back(look);
    }
}

std::string finishText(const Design& design, Seconds afterOrder) {
    const auto start = parseDate(design.startDate);
    return start && afterOrder < 100 * year ? dateText(*start + std::chrono::days(static_cast<int>(afterOrder / day)))
                                            : "in " + text(afterOrder);
}

} // namespace scalewright
