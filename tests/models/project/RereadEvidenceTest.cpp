#include "models/design/json/DesignJson.h"
#include "models/project/BuiltIn.h"
#include "models/project/files/ProjectFiles.h"
#include "models/project/store/ProjectStore.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"

#include <QCryptographicHash>
#include <QRegularExpression>
#include <QTemporaryDir>

#include <fmt/ranges.h>

namespace scalewright {
namespace {

/// A copy of the version 1 project, to which a test adds a file as an earlier reader might have stored it.
struct ReleasedProject {
    QTemporaryDir folder;
    QString path = folder.filePath("old.scalewright");
    QString sha256;

    ReleasedProject() {
        testing::writeFile(path, testing::readFile(testing::sourcePath("tests/fixtures/v1/project.scalewright")));
    }

    QVariant ask(const QString& statement, const QVariantList& values = {}) const {
        Database database(path, Database::Access::ReadWrite);
        const QVariant value = database.valueOf(statement, values);
        return database.status() ? value : QString::fromStdString(database.status().error().message);
    }

    /// `settings` is JSON for more keys of its entry, in the design and in the revision.
    void addFile(const QByteArray& bytes, const QString& settings) {
        sha256 = QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex();
        ask("INSERT INTO evidence_file VALUES (?, ?, 'nccl-tests')", {sha256, bytes.size()});
        ask("INSERT INTO evidence_chunk VALUES (?, 1, ?)", {sha256, qCompress(bytes)});
        ask("INSERT INTO revision_file SELECT id, ? FROM revision", {sha256});
        const QString entry = QString(R"({"id": "added", "name": "a.log", "sha256": "%1", %2})").arg(sha256, settings);
        ask("UPDATE design SET json = json_insert(json, '$.evidence[#]', json(?))", {entry});
        ask("UPDATE revision SET design = json_insert(design, '$.evidence[#]', json(?))", {entry});
    }

    /// Stores each list as one run, with the rows of the made-up logs of those bandwidths.
    void addRuns(const std::vector<std::vector<double>>& runs) const {
        int number = 0;
        for (const std::vector<double>& bandwidths : runs) {
            ask("INSERT INTO collective_run VALUES (?, ?, 'all_reduce', 16, 2, '', '', 0, 0, '')", {sha256, ++number});
            int place = 0;
            for (const double bandwidth : bandwidths) {
                const SharedEvidenceFile log = testing::madeUpFile(bandwidth);
                for (const CollectiveRow& row : log->reading.collectiveRuns.at(0).rows) {
                    ask("INSERT INTO collective_timing VALUES (?, ?, ?, 0, ?, ?, 1, 1, 0)",
                        {sha256, number, ++place, row.size.value, row.timing().time.value});
                }
            }
        }
    }

    void addCells(const QByteArray& table) const {
        ask("INSERT INTO user_table VALUES (?, ',')", {sha256});
        const QByteArrayList lines = table.trimmed().split('\n');
        for (int line = 0; line < lines.size(); ++line) {
            int place = 0;
            for (const QByteArray& cell : lines[line].split(',')) {
                ask("INSERT INTO user_cell VALUES (?, ?, ?, ?)", {sha256, line, ++place, QString(cell)});
            }
        }
    }

    std::string warningsIn(const Project& project) const {
        return fmt::format("{}", fmt::join(project.files.at(sha256.toStdString())->reading.warnings, "\n"));
    }
};

/// Such as "1 out, 3 on 32".
std::string notesOfLastFile(const Design& design) {
    std::vector<std::string> notes;
    for (const RunNote& note : design.evidence.back().runs) {
        notes.push_back(note.id + (note.isLeftOut ? " out" : "") +
                        (note.ranks > 0 ? fmt::format(" on {}", note.ranks) : ""));
    }
    return fmt::format("{}", fmt::join(notes, ", "));
}

QByteArray logsOfBandwidths(const std::vector<double>& bandwidths) {
    QByteArray logs;
    for (const double bandwidth : bandwidths) {
        logs += testing::madeUpLog(bandwidth);
    }
    return logs;
}

constexpr const char* firstOutSecondOn32 = R"("runs": [{"id": "1", "left_out": "yes"}, {"id": "2", "ranks": 32}])";

} // namespace

class RereadEvidenceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void whatTheReleaseMisreadIsReadAgain() {
        const ReleasedProject old;
        old.ask("UPDATE collective_timing SET busbw_bytes_per_second = 1");
        const auto opened = openProject(old.path);
        VERIFY_OK(opened);
        const Reading& log = opened->project.files.at(opened->project.design.evidence.at(1).sha256)->reading;
        QCOMPARE(log.collectiveRuns.at(0).peakBusbw().value, 460e9);

        VERIFY_OK(saveProject(old.path, opened->project, SaveMode::Update));
        QCOMPARE(old.ask("PRAGMA user_version").toInt(), 2);
        QCOMPARE(old.ask("SELECT max(busbw_bytes_per_second) FROM collective_timing").toDouble(), 460e9);
        QVERIFY(*openProject(old.path)->project.revisions.at(0) ==
                *openProject(old.path + ".format-1.backup")->project.revisions.at(0));
    }

    static void aMigratedProjectHasTheTablesOfANewOne() {
        const ReleasedProject old;
        const ReleasedProject fresh;
        const Project project = openProject(old.path)->project;
        VERIFY_OK(saveProject(old.path, project, SaveMode::Update));
        VERIFY_OK(saveProject(fresh.path, project, SaveMode::Replace));
        const QString schema = "SELECT group_concat(sql) FROM (SELECT sql FROM sqlite_master ORDER BY name)";
        VERIFY_CONTAINS(old.ask(schema).toString().toStdString(), "CREATE TABLE job_step");
        QCOMPARE(old.ask(schema), fresh.ask(schema));
    }

