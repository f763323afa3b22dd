#include "reports/content/scale/LadderChart.h"

#include "models/core/Text.h"
#include "models/cost/Purchases.h"
#include "reports/content/scale/LadderCurve.h"
#include "reports/content/scale/LadderText.h"
#include "reports/content/scale/ScalingContent.h"
#include "reports/wording/BottleneckWording.h"
#include "reports/wording/Formatter.h"
#include "reports/wording/OptionWording.h"
#include "reports/wording/RemedyWording.h"

#include <fmt/ranges.h>

#include <cmath>
#include <ranges>
#include <set>

namespace scalewright {
namespace {

/// The widest differences between two plans, as the second has them. Empty if they differ only in details that follow
/// from the size.
std::string planChangeText(const ParallelPlan& from, const ParallelPlan& to) {
    constexpr std::array recomputes{"no recompute", "selective recompute", "full recompute"};
    constexpr std::size_t mostNamed = 3;
    std::vector<std::string> changes;
    const auto add = [&](bool hasChanged, std::string words) {
        if (hasChanged && changes.size() < mostNamed) {
            changes.push_back(std::move(words));
        }
    };
    add(from.tensor != to.tensor, fmt::format("TP {}", to.tensor));
    add(from.pipeline != to.pipeline, fmt::format("PP {}", to.pipeline));
    add(from.context != to.context, fmt::format("CP {}", to.context));
    add(from.expert != to.expert, fmt::format("EP {}", to.expert));
    add(changes.empty() && from.recompute != to.recompute, recomputes.at(static_cast<std::size_t>(to.recompute)));
    add(changes.empty() && from.zero != to.zero, fmt::format("ZeRO-{}", static_cast<int>(to.zero)));
    add(changes.empty() && from.microBatch != to.microBatch, fmt::format("micro-batch {}", to.microBatch));
    add(changes.empty() && from.interleave != to.interleave, fmt::format("interleave {}", to.interleave));
    return fmt::format("{}", fmt::join(changes, " · "));
}

class LadderPlotter {
public:
    LadderPlotter(const Design& design, const Assessment& assessment, const OptionAssessment& inView,
                  LadderFigure figure, LadderAxis against)
        : m_design(design), m_assessment(assessment), m_format(design), m_ladder(*inView.work.ladder()),
          m_view{figure, against,
                 std::ranges::all_of(assessment.options,
                                     [](const OptionAssessment& option) {
                                         return option.work.ladder() == nullptr ||
                                                option.work.ladder()->target.tokens > 0;
                                     })},
          m_own(curveOf(inView, m_view)) {
        for (const OptionAssessment& option : assessment.options) {
            if (LadderCurve curve = &option == &inView ? LadderCurve() : curveOf(option, m_view);
                !curve.points.empty() && m_curves.size() + 1 < optionInkCount) {
                m_curves.push_back(std::move(curve));
            }
        }
        // It comes last, to lie on top.
        if (!m_own.points.empty()) {
            m_curves.push_back(m_own);
        }
    }

    std::optional<Plot> run(const OptionAssessment* ghost) && {
        if (m_curves.empty()) {
            return std::nullopt;
        }
        m_plot.title = title();
        addRange();
        if (std::vector<QPointF> before = ghost ? curveOf(*ghost, m_view).line() : m_own.line();
            before != m_own.line()) {
            m_plot.series.push_back(
                {{before.empty() ? "" : "Before", Mark::Dashes, inkOfCurve(m_own)}, std::move(before)});
        }
        addLines();
        addPoints();
        setAxes();
        addLimits();
        annotateOwn();
        explainZigzags();
        return std::move(m_plot);
    }

private:
    bool shows(LadderFigure figure) const { return m_view.figure == figure; }
    Ink inkOfCurve(const LadderCurve& curve) const {
        return optionInk(static_cast<std::size_t>(curve.option - m_assessment.options.data()));
    }

