#include "views/present/Presenter.h"

#include "models/core/QuantityText.h"
#include "models/decision/Pins.h"
#include "models/design/inputs/Inputs.h"
#include "models/project/BuiltIn.h"
#include "reports/slides/Slides.h"
#include "views/common/Style.h"
#include "views/common/Typing.h"
#include "views/present/QuestionBox.h"
#include "views/present/SlideView.h"

#include <QBoxLayout>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>
#include <QScreen>
#include <QShortcut>
#include <QSlider>
#include <QTimer>

#include <ranges>

namespace scalewright {
namespace {

constexpr std::chrono::milliseconds unnoticedWait(300);

/// The slider's last notch on one side: the first at which the value stops changing, so that none lies past the input's
/// bounds.
int lastUsefulNotch(const ParameterView& view, int side) {
    int notch = 0;
    while (pinValueAt(view, notch) != pinValueAt(view, side * pinNotches)) {
        notch += side;
    }
    return notch;
}

/// Null unless it sets the input at that path.
const InputQuestion* questionAbout(const std::string& path, const FloorQuestion& question) {
    const auto* input = std::get_if<InputQuestion>(&question);
    return input != nullptr && input->path == path ? input : nullptr;
}

} // namespace

Presenter::Presenter(QWidget* parent, Session& session)
    : QDialog(parent), m_session(session), m_project(session.document().project()),
      m_slides(new SlideView(session.theme())), m_box(new QuestionBox(this)), m_hint(makeLabel(LabelRole::Body)),
      m_takeBackAll(makeLink(tr("Take all back"), tr("Take back every question. (Ctrl+R)"))),
      m_keep(makeLink(tr("Keep"), tr("Make the questions part of the project, as one edit. (Ctrl+K)"))) {
    setWindowTitle(tr("Presentation"));
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(0, 0, 0, 0);
    rows->setSpacing(0);
    rows->addWidget(m_slides, 1);
    rows->addWidget(makeSliders());
    rows->addWidget(makeQuestionBar());
    addKeys();
    connect(m_box, &QuestionBox::asked, this, &Presenter::ask);
    connect(m_box, &QuestionBox::dismissed, m_slides, qOverload<>(&QWidget::setFocus));
    m_slides->setFocus();
    if (const Evaluation* shown = session.evaluation();
        session.evaluator().isCurrent() && shown != nullptr && shown->assessment.risk) {
        m_slides->setSlides(slidesOf(*shown), std::nullopt);
    } else {
        m_slides->setMessage(tr("Evaluating…"));
    }
    // The inputs can be searched at once, although a fleet may take a while to evaluate.
    m_jobs.add(
        [design = m_project.design](const std::stop_token&) { return std::make_shared<const QuestionReader>(design); },
        [this](const std::shared_ptr<const QuestionReader>& reader) { m_box->setReader(m_reader = reader); });
    findAnswer();
    showQuestions();
}

QWidget* Presenter::makeSliders() {
    auto* panel = new QWidget(this);
    auto* grid = new QGridLayout(panel);
    grid->setContentsMargins(4 * gap, gap, 4 * gap, 0);
    grid->setHorizontalSpacing(4 * gap);
    grid->setVerticalSpacing(gap / 4);
    for (const std::string& path : pinnedPaths(m_project.design)) {
        const ParameterView view = *findParameter(m_project.design, path);
        const PinnedSlider pinned{path, new QSlider(Qt::Horizontal), makeLabel(LabelRole::Body)};
        const auto column = static_cast<int>(m_sliders.size());
        pinned.slider->setSingleStep(2);
        pinned.slider->setAccessibleName(qText(qualifiedLabel(m_project.design, view)));
        pinned.reading->setAlignment(Qt::AlignBottom);
        grid->addWidget(pinned.reading, 0, column);
        grid->addWidget(pinned.slider, 1, column);
        grid->setColumnStretch(column, 1);
        connect(pinned.slider, &QSlider::valueChanged, this, [this, pinned] { moveSlider(pinned); });
        m_sliders.push_back(pinned);
    }
    panel->setVisible(!m_sliders.empty());
    return panel;
}

QWidget* Presenter::makeQuestionBar() {
    auto* bar = new QWidget;
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(4 * gap, gap / 2, 4 * gap, gap / 2);
    m_chips = new QHBoxLayout;
    row->addLayout(m_chips);
    m_hint->setAccessibleName(tr("Hint"));
    row->addWidget(m_hint, 1);
    row->addWidget(m_takeBackAll);
    row->addWidget(m_keep);
    connect(m_takeBackAll, &QPushButton::clicked, this, [this] { takeBack(0, m_questions.size()); });
    connect(m_keep, &QPushButton::clicked, this, &Presenter::keep);
    return bar;
}

void Presenter::addKeys() {
    constexpr int allTheWay = 1000;
    const auto onKey = [this](const QKeySequence& key, const std::function<void()>& act) {
        connect(new QShortcut(key, this), &QShortcut::activated, this, act);
    };
    for (const auto& [key, by] : {std::pair{Qt::Key_Right, 1},
                                  {Qt::Key_PageDown, 1},
                                  {Qt::Key_Space, 1},
                                  {Qt::Key_Left, -1},
                                  {Qt::Key_PageUp, -1},
                                  {Qt::Key_Home, -allTheWay},
                                  {Qt::Key_End, allTheWay}}) {
        onKey(key, [this, turns = by] { m_slides->turn(turns); });
    }
    onKey(Qt::CTRL | Qt::Key_Z, [this] { takeBack(m_questions.size() - 1, m_questions.empty() ? 0 : 1); });
    onKey(Qt::CTRL | Qt::Key_R, [this] { m_takeBackAll->click(); });
    onKey(Qt::CTRL | Qt::Key_K, [this] { m_keep->click(); });
}

void Presenter::resizeEvent(QResizeEvent* event) {
    QDialog::resizeEvent(event);
    m_box->fitToParent();
    showQuestions();
}

void Presenter::keyPressEvent(QKeyEvent* event) {
    const QString letters = event->text();
    if (!letters.isEmpty() && letters.front().isPrint() && !event->modifiers().testFlag(Qt::ControlModifier)) {
        m_box->type(letters);
    } else if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) {
        // A stray Enter would press the dialog's first button.
        QDialog::keyPressEvent(event);
    }
}

