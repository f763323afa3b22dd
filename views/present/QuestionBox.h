#pragma once

#include "models/decision/whatif/QuestionReader.h"

#include <QFrame>

#include <memory>

class QLabel;
class QLineEdit;
class QListWidget;

namespace scalewright {

/// The field in which a question is typed, over a list of what it may mean. It lies over the top of its parent.
class QuestionBox : public QFrame {
    Q_OBJECT

public:
    explicit QuestionBox(QWidget* parent);

    void setReader(std::shared_ptr<const QuestionReader> reader);
    /// Shows the box, and goes on from what it holds.
    void type(const QString& letters);
    /// Follows the size of its parent.
    void fitToParent();

Q_SIGNALS:
    void asked(const FloorQuestion& question);
    void dismissed();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showGuesses();
    /// Asks the chosen question, or fills in the name of an input that still needs its value.
    void takeGuess();
    void dismiss();

    QLineEdit* m_field;
    QListWidget* m_list;
    QLabel* m_message;
    std::shared_ptr<const QuestionReader> m_reader;
    std::vector<QuestionGuess> m_guesses;
};

} // namespace scalewright
