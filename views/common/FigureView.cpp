#include "views/common/FigureView.h"

#include "models/core/Overloaded.h"
#include "views/common/FigureExport.h"

#include <QKeyEvent>

#include <algorithm>
#include <cmath>

namespace scalewright {
namespace {

constexpr double readoutLinePitch = 16;
constexpr TextStyle readoutTitleStyle{TextSize::Small, Ink::Text, QFont::DemiBold};

} // namespace

FigureView::FigureView(const QString& name) {
    setAccessibleName(name);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
}

void FigureView::setFigure(Figure figure, Theme theme) {
    const QSize wanted = sizeHint();
    m_figure = std::move(figure);
    m_theme = theme;
    m_picture = {};
    auto* plot = std::get_if<Plot>(&m_figure);
    const auto* bars = std::get_if<BarChart>(&m_figure);
    if (plot) {
        std::erase_if(plot->readouts, [&](const Readout& each) { return each.x < plot->x.min; });
        std::ranges::sort(plot->readouts, {}, &Readout::x);
    }
    setAccessibleDescription(qText(std::visit(
        Overloaded{[](const std::string& words) { return words; }, [](const auto& chart) { return chart.title; }},
        m_figure)));
    setFocusPolicy(std::holds_alternative<std::string>(m_figure) ? Qt::NoFocus : Qt::TabFocus);
    setSizePolicy(QSizePolicy::Expanding, bars ? QSizePolicy::Preferred : QSizePolicy::Expanding);
    if (sizeHint() != wanted) {
        updateGeometry();
    }
    update();
}

const Readout* FigureView::readout() const {
    const auto* plot = std::get_if<Plot>(&m_figure);
    return plot && m_readout && *m_readout < plot->readouts.size() ? &plot->readouts[*m_readout] : nullptr;
}

QSize FigureView::sizeHint() const {
    const auto* bars = std::get_if<BarChart>(&m_figure);
    return {320, bars ? qRound(preferredHeight(*bars)) : 160};
}

QSize FigureView::minimumSizeHint() const {
    constexpr int tallestMinimum = 260;
    return {200, std::holds_alternative<BarChart>(m_figure) ? std::min(sizeHint().height(), tallestMinimum) : 100};
}

void FigureView::renderPicture() {
    m_picture = QPixmap(size() * devicePixelRatioF());
    m_picture.setDevicePixelRatio(devicePixelRatioF());
    m_picture.fill(colourOf(Ink::Surface, m_theme));
    QPainter painter(&m_picture);
    const Pen pen(painter, m_theme);
    if (const auto* plot = std::get_if<Plot>(&m_figure)) {
        m_frame = paintPlot(pen, rect(), *plot);
    } else if (const auto* bars = std::get_if<BarChart>(&m_figure)) {
        paintBarChart(pen, rect(), *bars);
    } else if (const auto* map = std::get_if<HeatMap>(&m_figure)) {
        m_heatFrame = paintHeatMap(pen, rect(), *map);
    } else if (const auto* loads = std::get_if<LoadChart>(&m_figure)) {
        paintLoadChart(pen, rect(), *loads);
    } else {
        const std::string& words = std::get<std::string>(m_figure);
        const TextStyle style{TextSize::Body, Ink::Muted};
        const double textWidth = std::min(width(), 420);
        pen.paragraph({(width() - textWidth) / 2, (height() - heightOf(words, style, textWidth)) / 2, textWidth, 0},
                      words, style, Qt::AlignHCenter);
    }
}

void FigureView::paintEvent(QPaintEvent* /*event*/) {
    if (m_picture.size() != size() * devicePixelRatioF()) {
        renderPicture();
    }
    QPainter painter(this);
    painter.drawPixmap(0, 0, m_picture);
    if (const Readout* shown = readout()) {
        paintReadout(Pen(painter, m_theme), *shown);
    }
}

std::vector<std::string> FigureView::linesOf(const Readout& readout) const {
    std::vector<std::string> lines;
    for (const std::string& line : readout.lines) {
        std::ranges::move(wrappedLines(line, readoutTitleStyle, width() - 3 * gap), std::back_inserter(lines));
    }
    return lines;
}

QRectF FigureView::boxOf(const Readout& readout) const {
    const std::vector<std::string> lines = linesOf(readout);
    QSizeF size(0, readoutLinePitch * static_cast<double>(lines.size()) + 1.5 * gap);
    for (const std::string& line : lines) {
        size.setWidth(std::max(size.width(), widthOf(line, readoutTitleStyle) + 2 * gap));
    }
    const double x = m_frame.pixelOf(readout.x);
    QPointF corner(x + gap + size.width() < width() ? x + gap : x - gap - size.width(),
                   m_frame.area.bottom() - gap - size.height());
    if (readout.y) {
        const double y = m_frame.rowOf(*readout.y);
        corner = {x, y + 2 * gap + size.height() < height() ? y + 2 * gap : y - 2 * gap - size.height()};
    }
    const auto within = [](double start, double spare) { return std::max(1.0, std::min(start, spare - 1)); };
    return {QPointF(within(corner.x(), width() - size.width()), within(corner.y(), height() - size.height())), size};
}

void FigureView::paintReadout(const Pen& pen, const Readout& readout) const {
    const double x = m_frame.pixelOf(readout.x);
    if (readout.y) {
        pen.painter().setPen(QPen(pen.colour(Ink::Text), 1.5));
        pen.painter().drawEllipse(placeOf(readout), 6, 6);
    } else {
        pen.line({x, m_frame.area.top()}, {x, m_frame.area.bottom()}, Ink::Text);
    }
    const QRectF box = boxOf(readout);
    pen.painter().setPen(pen.colour(Ink::Muted));
    pen.painter().setBrush(pen.colour(Ink::Surface));
    pen.painter().drawRoundedRect(box, 5, 5);
    QPointF anchor = box.topLeft() + QPointF(gap, 0.75 * gap + readoutLinePitch / 2);
    const std::vector<std::string> lines = linesOf(readout);
    for (const std::string& line : lines) {
        pen.label(anchor, line, &line == &lines.front() ? readoutTitleStyle : TextStyle{TextSize::Small});
        anchor.ry() += readoutLinePitch;
    }
}

void FigureView::showReadout(std::optional<std::size_t> index) {
    if (std::exchange(m_readout, index) != index) {
        update();
    }
}

void FigureView::mouseMoveEvent(QMouseEvent* event) {
    const auto* plot = std::get_if<Plot>(&m_figure);
    if (plot == nullptr || plot->readouts.empty() ||
        !m_frame.area.adjusted(-gap, 0, gap, 0).contains(event->position())) {
        showReadout(std::nullopt);
        return;
    }
    const auto distance = [&](const Readout& each) {
        return std::hypot(m_frame.pixelOf(each.x) - event->position().x(),
                          each.y ? m_frame.rowOf(*each.y) - event->position().y() : 0);
    };
    showReadout(std::ranges::min_element(plot->readouts, {}, distance) - plot->readouts.begin());
}

void FigureView::mouseReleaseEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
    if (const Readout* shown = readout(); shown != nullptr && shown->y && event->button() == Qt::LeftButton &&
                                          QLineF(placeOf(*shown), event->position()).length() < 2 * gap) {
        Q_EMIT dotChosen(*m_readout);
    }
}

void FigureView::contextMenuEvent(QContextMenuEvent* event) {
    if (!std::holds_alternative<std::string>(m_figure)) {
        popUpExportMenu(this, event->globalPos());
    }
}

void FigureView::leaveEvent(QEvent* /*event*/) {
    showReadout(std::nullopt);
}

void FigureView::focusOutEvent(QFocusEvent* /*event*/) {
    showReadout(std::nullopt);
}

void FigureView::keyPressEvent(QKeyEvent* event) {
    if (readout() != nullptr && readout()->y && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        Q_EMIT dotChosen(*m_readout);
        return;
    }
    const auto* plot = std::get_if<Plot>(&m_figure);
    if (plot == nullptr || plot->readouts.empty() || (event->key() != Qt::Key_Left && event->key() != Qt::Key_Right)) {
        QWidget::keyPressEvent(event);
        return;
    }
    const std::size_t count = plot->readouts.size();
    const std::size_t step = event->key() == Qt::Key_Right ? 1 : count - 1;
    showReadout(m_readout ? (*m_readout + step) % count : 0);
}

} // namespace scalewright
