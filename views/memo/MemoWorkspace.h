#pragma once

#include "models/project/JobQueue.h"
#include "models/project/MemoProcess.h"
#include "views/common/Workspace.h"

#include <QTimer>

#include <optional>

class QComboBox;
class QLabel;
class QTabWidget;

namespace scalewright {

class PdfPreview;
class PinList;
class RevisionList;
class SectionList;
class StaleVeil;

/// A preview of the real PDF of the memo, the slides or a revision, and their export.
class MemoWorkspace : public Workspace {
    Q_OBJECT

public:
    /// `program` is Scalewright's own executable, which renders the PDFs.
    MemoWorkspace(Session& session, QString program);

    Inspection inspection() const override;

    /// Asks for a file, and writes it from the design as it stands now. A memo of a stored project is frozen in it.
    void exportPdf(PdfKind kind);
    /// The board paper, the appendix or both.
    PdfKind chosenVolumes() const;
    bool isExporting() const { return m_exports.isBusy(); }

protected:
    void refresh() override;

private:
    void showMainWork();
    void chooseMainWork(int entry);
    void renderPreview();
    void showRevision(const Revision& revision);
    void freezeAndWrite(const QString& path, PdfKind kind);

    QString m_program;
    /// What the preview shows, or is being rendered from. Empty while it shows a revision.
    std::optional<std::pair<PdfKind, Design>> m_previewed;
    PdfPreview* m_preview;
    SectionList* m_sections;
    PinList* m_pins;
    RevisionList* m_revisions;
    QComboBox* m_volumes;
    QLabel* m_mainWorkLabel;
    QComboBox* m_mainWork;
    QTabWidget* m_tabs;
    QLabel* m_status;
    StaleVeil* m_veil;
    QTimer m_pause;
    JobQueue m_previews;
    JobQueue m_exports;
};

} // namespace scalewright
