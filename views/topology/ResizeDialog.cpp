#include "views/topology/ResizeDialog.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/design/inputs/Parameters.h"
#include "models/project/BuiltIn.h"
#include "models/project/JobQueue.h"
#include "reports/content/topology/ResizingContent.h"
#include "reports/wording/CostWording.h"
#include "reports/wording/SizeWording.h"
#include "views/common/Session.h"
#include "views/common/Style.h"
#include "views/common/TableView.h"
#include "views/common/Typing.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>

#include <optional>

namespace scalewright {
namespace {

/// In the order of the dialog's list.
enum class SizeBy { Nodes, Power, Budget, AllLimits };

constexpr int typingPauseMilliseconds = 250;

class ResizeDialog : public QDialog {
public:
    ResizeDialog(QWidget* parent, Session& session)
        : QDialog(parent), m_project(session.document().project()), m_optionId(session.option().id),
          m_by(new QComboBox), m_figure(new QLineEdit), m_finding(makeLabel(LabelRole::Heading)),
          m_parts(new TableView(tr("Parts"))), m_card(makeCard({m_parts}, gap)), m_remark(makeLabel(LabelRole::Muted)),
          m_progress(new QProgressBar), m_theme(session.theme()), m_format(session.format()) {
        setWindowTitle(tr("Resize %1").arg(qText(labelOf(option()))));
        setMinimumSize(720, 560);
        m_finding->setAccessibleName(tr("Finding"));
        m_by->setAccessibleName(tr("Size by"));
        m_by->addItems({tr("To this many nodes"), tr("To the largest within this power"),
                        tr("To the largest within this budget"),
                        tr("To the largest within the project's limits and hall")});
        m_figure->setAccessibleName(tr("Size"));
        m_progress->setAccessibleName(tr("Progress of the resizing"));
        m_progress->setRange(0, 0);
        QPushButton* doubling = makeButton(tr("&Double it"), tr("Try twice the present nodes."));
        doubling->setAutoDefault(false);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        m_add = buttons->addButton(tr("&Add as an option"), QDialogButtonBox::AcceptRole);
        m_add->setToolTip(tr("Keep this option as it is, and add the resized one beside it."));
        m_apply = buttons->addButton(tr("&Resize"), QDialogButtonBox::AcceptRole);

        auto* target = new QHBoxLayout;
        target->addWidget(m_by);
        target->addWidget(m_figure, 1);
        target->addWidget(doubling);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(2 * gap, 2 * gap, 2 * gap, 2 * gap);
        column->setSpacing(gap);
        column->addLayout(target);
        column->addWidget(m_finding);
        column->addWidget(m_progress);
        column->addWidget(m_card, 100);
        column->addWidget(m_remark);
        column->addStretch(1);
        column->addWidget(buttons);

        m_pause.setSingleShot(true);
        connect(&m_pause, &QTimer::timeout, this, &ResizeDialog::workOut);
        connect(m_figure, &QLineEdit::textChanged, this, &ResizeDialog::restart);
        connect(m_by, &QComboBox::currentIndexChanged, this, &ResizeDialog::suggestFigure);
        connect(doubling, &QPushButton::clicked, this, [this] {
            m_by->setCurrentIndex(static_cast<int>(SizeBy::Nodes));
            m_figure->setText(qText(countText(2 * option().cluster.nodeCount())));
        });
        connect(m_add, &QPushButton::pressed, this, [this] { m_makesNewOption = true; });
        connect(m_apply, &QPushButton::pressed, this, [this] { m_makesNewOption = false; });
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        const OptionAssessment* assessed = session.assessed();
        m_by->setCurrentIndex(
            static_cast<int>(assessed != nullptr && assessed->largestFit ? SizeBy::AllLimits : SizeBy::Nodes));
        suggestFigure();
    }

    /// Both require that the dialog was accepted.
    const Design& resized() const { return m_resized; }
    bool makesNewOption() const { return m_makesNewOption; }

private:
    const Option& option() const { return *findById(m_project.design.options, m_optionId); }
    SizeBy sizeBy() const { return static_cast<SizeBy>(m_by->currentIndex()); }

    /// The input that the figure is read like.
    ParameterView figureInput() const {
        const std::string limit = sizeBy() == SizeBy::Power ? "limits.power" : "limits.budget";
        return *findParameter(m_project.design,
                              sizeBy() == SizeBy::Nodes ? pathOf(option()) + ".cluster.nodes" : limit);
    }

    void suggestFigure() {
        const bool takesFigure = sizeBy() != SizeBy::AllLimits;
        m_figure->setEnabled(takesFigure);
        m_figure->setPlaceholderText(takesFigure ? QString() : tr("No figure is needed"));
        m_figure->setText(takesFigure && figureInput().value() != Value(0.0) ? qText(figureInput().text()) : QString());
        m_figure->selectAll();
        if (!m_by->hasFocus()) {
            m_figure->setFocus();
        }
        restart();
    }

