#include "models/project/Project.h"
#include "reports/content/scale/FleetContent.h"
#include "tests/support/Services.h"
#include "tests/support/Testing.h"
#include "tests/support/WindowDriver.h"
#include "views/common/FigureView.h"
#include "views/common/TableView.h"
#include "views/shell/Strip.h"

#include <QMenu>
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

/// Empty if none is written.
std::string textOfExportedMemo(testing::WindowDriver& app) {
    const QTemporaryDir folder;
    const QString path = folder.filePath("memo.pdf");
    app.whenAskedForFile(path);
    app.press({"Ctrl+P"});
    return app.allAnswered() && QTest::qWaitFor([&] { return QFile::exists(path); }, 60000) ? testing::pdfText(path)
                                                                                            : "";
}

} // namespace

class ServingWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aModelAndATargetGiveAFleetAndItsMemo() {
        testing::WindowDriver app;
        openForServing(app);
        app.pickFromMenu("Template", "Service: a language model");
        app.pickFromMenu("Model", "Llama 3.1 70B");
        app.choose("Pools", "Aggregated");
        app.type("TPOT within", "100 ms");
        const int loose = std::stoi(app.figure("ranks"));
        app.type("TPOT within", "5 ms");
        app.figure("ranks");
        VERIFY_CONTAINS(app.find<QLabel>("fleetFinding").text().toStdString(), "More replicas will not help");
        app.type("TPOT within", "25 ms");
        QVERIFY(std::stoi(app.figure("ranks")) > loose);
        const std::string replicas = app.figure("replicas");
        const std::string finding = app.find<QLabel>("fleetFinding").text().toStdString();
        QVERIFY2(finding.starts_with(replicas + " replicas"), finding.c_str());
        VERIFY_CONTAINS(tabSeparatedText(app.find<TableView>("Latency").table()), "25 ms: met");

        app.press({"Ctrl+4"});
        app.chooseTab("Fleet", "By replicas");
        const Plot byReplicas = std::get<Plot>(app.find<FigureView>("By replicas, chart").figure());
        QCOMPARE(byReplicas.levels.back().look.label, "Target");
        app.chooseTab("Fleet", "By load");
        VERIFY_CONTAINS(std::get<Plot>(app.find<FigureView>("By load, chart").figure()).title, "within the targets");

        const std::string memo = textOfExportedMemo(app);
        for (const std::string& part : {finding, byReplicas.title, app.figure("cost_per_million_tokens"),
                                        std::string("confirm them with a load test")}) {
            VERIFY_CONTAINS(memo, part);
        }
        VERIFY_CONTAINS(app.find<Strip>({}).accessibleDescription().toStdString(),
                        "1M output tokens " + app.figure("cost_per_million_tokens"));
        VERIFY_CONTAINS(memo, "Runtime memory: ");
        QVERIFY(!testing::contains(memo, "MTBF") && !testing::contains(memo, "Jitter"));
    }

    static void aMixtureOfExpertsGetsPoolsAFrontierAndAMemo() {
        testing::WindowDriver app;
        app.openSample("serve-moe.json");
        Session& session = app.window().session();
        session.edit("Simulate less", [](Design& design) {
            design.profile.serving.seeds = 3;
            design.workloads[0].service.load = {.requestsPerSecond = 60};
            design.options.erase(design.options.begin());
            return Result<>();
        });
        app.press({"Ctrl+3"});
        app.pickFromMenu("Model", "DeepSeek-V3");
        QStringList findings;
        connect(&session.evaluator(), &Evaluator::resultChanged, &session,
                [&] { findings << QString::fromStdString(fleetFinding(*session.assessed()->work.service())); });
        app.figure("ranks");
        findings.clear();
        app.type("TPOT within", "20 ms");
        app.figure("ranks");
        QVERIFY2(findings.size() == 2 && findings[0].startsWith("First estimate: "), qPrintable(findings.join('\n')));
        const std::string finding = app.find<QLabel>("fleetFinding").text().toStdString();
        QCOMPARE(findings[1].toStdString(), finding);
        VERIFY_CONTAINS(finding, "prefill replicas");
        app.chooseTab("Service", "Pools");
        const std::string pools = tabSeparatedText(app.find<TableView>("Pools").table());
        QVERIFY2(testing::contains(pools, "Prefill\t") && testing::contains(pools, "Decode\t"), pools.c_str());

        const ServingPlan open = session.option().serving;
        const FleetSize size = session.assessed()->work.service()->size();
        QCOMPARE(app.figure("replicas"), fmt::format("{} + {}", size.replicas[0], size.replicas[1]));
        app.click("Keep this fleet");
        QCOMPARE((ReplicaCounts{session.option().serving.prefillReplicas, session.option().serving.replicas}),
                 size.replicas);
        app.figure("ranks");
        QCOMPARE(app.find<QLabel>("fleetFinding").text().toStdString(), finding);
        app.press({"Ctrl+Z"});
        QVERIFY(session.option().serving == open);
        app.figure("ranks");

        app.press({"Ctrl+4"});
        const Plot frontier = std::get<Plot>(app.find<FigureView>("Frontier, chart").figure());
        QCOMPARE(frontier.markers.front().x, 50.0);
        QCOMPARE(frontier.series.front().look.label, "B200");
        VERIFY_CONTAINS(frontier.title, "At 50 tokens/s per user, “GB200 NVL72” has the highest throughput");
        app.chooseTab("Fleet", "Cost");
        const Plot cost = std::get<Plot>(app.find<FigureView>("Cost, chart").figure());
        // Each output token comes with eight of a prompt.
        VERIFY_NEAR(cost.levels.front().y, 1.10 + 8 * 0.27, 1e-6);

        const std::string memo = textOfExportedMemo(app);
        for (const std::string& part :
             {frontier.title, std::string("Separate pools need"), std::string("from the API")}) {
            VERIFY_CONTAINS(memo, part);
        }
    }
};

REGISTER_TEST(ServingWindowTest);

} // namespace scalewright

#include "ServingWindowTest.moc"
