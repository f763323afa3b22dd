#include "views/money/MoneyWorkspace.h"

#include "models/design/inputs/Parameters.h"
#include "reports/content/money/BillContent.h"
#include "reports/content/money/CashContent.h"
#include "reports/content/money/TcoContent.h"
#include "reports/workbook/CostWorkbook.h"
#include "views/catalog/CatalogDialog.h"
#include "views/common/FigureView.h"
#include "views/common/FileDialogs.h"
#include "views/common/PassageView.h"
#include "views/common/StaleVeil.h"
#include "views/common/Style.h"
#include "views/common/TableView.h"
#include "views/common/Typing.h"
#include "views/money/CurrencyDialog.h"
#include "views/money/OwnLineButtons.h"
#include "views/money/PurchasesPage.h"
#include "views/money/QuotePage.h"

#include <QBoxLayout>
#include <QFrame>
#include <QLabel>
#include <QPushButton>
#include <QTabBar>
#include <QTabWidget>

namespace scalewright {
namespace {

/// In the order of the tabs.
enum class MoneyPage { Tco, Bill, Quote, Purchases, Cash, OwnOrRent };

} // namespace

MoneyWorkspace::MoneyWorkspace(Session& session)
    : Workspace(session, tr("Money"), "money"), m_capital(new FigureView(tr("Capital"))),
      m_heading(makeLabel(LabelRole::Heading)), m_bill(new TableView(tr("Bill of materials"))),
      m_note(makeLabel(LabelRole::Muted)), m_purchases(new PurchasesPage(session)), m_tabs(new QTabWidget) {
    m_bill->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Maximum);
    QWidget* billPage = makeColumn({m_capital, m_heading, m_bill, makeOwnLineButtons(session, m_bill), m_note});
    static_cast<QBoxLayout*>(billPage->layout())->addStretch(1);
    m_tabs->tabBar()->setAccessibleName(tr("Money pages"));
    m_tabs->addTab(new PassageView(session, tr("Total cost")), tr("Total cost"));
    m_tabs->addTab(billPage, tr("Bill"));
    m_tabs->addTab(new QuotePage(session), tr("Quote"));
    m_tabs->addTab(m_purchases, tr("Purchases"));
    m_tabs->addTab(new PassageView(session, tr("Cash by year")), tr("Cash by year"));
    m_tabs->addTab(new PassageView(session, tr("Own or rent")), tr("Own or rent"));
    QPushButton* currency = makeLink(tr("Currency…"), tr("Convert every amount of the project to another currency."));
    QPushButton* catalog = makeLink(tr("Catalog…"), tr("Browse, add, change and share the parts and their prices."));
    QPushButton* workbook = makeLink(tr("Workbook…"), tr("Write the cost model as a spreadsheet with live formulas."));
    connect(workbook, &QPushButton::clicked, this, &MoneyWorkspace::exportWorkbook);
    m_tabs->setCornerWidget(makeRow({workbook, currency, catalog}));
    QFrame* pages = makeCard({m_tabs});
    pages->layout()->setContentsMargins(2 * gap, gap / 4, gap, gap);
    column().addWidget(veiledWhenStale(pages, session.evaluator()), 1);

    const auto inspectAnew = [this] {
        m_revealed.clear();
        Q_EMIT inspectionChanged();
    };
    connect(currency, &QPushButton::clicked, this, [this, &session] { askForCurrency(this, session); });
    connect(catalog, &QPushButton::clicked, this, [this, &session] { showCatalog(this, session); });
    connect(m_tabs, &QTabWidget::currentChanged, this, &MoneyWorkspace::refresh);
    connect(m_tabs, &QTabWidget::currentChanged, this, inspectAnew);
    connect(m_purchases, &RecordsPage::chosen, this, inspectAnew);
    connect(m_bill, &TableView::rowChosen, this, inspectAnew);
    connect(m_bill, &TableView::figureOpened, &session, &Session::arithmeticRequested);
    // Queued, so that the cell's editor has closed before a refusal takes the focus.
    connect(
        m_bill, &TableView::edited, this,
        [&session](const QString& path, const QString& typed) {
            if (const auto done = session.document().setParameter(path.toStdString(), typed.toStdString()); !done) {
                Q_EMIT session.failure(qText(done.error().message));
            }
        },
        Qt::QueuedConnection);
}