    std::string figureText(double value) const {
        // In the order of LadderFigure.
        constexpr std::array units{Unit::Share, Unit::None, Unit::Time, Unit::Currency};
        return m_format.rounded(value, units.at(static_cast<std::size_t>(m_view.figure)));
    }

    std::string figureName() const {
        if (shows(LadderFigure::Throughput)) {
            const char* steps = m_own.option->work.swept() ? "Runs an hour" : "Steps an hour";
            return m_view.countsTokens ? "Tokens/s" : steps;
        }
        if (shows(LadderFigure::Time)) {
            return m_ladder.growth.grows() ? "Time to quality" : "Time to finish";
        }
        const char* cost = m_design.demand.empty() ? "Cost of a run" : "Cost of a run, with no other work";
        return shows(LadderFigure::Cost) ? cost : "Efficiency";
    }

    std::string efficiencyFinding() const {
        const std::string goal = percentText(m_ladder.efficiencyTarget);
        if (!m_ladder.knee) {
            return fmt::format("no size is {} efficient; the best is {}", goal,
                               percentText(std::ranges::max(m_ladder.rungs, {}, &Rung::efficiency).efficiency));
        }
        const Rung& target = m_ladder.target;
        const bool needsLuck = target.efficiency >= m_ladder.efficiencyTarget &&
                               target.efficiency * target.run.goodput < m_ladder.efficiencyTarget;
        const std::string cause = m_own.option->work.stepped() ? kneeCauseText(m_ladder) : "";
        return fmt::format("efficiency stays above {} {}{}{}", goal,
                           m_ladder.kneeIsLowerBound ? "to the largest size modelled"
                                                     : "up to " + counted(m_ladder.knee->ranks, "GPU"),
                           needsLuck ? " before failures" : "",
                           cause.empty() ? "" : ", and then falls because of " + cause);
    }

    std::string finding() const {
        if (m_own.points.empty()) {
            return m_view.against == LadderAxis::Capital ? "no capital is spent at any size"
                                                         : "no other size can be priced";
        }
        if (shows(LadderFigure::Efficiency)) {
            return efficiencyFinding();
        }
        // A size that is too slow is no saving.
        const auto heightOf = [](const CurvePoint& point) { return std::pair(point.isLate, point.at.y()); };
        const CurvePoint best = shows(LadderFigure::Throughput) ? std::ranges::max(m_own.points, {}, heightOf)
                                                                : std::ranges::min(m_own.points, {}, heightOf);
        const std::string where = counted(best.rung->ranks, "GPU");
        if (shows(LadderFigure::Throughput)) {
            const bool peaks = best.rung != m_own.points.back().rung;
            return fmt::format("throughput {} {}", peaks ? "peaks at" : "still rises at", where);
        }
        const bool leavesOutLate = !best.isLate && std::ranges::any_of(m_own.points, &CurvePoint::isLate);
        const char* verb = shows(LadderFigure::Time) ? "takes" : "costs";
        const CurvePoint* own = m_own.pointAt(m_ladder.target.ranks);
        if (own == nullptr || figureText(own->at.y()) == figureText(best.at.y())) {
            return fmt::format("a run {} at least {}{}", verb, figureText(best.at.y()),
                               leavesOutLate ? ", if it is in time" : "");
        }
        return fmt::format("a run {} {}, and would {} {} on {}{}", verb, figureText(own->at.y()),
                           shows(LadderFigure::Time) ? "take" : "cost", figureText(best.at.y()), where,
                           leavesOutLate ? ", still in time" : "");
    }

    std::string title() const {
        return m_design.options.size() > 1 ? fmt::format("{}: {}", quotedName(*m_own.option), finding())
                                           : capitalised(finding());
    }

    std::vector<QPointF> alongOwn(const std::function<double(const Rung&, double)>& height) const {
        std::vector<QPointF> points(m_own.points.size());
        std::ranges::transform(m_own.points, points.begin(), [&](const CurvePoint& point) {
            return QPointF(point.at.x(), height(*point.rung, point.at.y()));
        });
        return points;
    }

