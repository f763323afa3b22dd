#pragma once

#include "views/canvas/Canvas.h"

#include <QPushButton>

namespace scalewright {

/// An entry of the palette. Drag it onto the canvas, or click it to add its box at a free spot.
class PaletteButton : public QPushButton {
    Q_OBJECT

public:
    PaletteButton(const QString& label, const QColor& colour, Canvas& canvas, std::function<void(Position)> add);

protected:
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    /// Empty if the pointer is not over the canvas.
    std::optional<QPointF> onCanvas(const QMouseEvent& event) const;

    Canvas& m_canvas;
    std::function<void(Position)> m_add;
};

} // namespace scalewright
