#pragma once

#include "reports/slides/Slide.h"
#include "reports/slides/WhatChanged.h"

#include <QMouseEvent>
#include <QWidget>

namespace scalewright {

/// Shows one slide of a presentation, as large as it fits, over what the questions have changed.
class SlideView : public QWidget {
    Q_OBJECT

public:
    explicit SlideView(Theme theme);

    /// Replaces the slides, and stays on the same slide number.
    void setSlides(std::vector<Slide> slides, std::optional<WhatChanged> changes);
    /// Shown while there are no slides.
    void setMessage(const QString& text);
    /// Says why a question was not applied, in a band of its own. An empty sentence removes that.
    void setRefusal(std::string sentence);
    const std::string& refusal() const { return m_refusal; }
    /// Moves by so many slides, and stops at either end.
    void turn(int by);
    /// Null before there are any.
    const Slide* slide() const { return m_slides.empty() ? nullptr : &m_slides[shownIndex()]; }
    /// Null while no question is asked.
    const WhatChanged* changes() const { return m_changes ? &*m_changes : nullptr; }

protected:
    void paintEvent(QPaintEvent* event) override;
    /// A click goes on, and a right click back.
    void mouseReleaseEvent(QMouseEvent* event) override { turn(event->button() == Qt::RightButton ? -1 : 1); }

private:
    std::size_t shownIndex() const { return std::min(m_index, m_slides.size() - 1); }
    void describe();

    Theme m_theme;
    std::vector<Slide> m_slides;
    std::optional<WhatChanged> m_changes;
    std::string m_refusal;
    /// It may lie past the end while a question leaves fewer slides.
    std::size_t m_index = 0;
};

} // namespace scalewright
