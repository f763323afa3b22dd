#include "views/inspector/ParameterField.h"

#include "models/core/QuantityText.h"
#include "models/schema/ValueText.h"
#include "views/common/PartChoices.h"
#include "views/common/Style.h"
#include "views/inspector/TickList.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QToolButton>

#include <algorithm>

namespace scalewright {
namespace {

constexpr int fieldLabelWidth = 112;
constexpr int fieldButtonSize = 20;
constexpr int paragraphHeight = 116;

std::vector<Choice> choicesFor(const ParameterView& view, const Design& offered) {
    const Parameter& parameter = *view.parameter;
    if (!parameter.refersTo && parameter.offeredFrom.empty()) {
        return parameter.choices;
    }
    std::vector<Choice> choices = choicesAmong(
        listedAt(offered, parameter.refersTo ? parameter.refersTo(view.record.object) : parameter.offeredFrom));
    if (!parameter.refersTo || parameter.zeroMeans.empty()) {
        return choices;
    }
    // An empty reference may mean one of the entries, as it does the generic stack. The list has that entry once.
    if (const auto meant = std::ranges::find(choices, parameter.zeroMeans, &Choice::key); meant == choices.end()) {
        choices.insert(choices.begin(), {"", capitalised(parameter.zeroMeans)});
    } else if (view.text() != meant->key) {
        meant->key.clear();
    }
    return choices;
}

QString placeholderFor(ValueKind kind) {
    if (kind == ValueKind::Date) {
        return QObject::tr("YYYY-MM-DD");
    }
    return kind == ValueKind::Names ? QObject::tr("none") : QString();
}

std::string unitHint(const ParameterView& view) {
    const Parameter& parameter = *view.parameter;
    if (!parameter.isNumber()) {
        return "";
    }
    const std::string_view plain = parameter.kind == ValueKind::WholeNumber ? "A whole number" : "A plain number";
    const std::string example =
        parameter.unit == Unit::Currency ? roundedText(310e3, view.unit()) : std::string(exampleOf(parameter.unit));
    const auto bound = [&](double value) {
        return parameter.isYear ? view.textOf(value) : roundedText(value, view.unit());
    };
    return fmt::format("\n{}, from {} to {}{}.",
                       parameter.unit == Unit::None ? std::string(plain) : "Written like " + example,
                       bound(parameter.min), bound(parameter.max),
                       parameter.zeroMeans.empty() ? "" : fmt::format("; empty means “{}”", parameter.zeroMeans));
}

/// Someone who types 800 over "400 Gb/s" means 800 Gb/s.
std::string withShownUnit(const QString& typed, const QString& shown, Unit unit) {
    const bool isBare =
        parseQuantity(typed.toStdString(), Unit::None) && typed.back().isDigit() && !typed.contains('e');
    if (!isBare || unit == Unit::None || unit == Unit::Currency) {
        return typed.toStdString();
    }
    if (unit == Unit::Share) {
        return typed.toStdString() + "%";
    }
    return (shown.front().isDigit() ? typed + " " + shown.section(' ', -1) : typed).toStdString();
}

} // namespace

ParameterField::ParameterField(const ParameterView& view, const QString& label, Apply apply)
    : m_parameter(*view.parameter), m_currency(view.record.currency), m_apply(std::move(apply)), m_row(new QHBoxLayout),
      m_error(makeLabel(LabelRole::Error)) {
    QWidget* editor = nullptr;
    if (m_parameter.kind == ValueKind::Choice || m_parameter.kind == ValueKind::Reference) {
        editor = m_choices = new QComboBox;
        m_choices->setFocusPolicy(Qt::StrongFocus);
        connect(m_choices, &QComboBox::activated, this,
                [this] { showOutcome(m_apply(m_choices->currentData().toString().toStdString())); });
    } else if (!m_parameter.choices.empty() || !m_parameter.offeredFrom.empty()) {
        editor = m_ticks = new TickList;
        connect(m_ticks, &TickList::changed, this, [this] { showOutcome(m_apply(m_ticks->tickedKeys())); });
    } else if (m_parameter.kind == ValueKind::Paragraph) {
        editor = m_paragraph = new QPlainTextEdit;
        m_paragraph->setTabChangesFocus(true);
        m_paragraph->setFixedHeight(paragraphHeight);
    } else {
        editor = m_line = new QLineEdit;
        m_line->setPlaceholderText(placeholderFor(m_parameter.kind));
        connect(m_line, &QLineEdit::editingFinished, this, &ParameterField::commitText);
    }
    editor->setObjectName(qText(view.path()));
    editor->setAccessibleName(label);
    editor->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    editor->installEventFilter(this);
    setToolTip(plainToolTip(qText(fmt::format("{}{}\n\n{}", m_parameter.help, unitHint(view), view.path()))));

    QLabel* name = makeLabel(LabelRole::Body, label);
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(0, 0, 0, 0);
    rows->setSpacing(gap / 4);
    m_row->setSpacing(gap / 2);
    name->setFixedWidth(fieldLabelWidth);
    // Names of things are long, and get the whole width.
    constexpr std::size_t longestListBeside = 20;
    const bool isLongList = m_parameter.kind == ValueKind::Names && view.text().size() > longestListBeside;
    if (m_paragraph != nullptr || m_ticks != nullptr || isLongList || m_parameter.kind == ValueKind::Text ||
        m_parameter.kind == ValueKind::Reference) {
        rows->addWidget(name);
    } else {
        m_row->addWidget(name);
    }
    m_row->addWidget(editor, 1);
    rows->addLayout(m_row);
    rows->addWidget(m_error);
    m_error->hide();
    if (view.takesSource()) {
        m_source = addButton({}, {});
        m_source->setAccessibleName(tr("Source of %1").arg(label));
        connect(m_source, &QToolButton::clicked, this, &ParameterField::sourceRequested);
    }
}

QToolButton* ParameterField::addButton(const QString& text, const QString& toolTip) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setToolTip(toolTip);
    button->setAccessibleName(toolTip);
    button->setFixedSize(fieldButtonSize, fieldButtonSize);
    m_row->addWidget(button);
    return button;
}