void Presenter::ask(const FloorQuestion& question) {
    if (const auto* input = std::get_if<InputQuestion>(&question)) {
        std::erase_if(m_questions,
                      [&](const FloorQuestion& each) { return questionAbout(input->path, each) != nullptr; });
    }
    m_questions.push_back(question);
    questionsChanged();
}

void Presenter::moveSlider(const PinnedSlider& pinned) {
    if (const int notch = pinned.slider->value(); notch != 0) {
        ask(InputQuestion{pinned.path, pinValueAt(*findParameter(m_project.design, pinned.path), notch)});
    } else {
        std::erase_if(m_questions,
                      [&](const FloorQuestion& each) { return questionAbout(pinned.path, each) != nullptr; });
        questionsChanged();
    }
}

void Presenter::takeBack(std::size_t from, std::size_t count) {
    if (count > 0 && from + count <= m_questions.size()) {
        const auto first = m_questions.begin() + static_cast<std::ptrdiff_t>(from);
        m_questions.erase(first, first + static_cast<std::ptrdiff_t>(count));
        m_slides->setFocus();
        questionsChanged();
    }
}

void Presenter::questionsChanged() {
    m_news.clear();
    m_slides->setRefusal({});
    m_hasChangedSince = m_jobs.isBusy();
    if (!m_hasChangedSince) {
        findAnswer();
    }
    showQuestions();
}

