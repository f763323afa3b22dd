#include "views/memo/MemoWorkspace.h"

#include "models/design/QuantityText.h"
#include "models/project/MemoProcess.h"
#include "views/common/FileDialogs.h"
#include "views/common/StaleVeil.h"
#include "views/common/Style.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPdfDocument>
#include <QPdfView>
#include <QPushButton>

namespace scalewright {

MemoWorkspace::MemoWorkspace(Session& session, QString program)
    : Workspace(session, tr("Memo"), "memo"), m_program(std::move(program)), m_pdf(new QPdfDocument(this)),
      m_status(makeLabel(LabelRole::Muted)) {
    auto* view = new QPdfView(this);
    view->setAccessibleName(tr("Memo preview"));
    view->setDocument(m_pdf);
    view->setPageMode(QPdfView::PageMode::MultiPage);
    view->setZoomMode(QPdfView::ZoomMode::FitToWidth);
    view->setDocumentMargins({6 * gap, 2 * gap, 6 * gap, 2 * gap});
    view->setPageSpacing(2 * gap);
    view->setFrameShape(QFrame::NoFrame);
    m_veil = new StaleVeil(view);

    QPushButton* exportButton = makeButton(tr("Export PDF…"), tr("Write this memo to a file."));
    exportButton->setProperty("role", "primary");
    auto* tools = new QHBoxLayout;
    tools->addWidget(exportButton);
    tools->addWidget(m_status, 1);
    column().addLayout(tools);
    column().addWidget(view, 1);

    m_pause.setSingleShot(true);
    m_pause.setInterval(100);
    connect(&m_pause, &QTimer::timeout, this, &MemoWorkspace::renderPreview);
    connect(exportButton, &QPushButton::clicked, this, &MemoWorkspace::exportMemo);
}

MemoWorkspace::~MemoWorkspace() {
    m_pdf->close(); // it reads from m_bytes, which goes first
}

Inspection MemoWorkspace::inspection() const {
    return {{""}};
}

void MemoWorkspace::refresh() {
    if (m_previewed != session().design()) {
        m_previewed = session().design();
        m_previews.cancel();
        m_veil->setStale(true);
        m_status->setText(tr("Updating the preview…"));
        m_pause.start();
    }
}

void MemoWorkspace::renderPreview() {
    m_previewed = session().design();
    m_previews.add([program = m_program, snapshot = session().document().project()](
                       const std::stop_token& stop) { return renderMemoInChild(program, snapshot, stop); },
                   [this](const Result<QByteArray>& pdf) { showPreview(pdf); });
}

void MemoWorkspace::showPreview(const Result<QByteArray>& pdf) {
    if (!pdf) {
        m_status->setText(qText(pdf.error().message));
        return;
    }
    m_pdf->close();
    m_bytes.close();
    m_bytes.setData(*pdf);
    m_bytes.open(QIODevice::ReadOnly);
    m_pdf->load(&m_bytes);
    m_veil->setStale(false);
    m_status->setText(qText(counted(m_pdf->pageCount(), "page") + ", A4"));
}

void MemoWorkspace::exportMemo() {
    const QString path = askWhereToSave(window(), tr("Export memo"), session().design().name, tr("PDF files"), "pdf");
    if (path.isEmpty()) {
        return;
    }
    Q_EMIT session().notice(tr("Writing the memo…"));
    m_exports.add(
        [path, program = m_program, snapshot = session().document().project()](const std::stop_token& stop) {
            return renderMemoInChild(program, snapshot, stop).and_then([&](const QByteArray& pdf) {
                return writeWholeFile(path, [&](QIODevice& file) {
                    file.write(pdf);
                    return Result<>();
                });
            });
        },
        [this, path](const Result<>& written) {
            if (written) {
                Q_EMIT session().notice(tr("Wrote %1.").arg(path));
            } else {
                Q_EMIT session().failure(qText(written.error().message));
            }
        });
}

} // namespace scalewright
