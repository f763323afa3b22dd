#include "models/project/Project.h"
#include "reports/wording/VerdictWording.h"
#include "tests/support/Services.h"
#include "tests/support/Testing.h"
#include "tests/support/WindowDriver.h"
#include "views/common/FigureView.h"
#include "views/common/TableView.h"
#include "views/present/Presenter.h"
#include "views/present/SlideView.h"
#include "views/shell/Strip.h"

#include <QMenu>
#include <QSlider>
#include <QTemporaryDir>

namespace scalewright {
namespace {

/// The first sample's clusters and job, with a quick simulation.
void openForServing(testing::WindowDriver& app) {
    app.openSample();
    app.window().session().edit("Simulate less", [](Design& design) {
        design.profile.serving.requests = 3000;
        design.options.resize(1);
        design.options[0].cluster = testing::chatDesign().options[0].cluster;
        return Result<>();
    });
    app.press({"Ctrl+3"});
}

void pickFromMenu(testing::WindowDriver& app, const QString& button, const QString& entry) {
    QMenu& menu = *app.find<QPushButton>(button).menu();
    Q_EMIT menu.aboutToShow();
    const QList<QAction*> actions = menu.actions();
    const auto found = std::ranges::find(actions, entry, &QAction::text);
    QVERIFY2(found != actions.end(), qPrintable(entry));
    menu.setActiveAction(*found);
    QTest::keyClick(&menu, Qt::Key_Return);
}

} // namespace

class ServingWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aModelAndATargetGiveAFleetAndItsMemo() {
        testing::WindowDriver app;
        openForServing(app);
        pickFromMenu(app, "Template", "Service: a language model");
        pickFromMenu(app, "Model", "Llama 3.1 70B");
        app.type("Later tokens within", "100 ms");
        const int loose = std::stoi(app.figure("ranks"));
        app.type("Later tokens within", "5 ms");
        app.figure("ranks");
        VERIFY_CONTAINS(app.find<QLabel>("fleetFinding").text().toStdString(), "More replicas will not help");
        app.type("Later tokens within", "25 ms");
        QVERIFY(std::stoi(app.figure("ranks")) > loose);
        const std::string replicas = app.figure("replicas");
        const std::string finding = app.find<QLabel>("fleetFinding").text().toStdString();
        QVERIFY2(finding.starts_with(replicas + " replicas"), finding.c_str());
        VERIFY_CONTAINS(tabSeparatedText(app.find<TableView>("Latency").table()), "25 ms: met");

        app.press({"Ctrl+4"});
        const Plot byReplicas = std::get<Plot>(app.find<FigureView>("By replicas, chart").figure());
        QCOMPARE(byReplicas.levels.back().look.label, "Target");
        app.chooseTab("Fleet", "By load");
        VERIFY_CONTAINS(std::get<Plot>(app.find<FigureView>("By load, chart").figure()).title, "within the targets");

        const QTemporaryDir folder;
        app.whenAskedForFile(folder.filePath("memo.pdf"));
        app.press({"Ctrl+P"});
        QVERIFY(app.allAnswered());
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(folder.filePath("memo.pdf")), 60000);
        const std::string memo = testing::pdfText(folder.filePath("memo.pdf"));
        for (const std::string& part : {finding, byReplicas.title, app.figure("cost_per_million_tokens"),
                                        std::string("not yet checked against measurements")}) {
            VERIFY_CONTAINS(memo, part);
        }
        VERIFY_CONTAINS(app.find<Strip>({}).accessibleDescription().toStdString(),
                        "A million tokens " + app.figure("cost_per_million_tokens"));
        VERIFY_CONTAINS(memo, "Runtime memory: ");
        QVERIFY(!testing::contains(memo, "MTBF") && !testing::contains(memo, "Jitter"));
    }

    static void thePresenterOpensAtOnceWithASliderForTheLoad() {
        testing::WindowDriver app;
        openForServing(app);
        pickFromMenu(app, "Template", "Service: batched vision");
        Session& session = app.window().session();
        QTRY_VERIFY_WITH_TIMEOUT(session.evaluator().isCurrent() && session.evaluation()->assessment.risk, 60000);
        const Presenter presenter(&app.window(), session);
        const Slide* first = presenter.findChild<SlideView*>()->slide();
        QVERIFY(first != nullptr &&
                first->statement == verdictText(session.design(), session.evaluation()->assessment));
        QVERIFY(presenter.findChild<QSlider*>()->accessibleName().startsWith("Requests a second"));
    }

    static void aTenantIsAddedProfiledAndRemoved() {
        testing::WindowDriver app;
        openForServing(app);
        pickFromMenu(app, "Template", "Service: batched vision");
        pickFromMenu(app, "Share", "New: Monte Carlo batches");
        app.press({"Ctrl+1"});
        app.chooseTab("Decision pages", "Sizing");
        app.type("Jobs at once", "5");
        app.type("workloads.train.daily_profile", "100%, 0%");
        app.type("workloads.monte-carlo.daily_profile", "0%, 100%");
        app.figure("ranks");
        VERIFY_CONTAINS(std::get<Plot>(app.find<FigureView>("Sizing, chart").figure()).title,
                        "peak at 40 GPUs together");
        VERIFY_CONTAINS(app.find<QLabel>("verdict").text().toStdString(), "32 GPUs short at 12:00");
        app.press({"Ctrl+3"});
        pickFromMenu(app, "Share", "Monte Carlo batches");
        QVERIFY(app.design().options[0].tenants.empty());
    }
};

REGISTER_TEST(ServingWindowTest);

} // namespace scalewright

#include "ServingWindowTest.moc"
