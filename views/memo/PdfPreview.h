#pragma once

#include <QBuffer>
#include <QPdfView>

namespace scalewright {

/// The pages of a PDF that is held in memory.
class PdfPreview : public QPdfView {
    Q_OBJECT

public:
    PdfPreview();
    ~PdfPreview() override;

    /// Shows another PDF at the same scroll position.
    void setPdf(const QByteArray& pdf);
    const QByteArray& pdf() const { return m_bytes.data(); }

private:
    QBuffer m_bytes;
};

} // namespace scalewright
