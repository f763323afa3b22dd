#include "views/present/QuestionBox.h"

#include "reports/slides/WhatChanged.h"
#include "views/common/Style.h"

#include <QBoxLayout>
#include <QGraphicsDropShadowEffect>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>

namespace scalewright {

QuestionBox::QuestionBox(QWidget* parent)
    : QFrame(parent), m_field(new QLineEdit), m_list(new QListWidget), m_message(makeLabel(LabelRole::Body)) {
    constexpr int longestQuestion = 300;
    setProperty("role", "card");
    // It must stand out from a slide of its own colour.
    auto* shadow = new QGraphicsDropShadowEffect(this);
    shadow->setBlurRadius(6 * gap);
    shadow->setOffset(0, gap / 2.0);
    setGraphicsEffect(shadow);
    m_field->setAccessibleName(tr("Question"));
    m_field->setMaxLength(longestQuestion);
    m_field->installEventFilter(this);
    m_list->setAccessibleName(tr("What the question may mean"));
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_message->setAccessibleName(tr("About the question"));
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(2 * gap, 2 * gap, 2 * gap, 2 * gap);
    rows->addWidget(m_field);
    rows->addWidget(m_list);
    rows->addWidget(m_message);
    connect(m_field, &QLineEdit::textChanged, this, &QuestionBox::showGuesses);
    connect(m_list, &QListWidget::itemClicked, this, &QuestionBox::takeGuess, Qt::QueuedConnection);
    hide();
}

void QuestionBox::setReader(std::shared_ptr<const QuestionReader> reader) {
    m_reader = std::move(reader);
    // An answer that arrives meanwhile must not move the choice.
    const int row = m_list->currentRow();
    showGuesses();
    m_list->setCurrentRow(std::clamp(row, 0, std::max(0, m_list->count() - 1)));
}

void QuestionBox::type(const QString& letters) {
    show();
    raise();
    m_field->setFocus();
    m_field->end(false);
    m_field->insert(letters);
}

void QuestionBox::fitToParent() {
    const QSize room = parentWidget()->size();
    const auto sized = [&](int linesToTheHeight) {
        QFont font = fontOf(TextSize::Body);
        font.setPixelSize(std::max(font.pixelSize(), room.height() / linesToTheHeight));
        return font;
    };
    m_field->setFont(sized(30));
    m_list->setFont(sized(42));
    m_message->setFont(sized(50));
    m_list->setFixedHeight(m_list->count() * std::max(0, m_list->sizeHintForRow(0)) + gap / 2);
    const int width = room.width() * 4 / 5;
    layout()->invalidate();
    setGeometry((room.width() - width) / 2, room.height() / 6, width, layout()->totalHeightForWidth(width));
}

void QuestionBox::showGuesses() {
    constexpr std::size_t mostGuesses = 7;
    const std::string typed = m_field->text().toStdString();
    m_guesses = m_reader && !typed.empty() ? m_reader->read(typed, mostGuesses) : std::vector<QuestionGuess>();
    m_list->clear();
    for (const QuestionGuess& guess : m_guesses) {
        m_list->addItem(qText(guessText(*m_reader, guess)));
    }
    m_list->setCurrentRow(0);
    m_list->setVisible(!m_guesses.empty());
    const QString examples =
        tr("Type an input and its value, such as “electricity 0.20”, or ask “demand doubles”, “only 1.5 MW”, "
           "“delivery slips 3 months” or “buy half”.");
    if (m_guesses.empty()) {
        m_message->setText(typed.empty() || !m_reader ? examples : tr("That was not understood. ") + examples);
    } else {
        m_message->setText(m_guesses.front().question ? tr("Enter applies it   ·   ↑ ↓ choose   ·   Esc closes")
                                                      : tr("Add a value   ·   ↑ ↓ and Enter choose   ·   Esc closes"));
    }
    fitToParent();
}

void QuestionBox::takeGuess() {
    const int row = m_list->currentRow();
    if (row < 0 || row >= std::ssize(m_guesses)) {
        return;
    }
    const QuestionGuess guess = m_guesses[static_cast<std::size_t>(row)];
    if (guess.question) {
        dismiss();
        Q_EMIT asked(*guess.question);
    } else if (guess.fault.empty()) {
        m_field->setText(qText(guess.label + " = "));
    } else {
        m_message->setText(tr("That was not applied: %1.").arg(qText(guess.fault)));
        fitToParent();
    }
}

void QuestionBox::dismiss() {
    m_field->clear();
    hide();
    Q_EMIT dismissed();
}

bool QuestionBox::eventFilter(QObject* watched, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? dynamic_cast<QKeyEvent&>(*event).key() : 0;
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        takeGuess();
    } else if (key == Qt::Key_Escape || (key == Qt::Key_Backspace && m_field->text().isEmpty())) {
        dismiss();
    } else if (key == Qt::Key_Up || key == Qt::Key_Down) {
        m_list->setCurrentRow(
            std::clamp(m_list->currentRow() + (key == Qt::Key_Up ? -1 : 1), 0, std::max(0, m_list->count() - 1)));
    } else {
        return key == Qt::Key_Tab || key == Qt::Key_Backtab || QFrame::eventFilter(watched, event);
    }
    return true;
}

} // namespace scalewright
