#include "views/present/SlideView.h"

#include "reports/slides/SlidePainter.h"

#include <QPainter>

namespace scalewright {

SlideView::SlideView(Theme theme) : m_theme(theme) {
    setAccessibleName(tr("Slide"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setFocusPolicy(Qt::StrongFocus);
}

void SlideView::setSlides(std::vector<Slide> slides, std::optional<WhatChanged> changes) {
    m_slides = std::move(slides);
    m_changes = std::move(changes);
    describe();
}

void SlideView::setMessage(const QString& text) {
    setAccessibleDescription(text);
    update();
}

void SlideView::setRefusal(std::string sentence) {
    m_refusal = std::move(sentence);
    if (slide()) {
        describe();
    }
}

void SlideView::turn(int by) {
    if (!m_slides.empty()) {
        m_index = static_cast<std::size_t>(
            std::clamp(static_cast<int>(shownIndex()) + by, 0, static_cast<int>(m_slides.size()) - 1));
        describe();
    }
}

void SlideView::describe() {
    setMessage(qText(fmt::format("{}. {}. {}{}", slide()->topic, slide()->statement,
                                 m_changes ? fmt::format("{}. {}. ", m_changes->applied, m_changes->subject) : "",
                                 m_refusal)));
}

void SlideView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const Pen pen(painter, m_theme);
    if (slide()) {
        const QRectF room = m_refusal.empty() ? QRectF(rect()) : paintRefusal(pen, rect(), m_refusal);
        paintSlide(pen, m_changes ? paintWhatChanged(pen, room, *m_changes) : room, *slide(), shownIndex(),
                   m_slides.size());
    } else {
        painter.fillRect(rect(), pen.colour(Ink::Surface));
        pen.label(QRectF(rect()).center(), accessibleDescription().toStdString(), {TextSize::Title, Ink::Muted},
                  Qt::AlignHCenter);
    }
}

} // namespace scalewright
