#include "views/shell/Strip.h"

#include "models/core/QuantityText.h"

#include <QMouseEvent>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <ranges>

namespace scalewright {
namespace {

constexpr TextStyle stripFigureStyle{TextSize::Figure, Ink::Text, QFont::DemiBold};

/// Two short lines that stand beside the figure.
std::array<std::string, 2> rangeLines(const Headline& headline) {
    if (headline.low.empty()) {
        const std::size_t space = headline.note.rfind(' ');
        return {headline.note.substr(0, space), space == std::string::npos ? "" : headline.note.substr(space + 1)};
    }
    return {"80%: " + headline.low, "to " + headline.high};
}

double neededWidthOf(const Headline& headline) {
    const auto [from, to] = rangeLines(headline);
    const double range = from.empty() ? 0 : gap + std::max(widthOf(from, captionStyle), widthOf(to, captionStyle));
    return std::max(widthOf(headline.label + " +99%", captionStyle) + gap / 2.0,
                    widthOf(headline.text, stripFigureStyle) + range + gap / 2.0) +
           gap;
}

/// Gives a figure the form that it has in the strip, where it stands under the option's name with little room.
void shorten(Headline& headline, const OptionAssessment& option, Timing timing) {
    constexpr std::string_view lowerBound = " or more";
    if (headline.text.ends_with(lowerBound)) {
        headline.text.replace(headline.text.size() - lowerBound.size(), lowerBound.size(), "+");
    }
    if (headline.metric->id == "ranks") {
        headline.label = timing == Timing::Service ? "Fleet GPUs" : "Job GPUs";
        if (option.work.need && option.work.need->gpus < option.gpus.billed) {
            headline.note = "of " + countText(option.gpus.billed);
        }
    }
}

/// A label can qualify its metric with a percentile, and a p99 is not comparable with a p95.
bool isComparableWith(const Headline& now, const Headline& baseline) {
    return now.metric == baseline.metric && now.label == baseline.label;
}

Cell changeAgainst(const Headline& now, const Headline& baseline) {
    if (!now.value || baseline.value.value_or(0) == 0) {
        return {};
    }
    const double ratio = *now.value / *baseline.value;
    if (std::abs(ratio - 1) < 0.005) {
        return {"same", Ink::Muted};
    }
    Cell change{ratio >= 3 ? fmt::format("×{:.0f}", ratio)
                           : fmt::format("{}{:.0f}%", ratio > 1 ? "+" : "−", 100 * std::abs(ratio - 1)),
                Ink::Muted};
    if (now.metric->better != Better::Neither) {
        change.ink = (ratio > 1) == (now.metric->better == Better::Higher) ? Ink::Good : Ink::Error;
    }
    return change;
}

} // namespace

const OptionAssessment* comparedWith(const Session& session) {
    if (session.assessed() == nullptr || session.ghost() != nullptr) {
        return session.ghost();
    }
    const OptionAssessment& first = session.evaluation()->assessment.options.front();
    return &first == session.assessed() ? nullptr : &first;
}

std::string comparisonNote(const Session& session) {
    const OptionAssessment* other = comparedWith(session);
    if (other == nullptr) {
        return {};
    }
    return "Changes against " + (other == session.ghost() ? "before your move" : other->name);
}

Strip::Strip(Session& session) : m_session(session) {
    setAccessibleName(tr("Headline figures"));
    setToolTip(tr("Click a figure to see its arithmetic."));
    setCursor(Qt::PointingHandCursor);
    setFixedHeight(54);
    connect(&session, &Session::resultChanged, this, [this] {
        QStringList spoken;
        for (const Headline& headline : headlines()) {
            spoken.append(
                qText(headline.label + " " + headline.text +
                      (headline.low.empty() ? "" : fmt::format(", 80% range {} to {}", headline.low, headline.high))));
        }
        setAccessibleDescription(spoken.join("; "));
        update();
    });
}

std::vector<Headline> Strip::headlines() const {
    return m_session.assessed()
               ? headlinesOf(*m_session.assessed(), m_session.resultFormat(), timingOf(m_session.assessedWorkload()))
               : std::vector<Headline>();
}

std::string Strip::figure(const Metric& metric) const {
    const std::vector<Headline> all = headlines();
    const auto found = std::ranges::find(all, &metric, &Headline::metric);
    return found == all.end() ? "" : found->text;
}

std::vector<Headline> Strip::fittedHeadlines() const {
    std::vector<Headline> shown = headlines();
    for (Headline& headline : shown) {
        shorten(headline, *m_session.assessed(), timingOf(m_session.assessedWorkload()));
    }
    const auto isTooWide = [&] {
        return std::transform_reduce(shown.begin(), shown.end(), 0.0, std::plus(), neededWidthOf) > width() - 2 * gap;
    };
    for (Headline& headline : std::views::reverse(shown)) {
        headline.note = isTooWide() ? "" : headline.note;
    }
    while (shown.size() > 1 && isTooWide()) {
        shown.pop_back();
    }
    return shown;
}

std::vector<Cell> Strip::changes() const {
    const std::vector<Headline> own = headlines();
    const OptionAssessment* other = comparedWith(m_session);
    const std::vector<Headline> against =
        other ? headlinesOf(*other, m_session.resultFormat()) : std::vector<Headline>();
    std::vector<Cell> found(own.size());
    for (std::size_t index = 0; index < std::min(own.size(), against.size()); ++index) {
        if (isComparableWith(own[index], against[index])) {
            found[index] = changeAgainst(own[index], against[index]);
        }
    }
    return found;
}

std::vector<double> Strip::widthsOf(const std::vector<Headline>& shown) const {
    std::vector<double> needed(shown.size());
    std::ranges::transform(shown, needed.begin(), neededWidthOf);
    return fitColumns(needed, width() - 2 * gap, width());
}

void Strip::mouseReleaseEvent(QMouseEvent* event) {
    const std::vector<Headline> shown = fittedHeadlines();
    const std::vector<double> widths = widthsOf(shown);
    double right = 2 * gap;
    for (std::size_t index = 0; index < shown.size() && event->button() == Qt::LeftButton; ++index) {
        right += widths[index];
        if (event->position().x() < right) {
            Q_EMIT m_session.arithmeticRequested({m_session.option().id, shown[index].metric->topic});
            return;
        }
    }
}

void Strip::paintEvent(QPaintEvent* /*event*/) {
    const std::vector<Headline> shown = fittedHeadlines();
    if (shown.empty()) {
        return;
    }
    const std::vector<Cell> changed = changes();
    const std::vector<double> widths = widthsOf(shown);

    QPainter painter(this);
    const Pen pen(painter, m_session.theme());
    double left = 2.5 * gap;
    for (std::size_t index = 0; index < shown.size(); ++index) {
        pen.label({left, 14}, shown[index].label, captionStyle);
        pen.label({left, 35}, shown[index].text, stripFigureStyle);
        const auto [from, to] = rangeLines(shown[index]);
        const double beside = left + widthOf(shown[index].text, stripFigureStyle) + gap;
        pen.label({beside, 29}, from, captionStyle);
        pen.label({beside, 42}, to, captionStyle);
        pen.label({left + widthOf(shown[index].label, captionStyle) + gap, 14}, changed[index].text,
                  {TextSize::Small, changed[index].ink, QFont::DemiBold});
        left += widths[index];
    }
}

} // namespace scalewright
