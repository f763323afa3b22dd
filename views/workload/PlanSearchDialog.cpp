#include "views/workload/PlanSearchDialog.h"

#include "models/core/QuantityText.h"
#include "models/project/JobQueue.h"
#include "reports/content/workload/PlanSearchContent.h"
#include "views/common/Session.h"
#include "views/common/Style.h"
#include "views/common/Typing.h"

#include <QAbstractTableModel>
#include <QBoxLayout>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTableView>

#include <algorithm>
#include <memory>
#include <span>

namespace scalewright {
namespace {

/// This keeps the memory of a ranking to about 150 MB.
constexpr std::size_t mostPlansListed = 1'000'000;

/// Makes a row's text only when it is shown.
class PlanListModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// The model refers to both arguments, so they must outlive it or the next call.
    void show(const PlanComparison& comparison, std::span<const PlacedPlan> plans) {
        beginResetModel();
        m_comparison = &comparison;
        m_plans = plans;
        m_columns = planColumns(comparison);
        m_madeRow = -1;
        endResetModel();
    }

    const PlacedPlan& planAt(int row) const { return m_plans[row]; }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_plans.size());
    }
    int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
    }

    QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid()) {
            return {};
        }
        switch (role) {
        case Qt::DisplayRole:
            return qText(rowAt(index.row()).cells[index.column()].text);
        case Qt::FontRole:
            return fontOf(TextSize::Body, rowAt(index.row()).isStressed ? QFont::DemiBold : QFont::Normal);
        default:
            return headerData(index.column(), Qt::Horizontal, role);
        }
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal || section < 0 || section >= columnCount({})) {
            return {};
        }
        if (role == Qt::TextAlignmentRole) {
            return static_cast<int>(Qt::AlignVCenter | (m_columns[section].isFigure ? Qt::AlignRight : Qt::AlignLeft));
        }
        return role == Qt::DisplayRole ? qText(m_columns[section].heading) : QVariant();
    }

private:
    const Row& rowAt(int row) const {
        if (std::exchange(m_madeRow, row) != row) {
            m_row = planRow(*m_comparison, planAt(row));
        }
        return m_row;
    }

    const PlanComparison* m_comparison = nullptr;
    std::span<const PlacedPlan> m_plans;
    std::vector<Column> m_columns;
    mutable int m_madeRow = -1;
    mutable Row m_row;
};

class PlanSearchDialog : public QDialog {
public:
    PlanSearchDialog(QWidget* parent, const Session& session)
        : QDialog(parent), m_finding(makeLabel(LabelRole::Heading, tr("Timing every plan…"))), m_scope(new QComboBox),
          m_model(new PlanListModel(this)), m_table(new QTableView), m_note(makeLabel(LabelRole::Muted)) {
        setWindowTitle(tr("Find best plan"));
        resize(1180, 640);
        m_finding->setAccessibleName(tr("Finding"));
        m_note->setAccessibleName(tr("Search note"));
        m_scope->setAccessibleName(tr("Plans to list"));
        m_scope->setToolTip(tr("A layout is a choice of TP, PP, CP and EP."));
        m_scope->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        setUpTable();

        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        m_use = buttons->addButton(tr("&Use this plan"), QDialogButtonBox::AcceptRole);
        m_use->setToolTip(tr("Give the selected plan to this option. Undo takes it back."));
        m_use->setEnabled(false);
        auto* top = new QHBoxLayout;
        top->addWidget(m_finding, 1);
        top->addWidget(m_scope);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(2 * gap, 2 * gap, 2 * gap, 2 * gap);
        column->setSpacing(gap);
        column->addLayout(top);
        column->addWidget(makeCard({m_table}, gap), 1);
        column->addWidget(m_note);
        column->addWidget(buttons);
        m_scope->hide();

        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(m_table, &QTableView::doubleClicked, this, &QDialog::accept);
        connect(m_scope, &QComboBox::currentIndexChanged, this, [this] { listPlans(); });
        m_jobs.add(
            [design = session.design(),
             correction = session.assessed() ? session.assessed()->review.correction() : noCorrection,
             option = session.option()](const std::stop_token& stop) {
                return std::make_shared<const Result<PlanComparison>>(
                    comparePlans(design, option, correction, mostPlansListed, stop));
            },
            [this](std::shared_ptr<const Result<PlanComparison>> result) { showResult(std::move(result)); });
    }

    /// Requires that the dialog was accepted.
    PlanOffer chosen() const {
        return comparison().offerOf(m_model->planAt(std::max(0, m_table->currentIndex().row())));
    }

private:
    const PlanComparison& comparison() const { return **m_result; }