void Presenter::showQuestions() {
    constexpr int linesToTheHeight = 52;
    QFont font = fontOf(TextSize::Body);
    font.setPixelSize(std::max(font.pixelSize(), height() / linesToTheHeight));
    while (const std::unique_ptr<QLayoutItem> item{m_chips->takeAt(0)}) {
        // It may be the button whose click has led here.
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    const int chipWidth = width() * 3 / 5 / std::max(2, static_cast<int>(m_questions.size())) - 6 * gap;
    for (std::size_t index = 0; m_reader && index < m_questions.size(); ++index) {
        const QString words = qText(questionText(*m_reader, m_questions[index]));
        QPushButton* chip =
            makeButton(withoutMnemonics(QFontMetrics(font).elidedText(words, Qt::ElideMiddle, chipWidth)) + "  ×",
                       tr("Take back “%1”. Ctrl+Z takes back the last question.").arg(words));
        chip->setAccessibleName(tr("Take back %1").arg(words));
        chip->setFont(font);
        connect(chip, &QPushButton::clicked, this, [this, index] { takeBack(index, 1); });
        m_chips->addWidget(chip);
    }
    const QString keys = m_questions.empty()
                             ? tr("Type to ask a question, such as “only 1.5 MW”   ·   ← → slides   ·   Esc leaves")
                             : tr("Type to ask another");
    m_hint->setText(m_news.isEmpty() ? keys : m_news);
    for (QPushButton* button : {m_takeBackAll, m_keep}) {
        button->setFont(font);
        button->setVisible(!m_questions.empty());
    }
    m_keep->setEnabled(isCurrent() && !m_questions.empty());
    m_hint->setFont(font);
    showSliders();
}

void Presenter::showSliders() {
    for (const PinnedSlider& pinned : m_sliders) {
        const ParameterView view = *findParameter(m_project.design, pinned.path);
        const double was = pinValueAt(view, 0);
        double now = was;
        for (const FloorQuestion& question : m_questions) {
            const InputQuestion* input = questionAbout(pinned.path, question);
            now = input ? std::get<double>(input->value) : now;
        }
        const QSignalBlocker quiet(pinned.slider);
        pinned.slider->setRange(lastUsefulNotch(view, -1), lastUsefulNotch(view, 1));
        // A value that was typed, or taken back, moves the slider to the nearest notch.
        const auto missAt = [&](int notch) { return std::abs(pinValueAt(view, notch) - now); };
        for (int notch = pinned.slider->minimum(); notch <= pinned.slider->maximum(); ++notch) {
            if (missAt(notch) < missAt(pinned.slider->value())) {
                pinned.slider->setValue(notch);
            }
        }
        pinned.reading->setFont(m_hint->font());
        pinned.reading->setText(
            qText(fmt::format("{}: {}{}", pinned.slider->accessibleName().toStdString(), roundedText(now, view.unit()),
                              now == was ? "" : fmt::format(" (was {})", roundedText(was, view.unit())))));
    }
}

void Presenter::findAnswer() {
    m_hasChangedSince = false;
    QTimer::singleShot(unnoticedWait, this, [this] {
        if (m_jobs.isBusy() && !m_questions.empty()) {
            m_hint->setText(tr("Working it out. The slides do not show this yet."));
        }
    });
    const std::vector<FloorQuestion> questions = m_baseline ? m_questions : std::vector<FloorQuestion>();
    m_jobs.add(
        [this, questions, asked = m_project](const std::stop_token& stop) -> Result<Answer> {
            Project project = asked;
            auto questioned =
                applyQuestions(project.design, questions, project.readings(), builtInLibrary().catalog, m_cache, stop);
            if (!questioned) {
                return passOn(questioned);
            }
            project.design = std::move(questioned->design);
            std::vector<FloorQuestion> applied = questions;
            for (const RefusedQuestion& refused : std::views::reverse(questioned->refused)) {
                applied.erase(applied.begin() + static_cast<std::ptrdiff_t>(refused.index));
            }
            return evaluateForBoard(project, m_cache, stop).map([&](Evaluation&& evaluation) {
                auto reader = std::make_shared<const QuestionReader>(project.design, evaluation.assessment.featured());
                return Answer{std::move(evaluation), std::move(questioned->refused), std::move(reader),
                              std::move(applied), std::move(questioned->boughtNothing)};
            });
        },
        [this](Result<Answer> answer) { showAnswer(std::move(answer)); });
}

void Presenter::dropRefused(std::span<const RefusedQuestion> refused) {
    for (const auto& [index, reason] : std::views::reverse(refused)) {
        m_slides->setRefusal(fmt::format("“{}” was not applied: {}. {}", questionText(*m_reader, m_questions[index]),
                                         reason, m_slides->refusal()));
        m_questions.erase(m_questions.begin() + static_cast<std::ptrdiff_t>(index));
    }
}

void Presenter::showAnswer(Result<Answer> answer) {
    if (!answer) {
        m_slides->setRefusal("The slides do not show these questions: " + answer.error().message);
    } else {
        m_box->setReader(m_reader = answer->reader);
        if (!m_hasChangedSince) {
            dropRefused(answer->refused);
        }
        if (answer->applied.empty()) {
            m_baseline = answer->evaluation;
        }
        const Evaluation* before = m_baseline && !answer->applied.empty() ? &*m_baseline : nullptr;
        m_slides->setSlides(slidesOf(answer->evaluation, before),
                            before ? std::optional(whatChanged(*before, answer->evaluation, *m_reader, answer->applied,
                                                               answer->boughtNothing))
                                   : std::nullopt);
    }
    if (m_hasChangedSince) {
        findAnswer();
    }
    showQuestions();
}

void Presenter::keep() {
    const Result<> kept = m_session.document().edit(tr("Keep the Questions"), [&](Design& design) -> Result<> {
        design = m_reader->design();
        return {};
    });
    if (kept) {
        m_project = m_session.document().project();
        m_baseline.reset();
        takeBack(0, m_questions.size());
    }
    m_news = kept ? tr("Kept in the project. Undo in the window takes it back.") : qText(kept.error().message);
    showQuestions();
}

void present(QWidget* parent, Session& session) {
    commitTyping();
    auto* presenter = new Presenter(parent, session);
    presenter->setAttribute(Qt::WA_DeleteOnClose);
    presenter->setWindowModality(Qt::WindowModal);
    presenter->setGeometry(parent->screen()->geometry());
    presenter->showFullScreen();
}

} // namespace scalewright