    /// A run of fixed time takes as long, and costs as much, at any speed.
    double atEndOfRange(const Rung& rung, double height, bool isSlow) const {
        if (shows(LadderFigure::Efficiency)) {
            return isSlow ? rung.leastEfficiency : rung.mostEfficiency;
        }
        const double factor = isSlow ? rung.range.high : rung.range.low;
        const double ofRun = rung.steps > 0 ? factor : 1;
        return shows(LadderFigure::Throughput) ? height / factor : height * ofRun;
    }

    void addRange() {
        if (hasRange(m_ladder) && !m_own.points.empty()) {
            m_plot.series.push_back(
                {{"80% range", Mark::Outline, inkOfCurve(m_own)},
                 alongOwn([&](const Rung& rung, double y) { return atEndOfRange(rung, y, false); }),
                 alongOwn([&](const Rung& rung, double y) { return atEndOfRange(rung, y, true); })});
        }
    }

    void addLines() {
        for (const LadderCurve& curve : m_curves) {
            Series& line =
                m_plot.series.emplace_back(Series{{curve.option->name, Mark::Line, inkOfCurve(curve)}, curve.line()});
            // It shows on both sides of the lines that lie on top of it.
            const auto above = std::ranges::count_if(
                m_curves, [&](const LadderCurve& other) { return &other > &curve && curve.isHiddenBy(other); });
            line.lineWidth += 2.5 * real(std::min<Count>(above, 3));
        }
        if (shows(LadderFigure::Efficiency) && m_own.option->work.stepped() != nullptr && !m_own.points.empty()) {
            m_plot.series.push_back({{"After failures", Mark::Dashes, Ink::Variance},
                                     alongOwn([](const Rung& rung, double y) { return y * rung.run.goodput; })});
        }
    }

    /// Each kind of point is named once in the legend.
    void addMarks(const char* name, Mark mark, Ink ink, std::vector<QPointF> points) {
        const bool isNamed =
            std::ranges::any_of(m_plot.series, [&](const Series& each) { return each.look.mark == mark; });
        if (!points.empty()) {
            m_plot.series.push_back({{isNamed ? "" : name, mark, ink}, std::move(points), {}, 7});
        }
    }

    void addPoints() {
        std::set<std::pair<Count, double>> tagged;
        for (const LadderCurve& curve : m_curves) {
            const Ladder& ladder = curve.ladder();
            if (const CurvePoint* own = curve.pointAt(ladder.target.ranks)) {
                addMarks("Planned size", Mark::Rings, inkOfCurve(curve), {own->at});
            }
            if (const CurvePoint* knee = ladder.kneeIsLowerBound ? nullptr : curve.pointAt(ladder.kneeRanks())) {
                addMarks("Knee", Mark::Diamonds, inkOfCurve(curve), {knee->at});
                // Knees of one size, and nearly in one place, share a tag.
                if (tagged.emplace(ladder.kneeRanks(), toDigits(knee->at.x(), 2)).second) {
                    m_plot.tags.push_back({knee->at, countText(ladder.kneeRanks())});
                }
            }
            addMarks("Measured", Mark::Dots, inkOfCurve(curve), curve.measured);
        }
    }

