#include "models/project/store/Migrations.h"

#include "models/project/files/WholeFile.h"
#include "models/project/store/RereadEvidence.h"

#include <QFile>
#include <QFileInfo>

#include <array>

namespace scalewright {
namespace {

int formatVersionOf(Database& database) {
    return database.valueOf("PRAGMA user_version").toInt();
}

} // namespace

Migrations projectMigrations() {
    static constexpr auto migrations = std::to_array<Migration>({rereadEvidence});
    return migrations;
}

Result<> copyDatabase(Database& database, const QString& target) {
    database.run("VACUUM INTO ?", {QFileInfo(target).absoluteFilePath()});
    return database.status();
}

Result<> migrate(Database& database, Migrations migrations) {
    if (formatVersionOf(database) >= formatVersionAfter(migrations)) {
        return {};
    }
    // Dropping a table would otherwise delete the rows of the user's own tables that refer to it.
    database.run("PRAGMA foreign_keys = OFF");
    database.run("BEGIN IMMEDIATE");
    for (int version = std::max(1, formatVersionOf(database)); version < formatVersionAfter(migrations); ++version) {
        migrations[version - 1](database);
    }
    database.run(QString("PRAGMA user_version = %1").arg(formatVersionAfter(migrations)));
    database.run("COMMIT");
    database.run("PRAGMA foreign_keys = ON");
    return database.status().map_error([](const Error& error) {
        return Error{fmt::format("it could not be brought up to this release's format ({})", error.message)};
    });
}

Result<> migrateWithBackup(Database& database, const QString& path, Migrations migrations) {
    const int version = formatVersionOf(database);
    if (version >= formatVersionAfter(migrations)) {
        return {};
    }
    QString backup = QString("%1.format-%2.backup").arg(path, QString::number(version));
    for (int number = 2; QFileInfo::exists(backup); ++number) {
        backup = QString("%1.format-%2.backup-%3").arg(path, QString::number(version), QString::number(number));
    }
    const auto copy = [&](const QString& draft) {
        QFile::setPermissions(draft, QFile::permissions(path));
        return copyDatabase(database, draft);
    };
    if (const auto copied = writeDatabaseFile(backup, copy); !copied) {
        return fail("it is in an older format, and no backup could be made before changing that ({})",
                    copied.error().message);
    }
    return migrate(database, migrations);
}

} // namespace scalewright
