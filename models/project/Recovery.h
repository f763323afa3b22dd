#pragma once

#include "models/project/Document.h"
#include "models/project/JobQueue.h"

#include <QLockFile>
#include <QTimer>

#include <memory>

namespace scalewright {

/// Unsaved work that a crashed program left behind. Its lock keeps other programs from offering it while this object
/// exists.
struct AbandonedWork {
    QString file;
    OpenedProject opened;
    std::shared_ptr<QLockFile> lock;

    void discard() const;
};

/// Keeps a copy of a document's unsaved changes in a folder, written in the background a second after an edit. The copy
/// is removed when the changes are saved or discarded, and when this object is destroyed, so only a crash leaves one.
class Recovery : public QObject {
    Q_OBJECT

public:
    Recovery(Document& document, QString folder);
    ~Recovery() override;

    /// The user's folder for such copies.
    static QString usualFolder();

    /// Finds the newest copy that no running program holds. A copy that cannot be read is skipped, and left where it
    /// is.
    std::optional<AbandonedWork> findAbandoned() const;

    /// Opens the work in the document, with its changes marked as unsaved.
    void restore(AbandonedWork work);

    /// Whether the copy is of the document as it stands.
    bool isUpToDate() const { return !m_pause.isActive() && !m_jobs->isBusy(); }

Q_SIGNALS:
    /// Emitted for the first failed write only, and not again until a write has succeeded.
    void failed(const QString& why);

private:
    void follow();
    void write();

    Document& m_document;
    QString m_folder;
    QString m_file;
    std::shared_ptr<QLockFile> m_lock;
    bool m_hasFailed = false;
    QTimer m_pause;
    std::unique_ptr<JobQueue> m_jobs = std::make_unique<JobQueue>();
};

} // namespace scalewright
