#include "models/project/store/ProjectStore.h"

#include "models/core/Version.h"
#include "models/design/json/DesignJson.h"
#include "models/project/files/WholeFile.h"
#include "models/project/store/EvidenceTables.h"
#include "models/project/store/RevisionTables.h"

#include <QCryptographicHash>
#include <QFile>
#include <QFileInfo>
#include <QTemporaryDir>

#include <set>

namespace scalewright {
namespace {

QByteArray digestOfJson(const std::string& json) {
    return QCryptographicHash::hash(QByteArray::fromStdString(json), QCryptographicHash::Sha256);
}

std::string storedJson(Database& database) {
    return database.valueOf("SELECT json FROM design").toString().toStdString();
}

/// SQLite would say only that the database is read-only. It also needs the folder, for its journal.
Result<> checkWritable(const QString& path) {
    const QFileInfo file(path);
    if (!QFileInfo(file.absolutePath()).isWritable()) {
        return fail("it could not be saved, because its folder is read-only");
    }
    return file.exists() && !file.isWritable() ? fail("it could not be saved, because it is read-only") : Result<>();
}

Result<> checkIdentity(Database& database, Migrations migrations) {
    const int newestVersion = formatVersionAfter(migrations);
    const int application = database.valueOf("PRAGMA application_id").toInt();
    const int version = database.valueOf("PRAGMA user_version").toInt();
    const QString integrity = database.valueOf("PRAGMA quick_check(1)").toString();
    if (const auto status = database.status(); !status) {
        return fail("it cannot be read as a project ({})", status.error().message);
    }
    if (application != projectApplicationId || version < 1) {
        return fail("it is an SQLite database, but not a Scalewright project");
    }
    if (version > newestVersion) {
        return fail("it is from a newer release (format {}; this one reads {}): upgrade Scalewright", version,
                    newestVersion);
    }
    if (integrity != "ok") {
        return fail("the project file is damaged; restore it from a copy");
    }
    return {};
}

Result<> commit(Database& database) {
    database.run("COMMIT");
    return database.status().map_error(
        [](const Error& error) { return Error{fmt::format("it could not be saved ({})", error.message)}; });
}

Result<> storeAndCommit(Database& database, const Project& project) {
    database.run(
        "INSERT OR REPLACE INTO design VALUES (1, ?, ?)",
        {QString::fromStdString(writeDesign(project.design)), QString::fromStdString(std::string(programVersion()))});
    for (const SharedRevision& revision : project.revisions) {
        storeRevision(database, *revision);
        storeFiles(database, project, revision->files);
    }
    storeEvidence(database, project);
    return commit(database);
}

Result<> writeNewDatabase(const QString& path, const Project& project) {
    Database database(path, Database::Access::ReadWrite);
    database.run("BEGIN IMMEDIATE");
    database.run(QString("PRAGMA application_id = %1").arg(projectApplicationId));
    database.run(QString("PRAGMA user_version = %1").arg(formatVersionAfter(projectMigrations())));
    database.run(
        "CREATE TABLE design (id INTEGER PRIMARY KEY CHECK (id = 1), json TEXT NOT NULL, saved_by TEXT NOT NULL)");
    createEvidenceTables(database);
    createRevisionTables(database);
    return storeAndCommit(database, project);
}

/// SQLite keeps its side files beside the file that a link leads to.
QString sideFileOf(const QString& path, const char* suffix) {
    return QFileInfo(path).canonicalFilePath() + suffix;
}

/// SQLite applies a write-ahead log to any database of its name. A database that has one of its own says so in byte 18
/// of its header (the write version of the SQLite file format: 2 with such a log, and 1 without).
Result<> checkNoForeignLog(const QString& path) {
    constexpr qsizetype writeVersionOffset = 18;
    const QFileInfo log(sideFileOf(path, "-wal"));
    QFile file(path);
    if (log.size() == 0 || !file.open(QIODevice::ReadOnly) || file.read(writeVersionOffset + 1).endsWith('\2')) {
        return {};
    }
    return fail("{} beside it is left from another database, and would bring that one's content back; move it away",
                log.fileName().toStdString());
}

/// Leaves the database in a transaction, in the present format.
Result<> beginChange(Database& database, const QString& path, Migrations migrations) {
    return checkIdentity(database, migrations)
        .and_then([&] { return checkWritable(path); })
        .and_then([&] { return migrateWithBackup(database, path, migrations); })
        .map([&] { database.run("BEGIN IMMEDIATE"); });
}

Result<Project> loadOlderProject(Database& database, const Library& library, Migrations migrations) {
    const QTemporaryDir folder;
    const QString copy = folder.filePath("migrated.scalewright");
    database.run("COMMIT");
    if (const auto copied = folder.isValid() ? copyDatabase(database, copy) : fail("there is no temporary folder");
        !copied) {
        return fail("it is in an older format, and no copy could be made to read it from ({})", copied.error().message);
    }
    Database writable(copy, Database::Access::ReadWrite);
    // The digest is of the migrated design, which is what the file itself holds once any change has migrated it.
    return migrate(writable, migrations).and_then([&] { return loadStoredProject(copy, library, migrations); });
}

} // namespace

QByteArray digestOf(const Design& design) {
    return digestOfJson(writeDesign(design));
}

Result<Project> loadStoredProject(const QString& path, const Library& library, Migrations migrations) {
    if (const auto own = checkNoForeignLog(path); !own) {
        return passOn(own);
    }
    const bool needsRollback = QFileInfo::exists(sideFileOf(path, "-journal"));
    Database database(path, needsRollback ? Database::Access::ReadWrite : Database::Access::ReadOnly);
    database.run("BEGIN"); // one view of the file, even if another program saves meanwhile
    if (const auto identity = checkIdentity(database, migrations); !identity) {
        return passOn(identity);
    }
    if (database.valueOf("PRAGMA user_version").toInt() < formatVersionAfter(migrations)) {
        return loadOlderProject(database, library, migrations);
    }
    const std::string json = storedJson(database);
    auto design = database.status().and_then([&] { return readDesign(json, library); });
    if (!design) {
        return fail("the project's design is damaged: {}", design.error().message);
    }
    Project project{
        .design = std::move(*design), .revisions = loadRevisions(database), .storedDigest = digestOfJson(json)};
    std::set<std::string> wanted;
    for (const EvidenceRef& reference : project.design.evidence) {
        wanted.insert(reference.sha256);
    }
    for (const SharedRevision& revision : project.revisions) {
        wanted.insert(revision->files.begin(), revision->files.end());
    }
    if (const auto status = database.status(); !status) {
        return fail("the project is damaged: {}", status.error().message);
    }
    for (const std::string& sha256 : wanted) {
        const auto file = loadEvidence(database, sha256);
        if (!file) {
            return fail("the project is damaged: {}", file.error().message);
        }
        project.files[sha256] = *file;
    }
    return project;
}

Result<> createStoredProject(const QString& path, const Project& project) {
    if (!QFileInfo(QFileInfo(path).absolutePath()).isDir()) {
        return fail("its folder does not exist");
    }
    return checkWritable(path).and_then([&] {
        return writeDatabaseFile(path, [&](const QString& draft) { return writeNewDatabase(draft, project); });
    });
}

Result<> appendRevision(const QString& path, const Revision& revision, const Project& project) {
    if (!QFileInfo::exists(path)) {
        return fail("it is no longer there");
    }
    Database database(path, Database::Access::ReadWrite);
    return beginChange(database, path, projectMigrations()).and_then([&] {
        storeRevision(database, revision);
        storeFiles(database, project, revision.files);
        return commit(database);
    });
}

Result<> updateStoredProject(const QString& path, const Project& project, Migrations migrations) {
    if (!QFileInfo::exists(path)) {
        return createStoredProject(path, project);
    }
    if (auto own = checkNoForeignLog(path); !own) {
        return own;
    }
    Database database(path, Database::Access::ReadWrite);
    // A recovery copy that an earlier release left has the digest of the design as that release stored it.
    const bool wasOlder = database.valueOf("PRAGMA user_version").toInt() < formatVersionAfter(migrations);
    const std::string unmigrated = wasOlder ? storedJson(database) : "";
    return beginChange(database, path, migrations).and_then([&]() -> Result<> {
        const std::string now = storedJson(database);
        const bool isAsRead =
            digestOfJson(now) == project.storedDigest || (wasOlder && digestOfJson(unmigrated) == project.storedDigest);
        if (database.status() && !project.storedDigest.isEmpty() && !isAsRead) {
            return fail("it was not saved, because another window or program has changed it since it was opened here");
        }
        return storeAndCommit(database, project);
    });
}

} // namespace scalewright