    void setUpTable() {
        m_table->setAccessibleName(tr("Plans"));
        m_table->setModel(m_model);
        m_table->setShowGrid(false);
        m_table->setTextElideMode(Qt::ElideNone);
        m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
        m_table->setSelectionMode(QAbstractItemView::SingleSelection);
        m_table->setTabKeyNavigation(false);
        m_table->horizontalHeader()->setSectionsClickable(false);
        m_table->horizontalHeader()->setHighlightSections(false);
        m_table->verticalHeader()->hide();
        m_table->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    }

    void showResult(std::shared_ptr<const Result<PlanComparison>> result) {
        m_result = std::move(result);
        if (!*m_result) {
            m_finding->setText(tr("There is no plan to offer"));
            m_note->setText(qText(m_result->error().message));
            m_table->parentWidget()->hide();
            resize(minimumSizeHint().expandedTo({560, 0}).width(), layout()->totalHeightForWidth(560));
            return;
        }
        const PlanRanking& ranking = comparison().ranking;
        const QString listed = qText(counted(std::ssize(ranking.plans), "plan"));
        m_finding->setText(qText(planFinding(comparison())));
        m_note->setText(qText(planSearchNote(comparison())));
        m_scope->addItems(
            {tr("The best of each layout"),
             (ranking.running > std::ssize(ranking.plans) ? tr("The first %1") : tr("All %1")).arg(listed)});
        m_scope->show();
        m_use->setEnabled(true);
        m_use->setDefault(true);
        m_table->setFocus();
    }

    void listPlans() {
        const PlanRanking& ranking = comparison().ranking;
        m_model->show(comparison(), m_scope->currentIndex() == 0 ? ranking.layouts : ranking.plans);
        fitColumnsAndRows();
        m_table->selectRow(0);
    }

    /// A list may have a million rows, so a sample of them is measured, and all get the height of its tallest.
    void fitColumnsAndRows() {
        constexpr int planColumn = 1;
        constexpr int mostRowsMeasured = 200;
        constexpr int reasonWidth = 230;
        const QFontMetrics metrics(fontOf(TextSize::Body, QFont::DemiBold));
        QHeaderView* header = m_table->horizontalHeader();
        const int reasonColumn = header->count() - 1;
        const int rows = m_model->rowCount({});
        const auto mostOf = [&](int column, const std::function<int(const QString&)>& measure) {
            int most = 0;
            for (int row = 0; row < rows; row += 1 + rows / mostRowsMeasured) {
                most = std::max(most, measure(m_model->index(row, column).data().toString()));
            }
            return most;
        };
        const auto widthOfText = [&](const QString& text) { return metrics.horizontalAdvance(text) + 4 * gap; };
        for (int column = 0; column < reasonColumn; ++column) {
            header->resizeSection(column, std::max(header->sectionSizeHint(column), mostOf(column, widthOfText)));
        }
        header->resizeSection(reasonColumn, reasonWidth);
        const int room = m_table->viewport()->width() - header->length() + header->sectionSize(planColumn);
        header->resizeSection(planColumn, std::max(reasonWidth, room));
        int height = 2 * metrics.height();
        for (const int column : {planColumn, reasonColumn}) {
            const QRect cell(0, 0, header->sectionSize(column) - 4 * gap, 0);
            height = std::max(height, mostOf(column, [&](const QString& text) {
                                  return metrics.boundingRect(cell, Qt::TextWordWrap, text).height();
                              }));
        }
        m_table->verticalHeader()->setDefaultSectionSize(height + gap);
    }

    void resizeEvent(QResizeEvent* event) override {
        QDialog::resizeEvent(event);
        if (m_model->rowCount({}) > 0) {
            fitColumnsAndRows();
        }
    }

    QLabel* m_finding;
    QComboBox* m_scope;
    PlanListModel* m_model;
    QTableView* m_table;
    QLabel* m_note;
    QPushButton* m_use = nullptr;
    std::shared_ptr<const Result<PlanComparison>> m_result;
    JobQueue m_jobs;
};

} // namespace

void findBestPlan(QWidget* parent, Session& session) {
    commitTyping();
    PlanSearchDialog dialog(parent, session);
    if (dialog.exec() == QDialog::Accepted) {
        session.edit(QObject::tr("Use the Plan"), [&](Design& design) {
            dialog.chosen().applyTo(session.optionIn(design));
            return Result<>();
        });
    }
}

} // namespace scalewright
