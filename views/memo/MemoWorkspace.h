#pragma once

#include "views/common/Workspace.h"

#include <QBuffer>
#include <QTimer>

class QLabel;
class QPdfDocument;

namespace scalewright {

class StaleVeil;

/// A preview of the real PDF, and its export.
class MemoWorkspace : public Workspace {
    Q_OBJECT

public:
    /// `program` is Scalewright's own executable, which renders the memo.
    MemoWorkspace(Session& session, QString program);
    ~MemoWorkspace() override;

    Inspection inspection() const override;
    /// Asks for a file, and writes the memo of the design as it stands now.
    void exportMemo();
    bool isExporting() const { return m_exports.isBusy(); }

protected:
    void refresh() override;

private:
    void renderPreview();
    void showPreview(const Result<QByteArray>& pdf);

    QString m_program;
    /// The design that the preview shows, or is being rendered from.
    std::optional<Design> m_previewed;
    QBuffer m_bytes;
    QPdfDocument* m_pdf;
    QLabel* m_status;
    StaleVeil* m_veil = nullptr;
    QTimer m_pause;
    JobQueue m_previews;
    JobQueue m_exports;
};

} // namespace scalewright
