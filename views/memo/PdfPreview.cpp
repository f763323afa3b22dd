#include "views/memo/PdfPreview.h"

#include "reports/drawing/Theme.h"

#include <QPdfDocument>
#include <QScrollBar>

namespace scalewright {

PdfPreview::PdfPreview() : QPdfView(nullptr) {
    setAccessibleName(tr("Memo preview"));
    setDocument(new QPdfDocument(this));
    setPageMode(PageMode::MultiPage);
    setZoomMode(ZoomMode::FitToWidth);
    setDocumentMargins({gap, gap, gap, gap});
    setPageSpacing(2 * gap);
    setFrameShape(QFrame::NoFrame);
}

PdfPreview::~PdfPreview() {
    document()->close(); // The document reads from m_bytes, which is destroyed before it.
}

void PdfPreview::setPdf(const QByteArray& pdf) {
    const int place = verticalScrollBar()->value();
    document()->close();
    m_bytes.close();
    m_bytes.setData(pdf);
    m_bytes.open(QIODevice::ReadOnly);
    document()->load(&m_bytes);
    verticalScrollBar()->setValue(place);
}

} // namespace scalewright
