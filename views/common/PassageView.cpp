#include "views/common/PassageView.h"

#include "views/common/EmptyState.h"
#include "views/common/FigureView.h"
#include "views/common/Style.h"
#include "views/common/TableView.h"

#include <QBoxLayout>
#include <QLabel>

namespace scalewright {
namespace {

/// A plot takes the page's spare room, within these.
constexpr int leastPlotHeight = 280;
constexpr int leastShortPlotHeight = 200;
constexpr int mostPlotHeight = 640;
/// A bar chart takes it too, up to so much for each bar.
constexpr int mostSpareForBar = 3 * gap;

std::size_t kindOfPassage(const Passage& passage) {
    const auto* prose = std::get_if<Prose>(&passage);
    return prose ? std::variant_size_v<Passage> + static_cast<std::size_t>(prose->role) : passage.index();
}

} // namespace

PassageView::PassageView(Session& session, const QString& name) : m_session(session) {
    setAccessibleName(name);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setProperty("role", "page");
}

QWidget* PassageView::widgetFor(const Passage& passage, bool isFirstTable) {
    if (const auto* prose = std::get_if<Prose>(&passage)) {
        // In the order of ProseRole.
        constexpr std::array roles{LabelRole::Heading, LabelRole::Body, LabelRole::Muted};
        QLabel* label = makeLabel(roles.at(static_cast<std::size_t>(prose->role)));
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        return label;
    }
    if (!std::holds_alternative<Table>(passage)) {
        return new FigureView(tr("%1, chart").arg(accessibleName()));
    }
    auto* table = new TableView(isFirstTable ? accessibleName() : tr("%1, further table").arg(accessibleName()));
    table->showAllRows();
    connect(table, &TableView::figureOpened, &m_session, &Session::arithmeticRequested);
    connect(table, &TableView::rowOpened, &m_session, &Session::revealRequested, Qt::QueuedConnection);
    return table;
}

void PassageView::rebuild(const Passages& passages) {
    if (widget()) {
        takeWidget()->deleteLater();
    }
    auto* page = new QWidget;
    page->setProperty("role", "page");
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(0, 0, gap / 2, 0);
    column->setSpacing(gap);
    m_widgets.clear();
    bool hasTable = false;
    for (const Passage& passage : passages) {
        const auto* prose = std::get_if<Prose>(&passage);
        const bool startsTopic = prose ? prose->role == ProseRole::Finding : !std::holds_alternative<Table>(passage);
        column->addSpacing(startsTopic && !m_widgets.empty() ? gap : 0);
        column->addWidget(m_widgets.emplace_back(widgetFor(passage, !hasTable)),
                          prose != nullptr || std::holds_alternative<Table>(passage) ? 0 : mostPlotHeight);
        hasTable = hasTable || std::holds_alternative<Table>(passage);
    }
    column->addStretch(1);
    setWidget(page);
    page->setAutoFillBackground(false);
}

void PassageView::setMessage(const std::string& text) {
    if (auto* shown = qobject_cast<EmptyState*>(widget())) {
        shown->setText(qText(text));
        return;
    }
    if (widget()) {
        takeWidget()->deleteLater();
    }
    m_kinds.clear();
    m_widgets.clear();
    auto* page = new EmptyState({}, qText(text));
    setWidget(page);
    page->setAutoFillBackground(false);
}

void PassageView::setPassages(const Passages& passages) {
    if (const auto* lone = passages.size() == 1 ? std::get_if<Prose>(&passages.front()) : nullptr) {
        setMessage(lone->text);
        return;
    }
    std::vector<std::size_t> kinds(passages.size());
    std::ranges::transform(passages, kinds.begin(), kindOfPassage);
    if (std::exchange(m_kinds, kinds) != kinds || kinds.empty()) {
        rebuild(passages);
    }
    for (std::size_t index = 0; index < passages.size(); ++index) {
        QWidget* shown = m_widgets[index];
        if (const auto* prose = std::get_if<Prose>(&passages[index])) {
            static_cast<QLabel*>(shown)->setText(qText(prose->text));
        } else if (const auto* table = std::get_if<Table>(&passages[index])) {
            static_cast<TableView*>(shown)->setTable(*table, m_session.theme());
        } else if (const auto* plot = std::get_if<Plot>(&passages[index])) {
            static_cast<FigureView*>(shown)->setFigure(*plot, m_session.theme());
            shown->setMinimumHeight(m_hasShortPlots ? leastShortPlotHeight : leastPlotHeight);
            shown->setMaximumHeight(mostPlotHeight);
            shown->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
        } else {
            const auto& bars = std::get<BarChart>(passages[index]);
            static_cast<FigureView*>(shown)->setFigure(bars, m_session.theme());
            shown->setMinimumHeight(shown->sizeHint().height() + gap);
            shown->setMaximumHeight(shown->minimumHeight() + mostSpareForBar * static_cast<int>(bars.rows.size()));
        }
    }
}

} // namespace scalewright
