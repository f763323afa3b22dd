#include "models/project/files/ProjectFiles.h"

#include "models/design/json/DesignJson.h"
#include "models/project/BuiltIn.h"
#include "models/project/Imports.h"
#include "models/project/store/Database.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"

#include <QProcess>
#include <QStringEncoder>
#include <QTemporaryDir>

namespace scalewright {
namespace {

Project sampleWithLog(const std::string& name = "run.log") {
    Project project = openProject(samplePath()).value().project;
    const SharedEvidenceFile log = testing::madeUpFile();
    project.files[log->sha256] = log;
    addEvidence(project.design, {log, {.name = name}});
    return project;
}

bool holdsTheSame(const Project& a, const Project& b) {
    return a.design == b.design && std::ranges::all_of(a.design.evidence, [&](const EvidenceRef& file) {
               return a.files.at(file.sha256)->reading == b.files.at(file.sha256)->reading &&
                      a.files.at(file.sha256)->chunks == b.files.at(file.sha256)->chunks;
           });
}

QVariant askDatabase(const QString& path, const QString& statement) {
    return Database(path, Database::Access::ReadWrite).valueOf(statement);
}

} // namespace

class ProjectFilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aSavedProjectOpensWhole() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("Prüfung #1?.scalewright");
        VERIFY_OK(saveProject(path, sampleWithLog(), SaveMode::Replace));
        const auto opened = openProject(path);
        VERIFY_OK(opened);
        QVERIFY(holdsTheSame(opened->project, sampleWithLog()));
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden).size(), 1);
        QCOMPARE(askDatabase(path, "SELECT max(busbw_bytes_per_second) FROM collective_timing JOIN collective_run "
                                   "USING (sha256, run) WHERE ranks = 16")
                     .toDouble(),
                 200e9);
    }

    static void savingAgainDropsRemovedFilesAndKeepsTheUsersTables() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("p.scalewright");
        Project project = sampleWithLog();
        VERIFY_OK(saveProject(path, project, SaveMode::Replace));
        askDatabase(path, "CREATE TABLE mine AS SELECT 7 AS figure");
        project.design.evidence.clear();
        VERIFY_OK(saveProject(path, project, SaveMode::Update));
        QCOMPARE(askDatabase(path, "SELECT count(*) FROM collective_timing").toInt(), 0);
        QCOMPARE(askDatabase(path, "SELECT figure FROM mine").toInt(), 7);
    }

    static void aSaveThatFailsHalfWayLeavesTheProjectAsItWas() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("p.scalewright");
        const Project before = openProject(samplePath())->project;
        VERIFY_OK(saveProject(path, before, SaveMode::Replace));
        askDatabase(
            path,
            "CREATE TRIGGER full BEFORE INSERT ON collective_timing BEGIN SELECT RAISE(ABORT, 'disk is full'); END");
        VERIFY_FAILS_WITH(saveProject(path, sampleWithLog(), SaveMode::Update), "could not be saved (disk is full)");
        QVERIFY(holdsTheSame(openProject(path)->project, before));
    }

    static void foreignNewerAndDamagedFilesAreRefusedUntouched() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("p.scalewright");
        for (const auto& [statement, cause] : {std::pair{"PRAGMA user_version = 9999", "newer release"},
                                               {"PRAGMA application_id = 1", "not a Scalewright project"},
                                               {"DELETE FROM evidence_file", "damaged"},
                                               {"UPDATE design SET json = '{'", "damaged"}}) {
            VERIFY_OK(saveProject(path, sampleWithLog(), SaveMode::Replace));
            askDatabase(path, statement);
            const QByteArray before = testing::readFile(path);
            VERIFY_FAILS_WITH(openProject(path), cause);
            QCOMPARE(testing::readFile(path), before);
        }
        askDatabase(path, "PRAGMA user_version = 9999");
        VERIFY_FAILS_WITH(saveProject(path, sampleWithLog(), SaveMode::Update), "newer release");
        VERIFY_FAILS_WITH(openProject(folder.filePath("missing")), "missing: there is no such file");
    }

    static void anExportedDesignKeepsItsEvidenceInsideItsFolder() {
        const QTemporaryDir folder;
        QDir(folder.path()).mkdir("out");
        const Project project = sampleWithLog("../../escape.log");
        VERIFY_OK(exportDesign(folder.filePath("out/d.json"), project));
        QVERIFY(holdsTheSame(openProject(folder.filePath("out/d.json"))->project, project));
        QCOMPARE(QDir(folder.filePath("out/d.evidence")).entryList(QDir::Files).size(), 2);
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files).size(), 0);
    }

    static void aDesignWhoseEvidenceIsAPipeIsRefusedWithoutWaiting() {
        const QTemporaryDir folder;
        VERIFY_OK(exportDesign(folder.filePath("d.json"), sampleWithLog()));
        const QString named = QDir(folder.filePath("d.evidence")).entryInfoList(QDir::Files).front().filePath();
        QVERIFY(QFile::remove(named));
        QCOMPARE(QProcess::execute("mkfifo", {named}), 0);
        VERIFY_FAILS_WITH(openProject(folder.filePath("d.json")), "is not an ordinary file");
    }

    static void anExportNeverReplacesAProject() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("p.scalewright");
        VERIFY_OK(saveProject(path, sampleWithLog(), SaveMode::Replace));
        VERIFY_FAILS_WITH(exportDesign(path, sampleWithLog()), "it is a project");
        VERIFY_OK(openProject(path));
    }

    static void aDesignAsWindowsSavesItReadsTheSame() {
        const QTemporaryDir folder;
        Design design = blankDesign(builtInLibrary());
        design.name = "Prüfung";
        const QString json = QString::fromStdString(writeDesign(design)).replace("\n", "\r\n");
        for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE}) {
            testing::writeFile(folder.filePath("d.json"),
                               QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(json));
            const auto opened = openProject(folder.filePath("d.json"));
            VERIFY_OK(opened);
            QVERIFY(opened->project.design == design && opened->storePath.isEmpty());
        }
    }
};

REGISTER_TEST(ProjectFilesTest);

} // namespace scalewright

#include "ProjectFilesTest.moc"