    void setAxes() {
        const bool isOfGpus = m_view.against == LadderAxis::Gpus;
        const TextUnit across = m_format.unit(m_view.against == LadderAxis::Power ? Unit::Power : Unit::Currency);
        const std::string name = m_view.against == LadderAxis::Power ? "Power" : "Capital";
        const std::string batch = batchText(m_design, *m_own.option);
        constexpr double infinity = std::numeric_limits<double>::infinity();
        m_plot.x = {(isOfGpus ? "GPUs" : name) + (batch.empty() ? "" : fmt::format(" ({})", batch)), infinity, 0,
                    [=](double x) { return isOfGpus ? binaryCountText(x) : roundedText(x, across); }};
        const TextUnit up = m_format.unit(shows(LadderFigure::Cost) ? Unit::Currency : Unit::None);
        m_plot.y = {figureName(), infinity, 0, [=](double y) { return roundedText(y, up); }};
        for (const Series& series : m_plot.series) {
            for (const QPointF& point :
                 std::views::join(std::array{std::span(series.points), std::span(series.lower)})) {
                widen(m_plot.x, point.x());
                widen(m_plot.y, point.y());
            }
        }
        if (shows(LadderFigure::Efficiency)) {
            // A small excess is clipped, since it would add a whole step to the axis.
            m_plot.y = {figureName(), 0, m_plot.y.max > 1.02 ? m_plot.y.max : 1, percentText};
            m_plot.scale = isOfGpus ? PlotScale::Doublings : PlotScale::DecadesAcross;
            return;
        }
        if (shows(LadderFigure::Time)) {
            m_plot.y.label = [](double y) { return text(Seconds(y)); };
            m_plot.y.ticks = {1, 10, minute.value, 10 * minute.value, hour.value, 6 * hour.value, day.value};
            for (const double days : {3.0, 10.0, 30.0, 100.0, 365.0, 3 * 365.0, 10 * 365.0, 30 * 365.0, 100 * 365.0}) {
                m_plot.y.ticks.push_back(days < 365 ? days * day.value : days / 365 * year.value);
            }
        }
        m_plot.y.min /= 1.2;
        m_plot.y.max *= 1.2;
        m_plot.scale = isOfGpus ? PlotScale::DoublingsByDecades : PlotScale::Decades;
    }

    static void widen(Axis& axis, double value) {
        axis.min = std::min(axis.min, value);
        axis.max = std::max(axis.max, value);
    }

    void addLevel(const std::string& name, double value) {
        if (value > 0) {
            m_plot.levels.push_back({{fmt::format("{} {}", name, figureText(value)), Mark::Dashes, Ink::Error}, value});
            widen(m_plot.y, value);
        }
    }

    void addLimits() {
        const Limits& limits = m_design.limits;
        if (shows(LadderFigure::Efficiency)) {
            addLevel("Target", m_ladder.efficiencyTarget);
        } else if (shows(LadderFigure::Cost)) {
            addLevel("Run budget", limits.runBudget.value);
        } else if (shows(LadderFigure::Time)) {
            const Seconds delivery = firstLeadTimeOf(*findById(m_design.options, m_own.option->id), m_design.economics);
            addLevel("From delivery to the deadline", (limits.deadline - delivery).value);
            addLevel("Window", limits.window.value * (1 - limits.reserve));
        }
        const bool isOfPower = m_view.against == LadderAxis::Power;
        if (const double limit = isOfPower ? limits.power.value : limits.budget.value;
            m_view.against != LadderAxis::Gpus && limit > 0) {
            m_plot.markers.push_back({limit, (isOfPower ? "Limit " : "Budget ") + m_plot.x.label(limit)});
            widen(m_plot.x, limit);
        }
    }

    Readout readoutAt(const CurvePoint& point) const {
        const Rung& rung = *point.rung;
        Readout readout{point.at.x(), {counted(rung.ranks, "GPU"), "Efficiency " + percentText(rung.efficiency)}};
        std::vector<std::string>& lines = readout.lines;
        if (m_view.against != LadderAxis::Gpus) {
            lines.front() += ", " + m_plot.x.label(point.at.x());
        }
        if (!shows(LadderFigure::Efficiency)) {
            lines.push_back(fmt::format("{} {}", figureName(), figureText(point.at.y())));
        }
        lines.push_back("Step " + text(rung.step.total()) +
                        (hasRange(m_ladder) ? fmt::format(" ({})", stepRangeText(rung)) : ""));
        lines.push_back(fmt::format("Goodput {}, interruptions {}", percentText(rung.run.goodput),
                                    interruptionsText(rung.run.interruptions)));
        lines.push_back(fmt::format("{} is the bottleneck", textOf(rung.bottleneck).title));
        if (rung.tokens > 0) {
            lines.push_back(fmt::format("{} · batch {}", planText(rung.plan, rung.ranks), countText(rung.step.batch)));
        }
        for (const LadderCurve& other : m_curves) {
            if (const CurvePoint* same = other.option == m_own.option ? nullptr : other.pointAt(rung.ranks)) {
                lines.push_back(fmt::format("{}: {}", other.option->name, figureText(same->at.y())));
            }
        }
        return readout;
    }

