#include "views/money/QuotePage.h"

#include "models/core/Ids.h"
#include "models/cost/quote/PricedBill.h"
#include "models/project/BuiltIn.h"
#include "reports/content/money/QuoteContent.h"
#include "views/common/PassageView.h"
#include "views/common/Style.h"
#include "views/common/Typing.h"
#include "views/money/QuoteDialog.h"

#include <QBoxLayout>
#include <QDropEvent>
#include <QFileDialog>
#include <QMimeData>
#include <QPushButton>

namespace scalewright {

QuotePage::QuotePage(Session& session)
    : m_session(session), m_view(new PassageView(session, tr("Quote"))),
      m_edit(makeButton(tr("Match lines…"), tr("Change what each line of the quote pays for."))),
      m_remove(makeButton(tr("Remove quote"), tr("Price this option from the catalog again."))) {
    setAcceptDrops(true);
    QPushButton* choose = makeButton(tr("Import a quote…"), tr("Price this option from a vendor's CSV or xlsx file."));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, gap, 0, 0);
    column->addWidget(makeRow({choose, m_edit, m_remove, nullptr}));
    column->addWidget(m_view, 1);
    connect(choose, &QPushButton::clicked, this, &QuotePage::chooseFile);
    connect(m_edit, &QPushButton::clicked, this,
            [this] { preview([](const std::stop_token&) { return nullptr; }, {}); });
    connect(m_remove, &QPushButton::clicked, this, &QuotePage::removeQuote);
    connect(&session.document(), &Document::replaced, this, [this] { m_jobs.cancel(); });
}

void QuotePage::refresh(const std::string& whyNoResult) {
    m_edit->setEnabled(m_session.option().quote.isGiven());
    m_remove->setEnabled(m_session.option().quote.isGiven());
    const OptionAssessment* assessed = m_session.assessed();
    if (assessed == nullptr) {
        m_view->setMessage(whyNoResult);
        return;
    }
    const Design& design = m_session.evaluation()->design;
    if (const Option& option = *findById(design.options, assessed->id); option.quote.isGiven()) {
        m_view->setPassages(quotePassages(design, option, assessed->cost.bill));
    } else {
        m_view->setMessage(
            "This option has no quote, so it takes the catalog's prices. Drop a vendor's CSV or xlsx file "
            "here. Its prices will change this option only.");
    }
}

void QuotePage::chooseFile() {
    const QString path = QFileDialog::getOpenFileName(window(), tr("Import a quote"), {},
                                                      tr("Quotes (*.csv *.xlsx *.tsv *.txt);;All files (*)"));
    if (!path.isEmpty()) {
        importFile(path);
    }
}

void QuotePage::importFile(const QString& path) {
    const auto read = [path](const std::stop_token& stop) {
        return readQuoteFile(path, stop).map([](QuoteSheet&& sheet) {
            return std::make_shared<const QuoteSheet>(std::move(sheet));
        });
    };
    preview(read, QFileInfo(path).fileName());
}

void QuotePage::take(const SharedEvidenceFile& file, const QString& name) {
    const auto withWarnings = [file](const std::stop_token&) {
        QuoteSheet sheet = *file->reading.quote;
        sheet.warnings = file->reading.warnings;
        return std::make_shared<const QuoteSheet>(std::move(sheet));
    };
    preview(withWarnings, name);
}

void QuotePage::preview(const SheetSource& source, const QString& name) {
    commitTyping();
    const auto prepare = [source, design = m_session.design(), id = m_session.option().id,
                          fileName = name.toStdString()](const std::stop_token& stop) {
        return source(stop).map([&](const std::shared_ptr<const QuoteSheet>& sheet) {
            return QuoteDraft{id, drawnParts(design, *findById(design.options, id)),
                              offeredParts(design, builtInLibrary().catalog), sheet, fileName};
        });
    };
    m_jobs.add(prepare, [this](Result<QuoteDraft> draft) {
        if (!draft) {
            Q_EMIT m_session.failure(qText(draft.error().message));
        } else if (findById(m_session.design().options, draft->optionId) != nullptr) {
            (new QuoteDialog(m_session, std::move(*draft), this))->open();
        }
    });
}

void QuotePage::removeQuote() {
    m_session.edit(tr("Remove Quote"), [this](Design& design) {
        m_session.optionIn(design).quote = {};
        return Result<>();
    });
}

void QuotePage::dragEnterEvent(QDragEnterEvent* event) {
    const QList<QUrl> files = event->mimeData()->urls();
    if (files.size() == 1 && files.front().isLocalFile()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void QuotePage::dropEvent(QDropEvent* event) {
    importFile(event->mimeData()->urls().value(0).toLocalFile());
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

} // namespace scalewright