Inspection MoneyWorkspace::inspection() const {
    const Option& option = session().option();
    Inspection inspection{{pathOf(option) + ".terms", "economics"}};
    if (m_tabs->currentWidget() == m_purchases) {
        const Purchase* purchase = m_purchases->chosenPurchase();
        return {{purchase ? pathOf(option, *purchase) : pathOf(option) + ".terms",
                 purchase ? pathOf(option) + ".terms" : "horizon"}};
    }
    const Row* row = m_bill->isVisible() ? m_bill->selectedRow() : nullptr;
    if (const std::string& part = row != nullptr && m_revealed.empty() ? row->path : m_revealed;
        isWithin(part, "catalog") || isWithin(part, pathOf(option) + ".quote") ||
        isWithin(part, pathOf(option) + ".own_lines")) {
        inspection.paths.insert(inspection.paths.begin(), part);
    }
    for (const Override& own : option.overrides) {
        inspection.paths.push_back(fmt::format("{}.overrides.{}", pathOf(option), own.id));
    }
    return inspection;
}

bool MoneyWorkspace::reveal(const std::string& path) {
    const std::vector<Option>& options = session().design().options;
    if (const auto owner = std::ranges::find_if(
            options, [&](const Option& option) { return isWithin(path, pathOf(option) + ".terms"); });
        owner != options.end()) {
        session().showOption(owner->id);
        return true;
    }
    for (const Option& option : options) {
        if (const bool isQuote = isWithin(path, pathOf(option) + ".quote");
            isQuote || isWithin(path, pathOf(option) + ".own_lines")) {
            session().showOption(option.id);
            m_tabs->setCurrentIndex(static_cast<int>(isQuote ? MoneyPage::Quote : MoneyPage::Bill));
            m_revealed = path;
            Q_EMIT inspectionChanged();
            return true;
        }
        if (isWithin(path, pathOf(option) + ".purchases")) {
            const auto input = findParameter(session().design(), path);
            session().showOption(option.id);
            m_tabs->setCurrentWidget(m_purchases);
            m_purchases->choose(input ? input->record.path : path);
            return true;
        }
    }
    if (isWithin(path, "catalog")) {
        const auto input = findParameter(session().design(), path);
        m_revealed = input ? input->record.path : path;
        Q_EMIT inspectionChanged();
    }
    return isWithin(path, "catalog") || isWithin(path, "economics");
}

void MoneyWorkspace::exportWorkbook() {
    commitTyping();
    const QString path = askWhereToSave(this, tr("Export workbook"), session().design().name, tr("Workbooks"), "xlsx");
    if (path.isEmpty()) {
        return;
    }
    if (!session().evaluator().isCurrent()) {
        Q_EMIT session().failure(tr("The figures are still being worked out. Try again in a moment."));
    } else if (const auto written = writeCostWorkbook(path, *session().evaluation())) {
        Q_EMIT session().notice(tr("Wrote %1.").arg(path));
    } else {
        Q_EMIT session().failure(qText(written.error().message));
    }
}

void MoneyWorkspace::refreshBill(const OptionAssessment* assessed) {
    if (!assessed) {
        m_capital->setFigure(whyNoResult(), session().theme());
        m_bill->setTable({}, session().theme());
        m_heading->clear();
        m_note->clear();
        return;
    }
    const auto& [design, assessment] = *session().evaluation();
    m_capital->setFigure(capitalChart(assessment, design.limits, Formatter(design)), session().theme());
    m_heading->setText(qText(fmt::format("{}: {}", billTitle(*assessed), assessed->name)));
    m_bill->setTable(billTable(*assessed, design), session().theme());
    m_note->setText(qText(gpuHourNote(*assessed, Formatter(design))));
}

void MoneyWorkspace::refresh() {
    const OptionAssessment* assessed = session().assessed();
    const auto page = static_cast<MoneyPage>(m_tabs->currentIndex());
    if (page == MoneyPage::Bill) {
        refreshBill(assessed);
        return;
    }
    if (page == MoneyPage::Quote) {
        static_cast<QuotePage*>(m_tabs->currentWidget())->refresh(whyNoResult());
        return;
    }
    if (page == MoneyPage::Purchases) {
        m_purchases->refresh(whyNoResult());
        return;
    }
    auto* view = static_cast<PassageView*>(m_tabs->currentWidget());
    const Formatter format = session().resultFormat();
    if (assessed == nullptr || !assessed->score) {
        view->setMessage(whyNoResult());
    } else if (page == MoneyPage::Tco) {
        view->setPassages(tcoPassages(session().evaluation()->assessment, format));
    } else if (page == MoneyPage::Cash) {
        Passages passages{cashByYearChart(session().evaluation()->design, *assessed)};
        append(passages, cashPassages(*assessed, format));
        view->setPassages(passages);
    } else {
        view->setPassages(ownOrRentPassages(session().evaluation()->assessment, *assessed, format));
    }
}

} // namespace scalewright
