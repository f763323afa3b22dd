#include "models/project/files/ProjectFiles.h"
#include "tests/support/Designs.h"
#include "tests/support/Program.h"
#include "tests/support/Testing.h"

#include <QTemporaryDir>

namespace scalewright {
namespace {

using testing::jsonFrom;
using testing::refusalOf;
using testing::runScalewright;

constexpr const char* nightlySample = ":/sample_projects/nightly-var.json";

struct FrozenProject {
    QTemporaryDir folder;
    QString path = folder.filePath("p.scalewright");
    QString pdf = folder.filePath("memo.pdf");

    FrozenProject() { runScalewright({"new", path, "--from", nightlySample}); }

    QString freeze(const QStringList& more = {}) const {
        return QString::fromStdString(
            jsonFrom(QStringList{"memo", path, "-o", pdf} + more).at("revision").get<std::string>());
    }
};

} // namespace

class RevisionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aRevisionReopensUnchangedAfterLaterEdits() {
        const FrozenProject project;
        const nlohmann::json results = jsonFrom({"evaluate", project.path});
        const QString id = project.freeze();
        const QByteArray exported = testing::readFile(project.pdf);
        const QString text = QString::fromStdString(testing::pdfText(project.pdf));
        QVERIFY(text.count(" · Page ") > 2);
        QCOMPARE(text.count("Revision " + id), text.count(" · Page "));

        Project edited = openProject(project.path)->project;
        const std::string sweep = edited.design.evidence.at(0).sha256;
        edited.design.workloads[0].sweep.clear();
        edited.design.evidence.clear();
        edited.revisions.clear(); // as in a window that was opened before the export
        VERIFY_OK(saveProject(project.path, edited, SaveMode::Update));
        const QString copy = project.folder.filePath("copy.scalewright");
        VERIFY_OK(saveProject(copy, openProject(project.path)->project, SaveMode::Replace));

        QVERIFY(openProject(copy)->project.files.contains(sweep));
        QVERIFY(jsonFrom({"revisions", copy, id}) == results);
        QCOMPARE(runScalewright({"revisions", copy, id, "-o", project.folder.filePath("again.pdf")}).status, 0);
        QCOMPARE(testing::readFile(project.folder.filePath("again.pdf")), exported);
    }

    static void twoRevisionsSayWhatChangedAndWhatThatDid() {
        const FrozenProject project;
        const QString first = project.freeze();
        const QString second = project.freeze({"--set", "limits.window=6 h"});
        const nlohmann::json changes = jsonFrom({"revisions", project.path, first, second});
        QVERIFY(changes.at("inputs") ==
                nlohmann::json::parse(
                    R"([{"path": "limits.window", "input": "Window", "before": "4 h", "after": "6 h"}])"));
        const nlohmann::json outcome = changes.at("figures").at(0);
        QVERIFY(outcome.at("option") == "32 H100" && outcome.at("figure") == "Outcome" &&
                outcome.at("before") == "Fails");
        QCOMPARE(openProject(project.path)->project.design.limits.window, 4 * hour);
        VERIFY_CONTAINS(refusalOf({"revisions", project.path, "nothing"}), "no revision 'nothing'");
    }

    static void aDraftADesignOrAFailedExportFreezesNone() {
        const FrozenProject project;
        const QByteArray before = testing::readFile(project.path);
        QVERIFY(jsonFrom({"memo", project.path, "-o", project.pdf, "--draft"}).at("revision").is_null());
        VERIFY_CONTAINS(testing::pdfText(project.pdf), "Draft · Page 1");
        QVERIFY(jsonFrom({"memo", nightlySample, "-o", project.pdf}).at("revision").is_null());
        VERIFY_CONTAINS(refusalOf({"memo", project.path, "-o", project.folder.filePath("no/such.pdf")}),
                        "cannot be written");
        QCOMPARE(testing::readFile(project.path), before);
    }
};

REGISTER_TEST(RevisionsTest);

} // namespace scalewright

#include "RevisionsTest.moc"