    /// Each bottleneck holds halfway to the next size at which another was found.
    void addBottlenecks() {
        const std::vector<CurvePoint>& points = m_own.points;
        for (std::size_t index = 0; index < points.size(); ++index) {
            const double here = points[index].at.x();
            const double end = index + 1 < points.size() ? std::sqrt(here * points[index + 1].at.x()) : here;
            if (index == 0 || points[index].rung->bottleneck != points[index - 1].rung->bottleneck) {
                m_plot.stretches.push_back({index == 0 ? here : m_plot.stretches.back().to, end,
                                            std::string(textOf(points[index].rung->bottleneck).title)});
            }
            m_plot.stretches.back().to = end;
        }
    }

    void tagChangeOfPlan(const CurvePoint* before, const CurvePoint& point) {
        if (std::string change = before ? planChangeText(before->rung->plan, point.rung->plan) : "";
            !change.empty() && std::ranges::none_of(m_plot.tags, [&](const PointTag& tag) {
                return tag.label == change && tag.point.x() == point.at.x();
            })) {
            m_plot.tags.push_back({point.at, std::move(change), true});
        }
    }

    /// The plans of the other options are named only where their efficiency dips and recovers.
    void explainZigzags() {
        for (const LadderCurve& curve : m_curves) {
            const std::vector<CurvePoint>& points = curve.points;
            for (std::size_t dip = 1; curve.option != m_own.option && dip + 1 < points.size(); ++dip) {
                if (points[dip].rung->efficiency <
                    std::min(points[dip - 1].rung->efficiency, points[dip + 1].rung->efficiency)) {
                    tagChangeOfPlan(&points[dip - 1], points[dip]);
                    tagChangeOfPlan(&points[dip], points[dip + 1]);
                }
            }
        }
    }

    void annotateOwn() {
        for (const CurvePoint* before = nullptr; const CurvePoint& point : m_own.points) {
            m_plot.readouts.push_back(readoutAt(point));
            tagChangeOfPlan(before, point);
            before = &point;
        }
        if (m_plot.markers.empty()) {
            addBottlenecks();
        }
        if (m_view.against != LadderAxis::Gpus) {
            return;
        }
        if (m_own.option->work.swept() != nullptr) {
            m_plot.shadeFrom = {real(m_ladder.measured.back().ranks), "Extrapolated"};
        } else if (m_ladder.rungs.back().isGrown) {
            m_plot.shadeFrom = {real(m_ladder.drawnRanks), "Larger than the design"};
        }
    }

    const Design& m_design;
    const Assessment& m_assessment;
    Formatter m_format;
    const Ladder& m_ladder;
    LadderView m_view;
    LadderCurve m_own;
    std::vector<LadderCurve> m_curves;
    Plot m_plot;
};

} // namespace

std::optional<Plot> ladderChart(const Design& design, const Assessment& assessment, const OptionAssessment& inView,
                                LadderFigure figure, LadderAxis against, const OptionAssessment* ghost) {
    if (figure == LadderFigure::StepSplit) {
        return stepSplitPlot(*inView.work.ladder());
    }
    return LadderPlotter(design, assessment, inView, figure, against).run(ghost);
}

} // namespace scalewright
