#include "models/project/ProjectStore.h"

#include "models/design/DesignJson.h"
#include "models/design/Version.h"
#include "models/project/EvidenceTables.h"

#include <QFileInfo>
#include <QScopeGuard>
#include <QUuid>

#include <filesystem>

namespace scalewright {
namespace {

Result<> checkIdentity(Database& database) {
    const int application = database.valueOf("PRAGMA application_id").toInt();
    const int version = database.valueOf("PRAGMA user_version").toInt();
    const QString integrity = database.valueOf("PRAGMA quick_check(1)").toString();
    if (const auto status = database.status(); !status) {
        return fail("it cannot be read as a project ({})", status.error().message);
    }
    if (application != projectApplicationId) {
        return fail("it is an SQLite database, but not a Scalewright project");
    }
    if (version > projectFormatVersion) {
        return fail("it is from a newer release (format {}; this one reads {}): upgrade Scalewright", version,
                    projectFormatVersion);
    }
    if (integrity != "ok") {
        return fail("the project file is damaged; restore it from a copy");
    }
    return {};
}

Result<> storeAndCommit(Database& database, const Project& project) {
    database.run(
        "INSERT OR REPLACE INTO design VALUES (1, ?, ?)",
        {QString::fromStdString(writeDesign(project.design)), QString::fromStdString(std::string(programVersion()))});
    storeEvidence(database, project);
    database.run("COMMIT");
    return database.status().map_error(
        [](const Error& error) { return Error{fmt::format("it could not be saved ({})", error.message)}; });
}

Result<> writeNewDatabase(const QString& path, const Project& project) {
    Database database(path, Database::Access::ReadWrite);
    database.run("BEGIN IMMEDIATE");
    database.run(QString("PRAGMA application_id = %1").arg(projectApplicationId));
    database.run(QString("PRAGMA user_version = %1").arg(projectFormatVersion));
    database.run(
        "CREATE TABLE design (id INTEGER PRIMARY KEY CHECK (id = 1), json TEXT NOT NULL, saved_by TEXT NOT NULL)");
    createEvidenceTables(database);
    return storeAndCommit(database, project);
}

QString journalOf(const QString& path) {
    return path + "-journal";
}

} // namespace

Result<Project> loadStoredProject(const QString& path, const Library& library) {
    const bool needsRollback = QFileInfo::exists(journalOf(path));
    Database database(path, needsRollback ? Database::Access::ReadWrite : Database::Access::ReadOnly);
    database.run("BEGIN"); // one view of the file, even if another program saves meanwhile
    if (const auto identity = checkIdentity(database); !identity) {
        return passOn(identity);
    }
    const std::string json = database.valueOf("SELECT json FROM design").toString().toStdString();
    auto design = database.status().and_then([&] { return readDesign(json, library); });
    if (!design) {
        return fail("the project's design is damaged: {}", design.error().message);
    }
    Project project{std::move(*design)};
    for (const EvidenceRef& reference : project.design.evidence) {
        const auto file = loadEvidence(database, reference.sha256);
        if (!file) {
            return fail("the project is damaged: {}", file.error().message);
        }
        project.files[reference.sha256] = *file;
    }
    return project;
}

Result<> createStoredProject(const QString& path, const Project& project) {
    const QFileInfo target(path);
    if (!QFileInfo(target.absolutePath()).isDir()) {
        return fail("its folder does not exist");
    }
    const QString draft =
        QString("%1/.%2.draft").arg(target.absolutePath(), QUuid::createUuid().toString(QUuid::Id128));
    const auto removeDraft = qScopeGuard([&] { QFile::remove(draft); });
    if (auto written = writeNewDatabase(draft, project); !written) {
        return written;
    }
    std::error_code error;
    std::filesystem::rename(QFileInfo(draft).filesystemFilePath(), target.filesystemAbsoluteFilePath(), error);
    if (error) {
        return fail("it could not be saved ({})", error.message());
    }
    QFile::remove(journalOf(path)); // it belonged to the file that was replaced
    return {};
}

Result<> updateStoredProject(const QString& path, const Project& project) {
    if (!QFileInfo::exists(path)) {
        return createStoredProject(path, project);
    }
    Database database(path, Database::Access::ReadWrite);
    return checkIdentity(database).and_then([&] {
        database.run("BEGIN IMMEDIATE");
        return storeAndCommit(database, project);
    });
}

} // namespace scalewright
