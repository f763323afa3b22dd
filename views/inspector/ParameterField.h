#pragma once

#include "models/design/inputs/Parameters.h"

#include <QWidget>

class QComboBox;
class QHBoxLayout;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QToolButton;

namespace scalewright {

class TickList;

/// One input: its label, an editor that suits it, where its figure is from, and why an entry was refused.
/// The editor's object name is the parameter's path.
class ParameterField : public QWidget {
    Q_OBJECT

public:
    using Apply = std::function<Result<>(const Value&)>;

    ParameterField(const ParameterView& view, const QString& label, Apply apply);

    /// `offered` is the design that `view` points into, with every part that may be picked.
    /// Text that is being typed is left alone unless the value has changed under it.
    void display(const ParameterView& view, const Design& offered);
    /// Puts a small button at the end of the row.
    QToolButton* addButton(const QString& text, const QString& toolTip);

Q_SIGNALS:
    void sourceRequested();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool isBeingTypedIn() const;
    void commitText();
    void showOutcome(const Result<>& outcome);
    void showText();

    const Parameter& m_parameter;
    Currency m_currency;
    Apply m_apply;
    QString m_shownText;
    QHBoxLayout* m_row;
    QLabel* m_error;
    /// Only one of these four is set.
    QPlainTextEdit* m_paragraph = nullptr;
    QLineEdit* m_line = nullptr;
    QComboBox* m_choices = nullptr;
    TickList* m_ticks = nullptr;
    QToolButton* m_source = nullptr;
};

} // namespace scalewright
