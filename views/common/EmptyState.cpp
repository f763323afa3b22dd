#include "views/common/EmptyState.h"

#include "views/common/Style.h"

#include <QBoxLayout>
#include <QLabel>

namespace scalewright {

EmptyState::EmptyState(const QString& title, const QString& text, std::initializer_list<QWidget*> buttons)
    : m_text(makeLabel(LabelRole::Body, text)) {
    setProperty("role", "empty");
    QLabel* heading = makeLabel(LabelRole::Statement, title);
    auto* row = new QHBoxLayout;
    row->addStretch();
    for (QWidget* button : buttons) {
        row->addWidget(button);
    }
    row->addStretch();
    auto* column = new QVBoxLayout;
    column->setSpacing(2 * gap);
    column->addStretch(2);
    for (QLabel* label : {heading, m_text}) {
        label->setAlignment(Qt::AlignHCenter);
        column->addWidget(label);
    }
    column->addLayout(row);
    column->addStretch(3);
    auto* centred = new QHBoxLayout(this);
    centred->addStretch(1);
    centred->addLayout(column, 3);
    centred->addStretch(1);
    if (title.isEmpty()) {
        heading->hide();
    }
}

void EmptyState::setText(const QString& text) {
    m_text->setText(text);
}

} // namespace scalewright
