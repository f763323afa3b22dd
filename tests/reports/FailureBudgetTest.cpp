#include "models/project/Templates.h"
#include "reports/content/decision/OptionContent.h"
#include "reports/content/memo/Assumptions.h"
#include "reports/json/AssessmentJson.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace scalewright {
namespace {

QJsonObject firstOptionOf(const Design& design) {
    const QByteArray json = QByteArray::fromStdString(assessmentJson(design, testing::assessed(design)));
    return QJsonDocument::fromJson(json).object().value("options").toArray().at(0).toObject();
}

double sumOf(const QJsonValue& figures) {
    double sum = 0;
    for (const auto& figure : figures.toObject()) {
        sum += figure.toDouble();
    }
    return sum;
}

/// Meta's cluster, running a made-up job on 16,384 GPUs for 54 days. A failed node is replaced at once.
Design metaForFiftyFourDays() {
    Design design = *std::ranges::find(builtInTemplates(), "Meta 24k RoCE", &Design::name);
    design.workloads[0] = {.id = design.workloads[0].id,
                           .runLength = RunLength::WallTime,
                           .wallTime = 54 * day,
                           .phases = {testing::computePhase("compute", day)}};
    design.options[0].ranks = 16384;
    design.options[0].spares = {};
    return design;
}

} // namespace

class FailureBudgetTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// Table 5 of Llama 3 (arXiv 2407.21783).
    static void theCatalogGivesLlamasInterruptionsOnMetasCluster() {
        const QJsonValue counts = firstOptionOf(metaForFiftyFourDays()).value("run")["interruptions"];
        VERIFY_NEAR(sumOf(counts), 419.0, 0.01);
        VERIFY_NEAR(counts["gpus"].toDouble(), 268.0, 0.01);
        VERIFY_NEAR(counts["nics"].toDouble(), 7.0, 0.01);
        VERIFY_NEAR(counts["links"].toDouble() + counts["switches"].toDouble(), 35.0, 0.06);
    }

    static void slowStorageIsTheBottleneckUntilItIsMadeFaster() {
        Design design = metaForFiftyFourDays();
        design.workloads[0].checkpointSize = Bytes(1e15);
        design.catalog.storage[0].writeRate = 40 * gigabytePerSecond;
        const Rung slow = testing::assessed(design).options[0].work.stepped()->target();
        VERIFY_NEAR(slow.run.checkpoint.write.value, 1e15 / (48 * 40e9), 1e-4);
        QCOMPARE(slow.bottleneck, Constraint::Storage);
        design.catalog.storage[0].writeRate = 80 * gigabytePerSecond;
        QVERIFY(testing::assessed(design).options[0].work.stepped()->target().run.goodput > slow.run.goodput);
    }

    static void thePartsAndTheWaterfallAddUp() {
        Design design = testing::roundDesign(32);
        design.workloads[0].steps = 1000000;
        design.workloads[0].checkpointTime = minute;
        design.workloads[0].detectionTime = hour;
        design.options[0].spares.repairTime = day;
        const QJsonObject option = firstOptionOf(design);
        const QJsonValue run = option["run"];
        VERIFY_NEAR(sumOf(run["parts"]), option["run_seconds"].toDouble(), 1e-12);
        VERIFY_NEAR(sumOf(run["waterfall"]), 1.0, 1e-12);
        VERIFY_NEAR(run["simulated"]["goodput"].toDouble(), option["goodput"].toDouble(), 0.005);
    }

    static void theFinishComesWithItsRange() {
        Design design = testing::roundDesign(1);
        design.startDate = "2030-01-01";
        design.workloads[0] = {.id = "job", .steps = 1, .phases = {testing::computePhase("compute", 8 * 10.1 * day)}};
        design.profile.computeLow = 0.5;
        design.profile.computeHigh = 2;
        const Assessment assessment = testing::assessed(design);
        VERIFY_CONTAINS(alignedText(comparisonTable(design, assessment)), "6 Jan 2030 to 21 Jan 2030");
        const BarSegment range = runTimeChart(assessment, {}).rows.at(0).segments.back();
        VERIFY_NEAR(range.from, 5.05 * day.value, 1e-9);
        VERIFY_NEAR(range.to, 20.2 * day.value, 1e-9);
    }

    static void theAssumptionsListOnlyWhatTheJobReads() {
        Design design = metaForFiftyFourDays();
        const auto listed = [&] { return alignedText(assumptionTable(design, testing::assessed(design))); };
        const std::string plain = listed();
        VERIFY_CONTAINS(plain, "GPU MTBF");
        VERIFY_CONTAINS(plain, "Link MTBF");
        design.workloads[0].checkpointSize = Bytes(1e12);
        design.workloads[0].checkpointing = Checkpointing::Background;
        design.options[0].spares = {.nodes = 4, .repairTime = day};
        const std::string saving = listed();
        for (const char* figure : {"Write rate", "GPU to host", "Spare nodes", "Repair time"}) {
            QVERIFY2(!testing::contains(plain, figure) && testing::contains(saving, figure), figure);
        }
        QVERIFY(!testing::contains(saving, "Peak BF16"));
    }
};

REGISTER_TEST(FailureBudgetTest);

} // namespace scalewright

#include "FailureBudgetTest.moc"