    Result<SizeTarget> target() const {
        if (sizeBy() == SizeBy::AllLimits) {
            const SizeLimits limits = sizeLimitsOf(m_project.design, option());
            const bool hasAny =
                limits.budget.value > 0 || limits.power.value > 0 || limits.racks > 0 || limits.fitsHall;
            return hasAny ? Result<SizeTarget>({.limits = limits})
                          : fail("the project has no budget, power limit or hall that this option is held to");
        }
        const std::string typed = m_figure->text().trimmed().toStdString();
        const auto value = typed.empty() ? Result<Value>(0.0) : figureInput().parse(typed);
        if (!value || *value == Value(0.0)) {
            return value ? fail("type a figure above 0") : passOn(value);
        }
        const double figure = std::get<double>(*value);
        return SizeTarget{
            sizeBy() == SizeBy::Nodes ? std::llround(figure) : 0,
            {Money(sizeBy() == SizeBy::Budget ? figure : 0), Watts(sizeBy() == SizeBy::Power ? figure : 0)}};
    }

    void restart() {
        m_jobs.cancel();
        showOnly(sizeBy() == SizeBy::Nodes ? tr("Wiring and evaluating the new size…")
                                           : tr("Finding the largest size that fits…"),
                 {});
        m_progress->show();
        m_pause.start(typingPauseMilliseconds);
    }

    void workOut() {
        const Result<SizeTarget> wanted = target();
        if (!wanted) {
            showOnly(tr("Choose a size"), wanted.error().message);
        } else if (wanted->nodes == option().cluster.nodeCount()) {
            showOnly(tr("Choose a size"), "type another number of nodes, or choose a limit to fit");
        } else {
            m_jobs.add(
                [this, size = *wanted](const std::stop_token& stop) {
                    return resizeOption(m_project.design, m_project.readings(), m_optionId, size,
                                        builtInLibrary().catalog, m_cache, stop);
                },
                [this](Result<ResizedOption> resized) { showResult(std::move(resized)); });
        }
    }

    void showOnly(const QString& finding, const std::string& clause) {
        m_finding->setText(finding);
        m_remark->setText(
            qText(clause.empty() || clause.ends_with('.') ? capitalised(clause) : capitalised(clause) + "."));
        m_card->hide();
        m_progress->hide();
        m_add->setEnabled(false);
        m_apply->setEnabled(false);
    }

    void showResult(Result<ResizedOption> resized) {
        if (!resized) {
            showOnly(tr("It cannot be resized that way"), resized.error().message);
            return;
        }
        m_finding->setText(qText(resizedText(*resized, m_format)));
        m_parts->setTable(resizingTable(resized->parts, m_format), m_theme);
        m_remark->setText(resized->parts.gpus > resized->parts.gpusBefore
                              ? tr("If the present cluster were built first, and at the catalog's prices: %1")
                                    .arg(qText(resizingText(resized->parts, m_format)))
                              : QString());
        m_resized = std::move(resized->design);
        m_progress->hide();
        m_card->show();
        m_add->setEnabled(true);
        m_apply->setEnabled(true);
        m_apply->setDefault(true);
    }

    Project m_project;
    std::string m_optionId;
    QComboBox* m_by;
    QLineEdit* m_figure;
    QLabel* m_finding;
    TableView* m_parts;
    QFrame* m_card;
    QLabel* m_remark;
    QProgressBar* m_progress;
    QPushButton* m_add = nullptr;
    QPushButton* m_apply = nullptr;
    Theme m_theme;
    Formatter m_format;
    Design m_resized;
    bool m_makesNewOption = false;
    QTimer m_pause;
    /// Only the jobs use it, one at a time.
    AssessCache m_cache;
    JobQueue m_jobs;
};

} // namespace

void showResize(QWidget* parent, Session& session) {
    commitTyping();
    ResizeDialog dialog(parent, session);
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    Option option = *findById(dialog.resized().options, session.option().id);
    if (dialog.makesNewOption()) {
        const bool nameGivesSize = option.name != session.option().name;
        option.name = unusedName(
            session.design().options,
            nameGivesSize ? option.name
                          : fmt::format("{}, {}", labelOf(option), counted(option.cluster.nodeCount(), "node")));
        option.id = unusedId(session.design().options, "resized");
    }
    const bool isDone = session.edit(QObject::tr("Resize the Cluster"), [&](Design& design) {
        (dialog.makesNewOption() ? design.options.emplace_back() : session.optionIn(design)) = option;
        design.catalog = dialog.resized().catalog;
        return Result<>();
    });
    if (isDone) {
        session.showOption(option.id);
    }
}

} // namespace scalewright