void ParameterField::display(const ParameterView& view, const Design& offered) {
    m_currency = view.record.currency;
    if (m_ticks) {
        m_ticks->display(choicesFor(view, offered), std::get<std::vector<std::string>>(view.value()));
        return;
    }
    QString text = qText(view.text());
    if (m_line != nullptr && m_parameter.kind == ValueKind::Names) {
        // The field would cut so long a list short, and the next edit would lose the rest.
        m_line->setReadOnly(text.size() > m_line->maxLength());
        if (m_line->isReadOnly()) {
            const Count entries = std::ssize(std::get<std::vector<std::string>>(view.value()));
            text = tr("%1 entries, too many to edit here").arg(qText(countText(entries)));
        }
    }
    if (m_choices == nullptr && std::exchange(m_shownText, text) != text) {
        showText();
    }
    if (m_choices) {
        const std::vector<Choice> choices = choicesFor(view, offered);
        const auto isListed = [&](const Choice& choice) {
            return m_choices->itemText(m_choices->findData(qText(choice.key))) == qText(choice.label);
        };
        if (m_choices->count() != std::ssize(choices) || !std::ranges::all_of(choices, isListed)) {
            m_choices->clear();
            for (const Choice& choice : choices) {
                m_choices->addItem(qText(choice.label), qText(choice.key));
            }
        }
        m_choices->setCurrentIndex(m_choices->findData(text));
    }
    if (m_source) {
        const Provenance provenance = view.provenance();
        const QString basis = qText(capitalised(nameOf(provenance.basis)));
        m_source->setText(basis.left(1));
        m_source->setToolTip(plainToolTip(
            tr("%1. %2\nClick to say where it is from.").arg(basis, qText(provenance.source + " " + provenance.date))));
    }
}

void ParameterField::showText() {
    if (m_paragraph) {
        m_paragraph->setPlainText(m_shownText);
    } else {
        m_line->setText(m_shownText);
        m_line->setCursorPosition(0);
    }
    m_error->hide();
}

bool ParameterField::isBeingTypedIn() const {
    return m_paragraph ? m_paragraph->document()->isModified() : m_line && m_line->isModified();
}

void ParameterField::commitText() {
    if (!isBeingTypedIn() || signalsBlocked()) {
        return;
    }
    const QString typed = (m_paragraph ? m_paragraph->toPlainText() : m_line->text()).trimmed();
    const auto outcome =
        parseValue(m_parameter, withShownUnit(typed, m_shownText, m_parameter.unit), m_currency).and_then(m_apply);
    if (outcome) {
        showText();
    }
    showOutcome(outcome);
}

void ParameterField::showOutcome(const Result<>& outcome) {
    m_error->setText(outcome ? QString() : qText(capitalised(outcome.error().message)));
    m_error->setVisible(!outcome);
}

bool ParameterField::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Wheel && m_choices && !m_choices->hasFocus()) {
        event->ignore(); // it scrolls the inspector instead
        return true;
    }
    if (event->type() == QEvent::FocusOut && m_paragraph) {
        commitText();
    }
    if (m_choices || (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress)) {
        return false;
    }
    const auto* key = static_cast<QKeyEvent*>(event);
    if (key->key() == Qt::Key_Escape && isBeingTypedIn()) {
        showText();
        event->accept();
        return true;
    }
    // With nothing typed, undo belongs to the document.
    return event->type() == QEvent::ShortcutOverride && !isBeingTypedIn() &&
           (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo));
}

} // namespace scalewright
