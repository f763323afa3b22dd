#include "models/design/json/DesignJson.h"
#include "models/project/BuiltIn.h"
#include "models/project/Evaluator.h"
#include "models/project/files/CatalogFiles.h"
#include "models/project/files/ProjectFiles.h"
#include "tests/support/SameFile.h"
#include "tests/support/Testing.h"

#include <QTemporaryDir>

#include <nlohmann/json.hpp>

namespace scalewright {
namespace {

/// The fixtures never change: every later release must open them.
QString versionTwoFixture(const QString& name) {
    return testing::sourcePath("tests/fixtures/v2/" + name);
}

/// What was stored and is now gone or different, as a JSON patch. A later release may add keys, and the
/// place of an evidence file is no part of a design.
std::string lostFrom(const QByteArray& stored, const std::string& rewritten) {
    nlohmann::json changes =
        nlohmann::json::diff(nlohmann::json::parse(stored.toStdString()), nlohmann::json::parse(rewritten));
    changes.erase(std::ranges::remove_if(changes,
                                         [](const nlohmann::json& change) {
                                             return change["op"] == "add" ||
                                                    change["path"].get<std::string>().ends_with("/file");
                                         })
                      .begin(),
                  changes.end());
    return changes.empty() ? "" : changes.dump();
}

} // namespace

class FormatVersionTwoTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void eachDesignOpensWhole_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"purchase.json", "operator.json", "fleet.json", "history.json"}) {
            QTest::newRow(name) << name;
        }
    }

    static void eachDesignOpensWhole() {
        QFETCH(const QString, name);
        const auto opened = openProject(versionTwoFixture(name));
        VERIFY_OK(opened);
        const std::string lost =
            lostFrom(testing::readFile(versionTwoFixture(name)), writeDesign(opened->project.design));
        QVERIFY2(lost.empty(), lost.c_str());
        AssessCache cache;
        QVERIFY(std::ranges::all_of(evaluate(opened->project, cache)->assessment.options, &OptionAssessment::isSound));
    }

    static void theProjectOpensWholeAndUnchanged() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("old.scalewright");
        const QByteArray bytes = testing::readFile(versionTwoFixture("operator.scalewright"));
        testing::writeFile(path, bytes);
        const auto stored = openProject(path);
        const auto written = openProject(versionTwoFixture("operator.json"));
        VERIFY_OK(stored);
        VERIFY_OK(written);
        const Project& project = stored->project;
        QVERIFY(project.design == written->project.design);
        QCOMPARE(project.files.size(), 7U);
        for (const auto& [sha256, file] : written->project.files) {
            QVERIFY(testing::isSameFile(*project.files.at(sha256), *file));
        }
        QVERIFY(project.revisions.at(0)->pdf.startsWith("%PDF"));
        VERIFY_CONTAINS(project.revisions[0]->verdict, "Choose “Re-tune”");
        QCOMPARE(testing::readFile(path), bytes);
    }

    static void theCatalogOpensWhole() {
        const auto catalog = openCatalog(versionTwoFixture("catalog.json"));
        VERIFY_OK(catalog);
        const std::string lost = lostFrom(testing::readFile(versionTwoFixture("catalog.json")), writeCatalog(*catalog));
        QVERIFY2(lost.empty(), lost.c_str());
    }
};

REGISTER_TEST(FormatVersionTwoTest);

} // namespace scalewright

#include "FormatVersionTwoTest.moc"