    static void whatTheUserAddedToTheDatabaseStays() {
        const ReleasedProject old;
        old.ask("CREATE TABLE mine (sha256 TEXT, run INTEGER, remark TEXT, "
                "FOREIGN KEY (sha256, run) REFERENCES collective_run ON DELETE CASCADE)");
        old.ask("INSERT INTO mine SELECT sha256, run, 'rack 7' FROM collective_run");
        old.ask("CREATE VIEW peak AS SELECT max(busbw_bytes_per_second) AS busbw FROM collective_timing");
        old.ask("CREATE INDEX by_size ON collective_timing (size_bytes)");
        old.ask("CREATE TRIGGER noted AFTER INSERT ON collective_run BEGIN DELETE FROM mine; END");
        old.ask("ALTER TABLE user_table ADD COLUMN owner TEXT DEFAULT 'Ada'");
        VERIFY_OK(saveProject(old.path, openProject(old.path)->project, SaveMode::Update));
        QCOMPARE(old.ask("SELECT remark FROM mine JOIN collective_run USING (sha256, run)").toString(), "rack 7");
        QCOMPARE(old.ask("SELECT busbw FROM peak").toDouble(), 460e9);
        QCOMPARE(old.ask("SELECT count(*) FROM sqlite_master WHERE name IN ('by_size', 'noted')").toInt(), 2);
        QCOMPARE(old.ask("SELECT owner FROM user_table_format_1").toString(), "Ada");
    }

    static void aFileThatIsRefusedTodayKeepsItsBytesAndSaysWhy() {
        ReleasedProject old;
        old.addFile("no reader takes this\n", firstOutSecondOn32);
        old.addRuns({{100}, {200}});
        const auto opened = openProject(old.path);
        VERIFY_OK(opened);
        VERIFY_CONTAINS(old.warningsIn(opened->project), "reads no result from it: no results were found");
        QCOMPARE(notesOfLastFile(opened->project.design), "1 out, 2 on 32");
        VERIFY_OK(saveProject(old.path, opened->project, SaveMode::Update));
        VERIFY_OK(exportDesign(old.folder.filePath("d.json"), openProject(old.path)->project));
        QCOMPARE(testing::readFile(old.folder.filePath("d.evidence/added.a.log")), "no reader takes this\n");
        const auto exported = openProject(old.folder.filePath("d.json"));
        VERIFY_OK(exported);
        QVERIFY(exported->project.design == opened->project.design);

        // Version 1 exported no hash.
        QString text = QString::fromUtf8(testing::readFile(old.folder.filePath("d.json")));
        QVERIFY(text.contains("sha256"));
        testing::writeFile(old.folder.filePath("d.json"),
                           text.remove(QRegularExpression(R"("sha256": "\w+",)")).toUtf8());
        VERIFY_OK(openProject(old.folder.filePath("d.json")));
    }

    static void notesFollowTheirResults() {
        struct Case {
            std::vector<std::vector<double>> stored;
            std::vector<double> inTheFile;
            std::string notes;
            bool warns = false;
        };
        for (const Case& each :
             {Case{{{100}, {230}}, {100, 230}, "1 out, 2 on 32"}, Case{{{100}, {100}}, {100, 100}, "1 out, 2 on 32"},
              // One result turns out to be two.
              Case{{{100, 170}, {230}}, {100, 170, 230}, "1 out, 2 out, 3 on 32"},
              // One turns out to be none.
              Case{{{100}, {230}}, {230}, "1 on 32"},
              // Two turn out to be one.
              Case{{{100}, {100}}, {100}, "1 out"},
              // One was passed over.
              Case{{{100}, {230}}, {170, 100, 230}, "1 out, 2 out, 3 on 32", true},
              // Every figure was misread.
              Case{{{310}, {370}}, {100, 230}, "1 out, 2 on 32"}}) {
            ReleasedProject old;
            old.addFile(logsOfBandwidths(each.inTheFile), firstOutSecondOn32);
            old.addRuns(each.stored);
            const auto opened = openProject(old.path);
            VERIFY_OK(opened);
            QCOMPARE(notesOfLastFile(opened->project.design), each.notes);
            QCOMPARE(notesOfLastFile(*readDesign(opened->project.revisions.at(0)->designJson, builtInLibrary())),
                     each.notes);
            QCOMPARE(testing::contains(old.warningsIn(opened->project), "check which are left out"), each.warns);
        }
    }

    static void aSeriesThatWasLeftOutIsKnownByItsName() {
        const QByteArray header = "Model,GPUs,Step time (s)\n";
        const QByteArray small = "Llama 3 8B,8,2.0\nLlama 3 8B,16,1.1\n";
        const QByteArray large = "Llama 3 70B,8,20.0\nLlama 3 70B,16,11.0\n";
        ReleasedProject old;
        old.addFile(header + small + large, QString(R"("table": {"scaling": "strong"}, )") + firstOutSecondOn32);
        old.addCells(header + "Llama 3 8B,4,\n" + large + small);
        QCOMPARE(notesOfLastFile(openProject(old.path)->project.design), "1 on 32, 2 out");
    }

    static void aProjectCanBeSavedAfterItsMemoHasMigratedIt() {
        ReleasedProject old;
        old.addFile(logsOfBandwidths({230}), firstOutSecondOn32);
        old.addRuns({{100}, {230}});
        const Project project = openProject(old.path)->project;
        Revision revision = *project.revisions.at(0);
        revision.id = "0000abcd";
        VERIFY_OK(appendRevision(old.path, revision, project));
        VERIFY_OK(saveProject(old.path, project, SaveMode::Update));
    }
};

REGISTER_TEST(RereadEvidenceTest);

} // namespace scalewright

#include "RereadEvidenceTest.moc"
