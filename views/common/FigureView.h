#pragma once

#include "reports/drawing/BarChart.h"
#include "reports/drawing/HeatMap.h"
#include "reports/drawing/LoadChart.h"
#include "reports/drawing/Plot.h"

#include <QWidget>

#include <variant>

namespace scalewright {

/// Shows a plot, with read-outs under the pointer or the arrow keys; a bar chart; a heat map; a chart of loads; or
/// words in place of any.
class FigureView : public QWidget {
    Q_OBJECT

public:
    using Figure = std::variant<std::string, Plot, BarChart, HeatMap, LoadChart>;

    explicit FigureView(const QString& name);

    void setFigure(Figure figure, Theme theme);
    const Figure& figure() const { return m_figure; }
    Theme theme() const { return m_theme; }
    /// Null if none is shown.
    const Readout* readout() const;
    /// Where the text of a read-out is shown, which is always within the view.
    QRectF boxOf(const Readout& readout) const;
    /// The pixel at which a read-out's dot was last painted. Requires a read-out that has a y value.
    QPointF placeOf(const Readout& dot) const { return m_frame.pixelOf(QPointF(dot.x, *dot.y)); }

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

Q_SIGNALS:
    /// A read-out of one dot was clicked, or Enter was pressed on it. The index is in ascending order of x.
    void dotChosen(std::size_t index);

protected:
    /// Of the heat map that was last painted.
    const HeatFrame& heatFrame() const { return m_heatFrame; }

    void mouseReleaseEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void renderPicture();
    /// Its lines, wrapped to the view's width.
    std::vector<std::string> linesOf(const Readout& readout) const;
    void paintReadout(const Pen& pen, const Readout& readout) const;
    void showReadout(std::optional<std::size_t> index);

    Figure m_figure;
    Theme m_theme = Theme::Light;
    /// The chart is cached, so that hovering does not build it again.
    QPixmap m_picture;
    PlotFrame m_frame;
    HeatFrame m_heatFrame;
    std::optional<std::size_t> m_readout;
};

} // namespace scalewright
