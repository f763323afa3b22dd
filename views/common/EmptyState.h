#pragma once

#include <QFrame>

class QLabel;

namespace scalewright {

/// Fills a page that has nothing to show yet: what it is for, and the buttons that start it, in the middle.
class EmptyState : public QFrame {
    Q_OBJECT

public:
    EmptyState(const QString& title, const QString& text, std::initializer_list<QWidget*> buttons = {});

    void setText(const QString& text);

private:
    QLabel* m_text;
};

} // namespace scalewright
