#include "models/project/BuiltIn.h"
#include "models/project/Evaluator.h"
#include "models/project/files/ProjectFiles.h"
#include "models/project/store/ProjectStore.h"
#include "tests/support/Designs.h"
#include "tests/support/SameFile.h"
#include "tests/support/Testing.h"

#include <QTemporaryDir>

namespace scalewright {
namespace {

/// A copy of a version 1 project. The fixtures never change: every later release must open them.
struct OldProject {
    QTemporaryDir folder;
    QString path = folder.filePath("old.scalewright");
    QByteArray bytes = testing::readFile(testing::sourcePath("tests/fixtures/v1/project.scalewright"));

    OldProject() { testing::writeFile(path, bytes); }
};

std::vector<Migration> withOneMore(Migration last) {
    std::vector<Migration> migrations(projectMigrations().begin(), projectMigrations().end());
    migrations.push_back(last);
    return migrations;
}

} // namespace

class FormatVersionOneTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theProjectAndTheDesignOpenWhole() {
        const OldProject old;
        const auto stored = openProject(old.path);
        const auto written = openProject(testing::sourcePath("tests/fixtures/v1/design.json"));
        VERIFY_OK(stored);
        VERIFY_OK(written);
        const Project& project = stored->project;
        QVERIFY(project.design == written->project.design);
        QCOMPARE(project.design.options.size(), 3U);
        QCOMPARE(project.design.limits.window, 4 * hour);
        QCOMPARE(project.files.size(), 2U);
        for (const auto& [sha256, file] : written->project.files) {
            QVERIFY(testing::isSameFile(*project.files.at(sha256), *file));
        }
        QVERIFY(project.revisions.at(0)->pdf.startsWith("%PDF"));
        VERIFY_CONTAINS(project.revisions[0]->verdict, "Choose 72 rented H100");
        AssessCache cache;
        QVERIFY(evaluate(project, cache)->assessment.options.at(0).isSound());
        QCOMPARE(testing::readFile(old.path), old.bytes);
    }

    static void aLaterFormatReadsACopyAndKeepsABackupWhenItSaves() {
        const OldProject old;
        const auto later = withOneMore(
            [](Database& database) { database.run("UPDATE design SET json = json_set(json, '$.name', 'Migrated')"); });
        const auto project = loadStoredProject(old.path, builtInLibrary(), later);
        VERIFY_OK(project);
        QCOMPARE(project->design.name, "Migrated");
        QCOMPARE(testing::readFile(old.path), old.bytes);

        VERIFY_OK(updateStoredProject(old.path, *project, later));
        VERIFY_FAILS_WITH(openProject(old.path), "newer release");
        QVERIFY(loadStoredProject(old.path, builtInLibrary(), later)->design == project->design);
        QCOMPARE(openProject(old.path + ".format-1.backup")->project.design.name, "A nightly risk run");
    }

    static void aMigrationThatFailsChangesNothing() {
        const OldProject old;
        const auto broken = withOneMore([](Database& database) {
            database.run("DELETE FROM design");
            database.run("DROP TABLE no_such_table");
        });
        VERIFY_FAILS_WITH(updateStoredProject(old.path, openProject(old.path)->project, broken),
                          "could not be brought up to this release's format");
        QCOMPARE(testing::readFile(old.path), old.bytes);
    }
};

REGISTER_TEST(FormatVersionOneTest);

} // namespace scalewright

#include "FormatVersionOneTest.moc"
