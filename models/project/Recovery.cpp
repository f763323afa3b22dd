#include "models/project/Recovery.h"

#include "models/project/store/Database.h"
#include "models/project/store/ProjectStore.h"

#include <QDir>
#include <QSqlQuery>
#include <QStandardPaths>
#include <QUuid>

namespace scalewright {
namespace {

/// Locks a recovery copy. Returns null if a running program holds the lock.
std::shared_ptr<QLockFile> lockOf(const QString& file) {
    auto lock = std::make_shared<QLockFile>(file + ".lock");
    lock->setStaleLockTime(0); // only the end of its process frees it
    return lock->tryLock() ? lock : nullptr;
}

void removeCopy(const QString& file) {
    removeDatabaseFile(file);
    // Writing to a copy from an earlier release upgrades it and leaves a backup, which must be removed too.
    const QFileInfo copy(file);
    for (const QFileInfo& backup : copy.dir().entryInfoList({copy.fileName() + ".format-*.backup*"}, QDir::Files)) {
        QFile::remove(backup.filePath());
    }
}

Result<> writeCopy(const QString& file, Project project, const QString& storePath) {
    const QByteArray digest = std::exchange(project.storedDigest, {});
    return updateStoredProject(file, project).and_then([&] {
        Database database(file, Database::Access::ReadWrite);
        database.run("CREATE TABLE IF NOT EXISTS recovery_origin (id INTEGER PRIMARY KEY, path TEXT, digest BLOB)");
        database.run("INSERT OR REPLACE INTO recovery_origin VALUES (1, ?, ?)", {storePath, digest});
        return database.status();
    });
}

} // namespace

void AbandonedWork::discard() const {
    removeCopy(file);
}

Recovery::Recovery(Document& document, QString folder)
    : m_document(document), m_folder(std::move(folder)),
      m_file(QString("%1/%2.%3").arg(m_folder, QUuid::createUuid().toString(QUuid::Id128), projectSuffix)) {
    m_pause.setSingleShot(true);
    m_pause.setInterval(std::chrono::seconds(1));
    connect(&m_pause, &QTimer::timeout, this, &Recovery::write);
    connect(&document, &Document::changed, this, &Recovery::follow);
    connect(&document, &Document::saved, this, &Recovery::follow);
    // Changes that were saved or discarded must not be offered again, and their revisions must not reach the next
    // project's copy.
    for (const auto signal : {&Document::saved, &Document::replaced}) {
        connect(&document, signal, this, [this] {
            m_jobs->add(
                [file = m_file](const std::stop_token&) {
                    removeCopy(file);
                    return Result<>();
                },
                [](const Result<>&) {});
        });
    }
}

Recovery::~Recovery() {
    m_jobs.reset();
    removeCopy(m_file);
}

QString Recovery::usualFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

void Recovery::follow() {
    // Further edits do not restart the timer, so that a copy is also written during a long drag.
    if (!m_pause.isActive()) {
        m_pause.start();
    }
}

void Recovery::write() {
    if (m_jobs->isBusy()) {
        m_pause.start();
        return;
    }
    if (!m_document.isModified()) {
        removeCopy(m_file);
        return;
    }
    if (!m_lock && QDir().mkpath(m_folder)) {
        m_lock = lockOf(m_file);
    }
    m_jobs->add([file = m_file, project = m_document.project(), storePath = m_document.storePath()](
                    const std::stop_token&) { return writeCopy(file, project, storePath); },
                [this](const Result<>& written) {
                    if (!std::exchange(m_hasFailed, !written) && !written) {
                        Q_EMIT failed(tr("Unsaved changes would not survive a crash. The copy in %1 failed: %2.")
                                          .arg(m_folder, QString::fromStdString(written.error().message)));
                    }
                });
}

std::optional<AbandonedWork> Recovery::findAbandoned() const {
    for (const QFileInfo& file :
         QDir(m_folder).entryInfoList({QString("*.%1").arg(projectSuffix)}, QDir::Files, QDir::Time)) {
        const std::shared_ptr<QLockFile> lock = lockOf(file.filePath());
        auto opened = lock ? openProject(file.filePath()) : fail("it is in use");
        if (!opened) {
            continue;
        }
        opened->storePath.clear();
        opened->project.storedDigest.clear();
        Database(file.filePath(), Database::Access::ReadOnly)
            .select("SELECT path, digest FROM recovery_origin", {}, [&](const QSqlQuery& row) {
                opened->storePath = row.value(0).toString();
                opened->project.storedDigest = row.value(1).toByteArray();
            });
        return AbandonedWork{file.filePath(), std::move(*opened), lock};
    }
    return std::nullopt;
}

void Recovery::restore(AbandonedWork work) {
    m_document.reset(std::move(work.opened));
    m_document.undoStack().resetClean();
    // Taking over the abandoned copy leaves no moment at which the changes are not on disk.
    m_file = work.file;
    m_lock = std::move(work.lock);
}

} // namespace scalewright
