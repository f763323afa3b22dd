#pragma once

#include "reports/slides/Slides.h"

#include <QMouseEvent>
#include <QWidget>

namespace scalewright {

/// Shows one slide of a presentation, as large as it fits.
class SlideView : public QWidget {
    Q_OBJECT

public:
    explicit SlideView(Theme theme);

    /// Replaces the slides, and stays on the same slide number.
    void setSlides(std::vector<Slide> slides);
    /// Shown while there are no slides.
    void setMessage(const QString& text);
    /// Moves by so many slides, and stops at either end.
    void turn(int by);
    /// Null before there are any.
    const Slide* slide() const { return m_slides.empty() ? nullptr : &m_slides[m_index]; }

protected:
    void paintEvent(QPaintEvent* event) override;
    /// A click goes on, and a right click back.
    void mouseReleaseEvent(QMouseEvent* event) override { turn(event->button() == Qt::RightButton ? -1 : 1); }

private:
    Theme m_theme;
    std::vector<Slide> m_slides;
    int m_index = 0;
};

} // namespace scalewright
