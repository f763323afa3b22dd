#include "models/decision/Assess.h"
#include "models/design/inputs/KeepAsOption.h"
#include "models/design/inputs/Parameters.h"
#include "models/design/inputs/Validation.h"
#include "models/design/json/DesignJson.h"
#include "models/diagnosis/judge/Study.h"
#include "reports/wording/acceptance/SpendWording.h"
#include "reports/wording/acceptance/TestPlanWording.h"
#include "reports/wording/findings/CaveatWording.h"
#include "tests/support/Measured.h"
#include "tests/support/SearchDesigns.h"
#include "tests/support/Testing.h"

namespace scalewright {

using namespace testing;

namespace {

/// On 16 GPUs its compute takes 62.5 s, and its all_reduce 46.875 s at the drawn 400 GB/s.
MeasuredProject bandwidthBound() {
    Design design = reviewedDesign(2);
    design.workloads[0].phases[1].size = Bytes(1e13);
    return MeasuredProject(design);
}

double stepOf(const MeasuredProject& project) {
    return project.assessed().work.stepped()->ladder.target.step.total().value;
}

MeasuredProject smallTraining() {
    return MeasuredProject(presetTraining("Llama 3.1 8B", h100Cluster(64), 1024, 4096, {.tensor = 2}));
}

} // namespace

class CalibrationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aCurveGivesBackTheRateAndLatencyThatMadeIt() {
        MeasuredProject project = bandwidthBound();
        project.add(ringLog(2, 100, 60 * microsecond));
        const Correction correction = project.review().correction();
        VERIFY_NEAR(correction.networkRate, 0.25, 0.01);
        VERIFY_NEAR(correction.networkLatency, 3.0, 0.02);
        QCOMPARE(correction.scaleUpRate, 1.0);
        VERIFY_NEAR(stepOf(project), 62.5 + 187.5, 0.01);
    }

    static void afterCalibrationDoublingTheBandwidthStillShortensTheStep() {
        MeasuredProject project = bandwidthBound();
        project.add(ringLog(2, 100));
        project.design().options[0].whatIf.bandwidth = 2;
        VERIFY_NEAR(stepOf(project), 62.5 + 93.75, 0.01);
    }

    static void aResultIsFittedAgainstItsFrozenSystemAndNotALaterDrawing() {
        MeasuredProject project = bandwidthBound();
        project.add(ringLog(2, 400));
        for (Bundle& bundle : project.design().options[0].cluster.bundles) {
            bundle.speed = bundle.speed / 2;
        }
        QVERIFY(project.result().health() == Health::Healthy);
        VERIFY_NEAR(stepOf(project), 62.5 + 93.75, 0.01);
    }

    static void anUnhealthyResultGivesBothOutlooks() {
        MeasuredProject project = bandwidthBound();
        project.add(ringLog(2, 360));
        project.add(ringLog(2, 100));
        const EvidenceReview review = project.review();
        VERIFY_NEAR(review.outlook(Calibrate::Off).job->step.value, 62.5 + 46.875, 1e-4);
        VERIFY_NEAR(review.outlook(Calibrate::AsMeasured).job->step.value, 62.5 + 187.5, 0.01);
        VERIFY_NEAR(review.outlook(Calibrate::IfRetuned).job->step.value, 62.5 + 46.875 / 0.9, 0.01);
        project.design().calibrate = Calibrate::IfRetuned;
        VERIFY_NEAR(stepOf(project), 62.5 + 46.875 / 0.9, 0.01);
    }

    static void someResultsCorrectNothing() {
        const auto corrects = [](const std::function<void(MeasuredProject&)>& add) {
            MeasuredProject project = bandwidthBound();
            add(project);
            return project.review().isCalibrated();
        };
        const QByteArray slow = ringLog(2, 100);
        QVERIFY(corrects([&](auto& project) { project.add(slow); }));
        QVERIFY(!corrects([&](auto& project) { project.addWithoutSystem(slow); }));
        QVERIFY(!corrects([&](auto& project) { project.add(slow, {.runs = {{.id = "1", .isLeftOut = true}}}); }));
        QVERIFY(!corrects([&](auto& project) { project.add(QByteArray(slow).replace("0 OK", "9 FAILED")); }));
        QVERIFY(!corrects([&](auto& project) { project.add(ringLog(2, 900)); }));
        QVERIFY(!corrects([&](auto& project) {
            project.add(slow);
            project.design().catalog.transports[0].id = project.design().options[0].cluster.transport = "another";
        }));
    }

    static void aLaterDaysRunTakesAnEarlierOnesPlace() {
        MeasuredProject project = bandwidthBound();
        project.add(ringLog(2, 100), {.date = "2027-01-01"});
        project.add(ringLog(2, 400), {.date = "2027-01-08"});
        QVERIFY(project.result(0).isSuperseded);
        VERIFY_NEAR(stepOf(project), 62.5 + 46.875, 0.01);
    }

    static void aStepTimeIsNotBlamedOnKernelsWhereTheLinksExplainIt() {
        MeasuredProject project = bandwidthBound();
        project.add(ringLog(2, 100));
        project.add(megatronLog(16, {250, 250, 250}));
        const EvidenceReview review = project.review();
        VERIFY_NEAR(review.correction().kernelTime, 1.0, 0.01);
        VERIFY_NEAR(review.outlook(Calibrate::IfRetuned).job->step.value, 62.5 + 46.875, 0.01);
    }

    static void aJobThatIsTooFastForTheBadLinksDidNotRunOnThem() {
        MeasuredProject project = bandwidthBound();
        project.add(ringLog(2, 100));
        project.add(megatronLog(16, {109.4, 109.4, 109.4}));
        VERIFY_NEAR(project.review().outlook(Calibrate::IfRetuned).job->step.value, 109.4, 0.01);
        VERIFY_NEAR(stepOf(project), 250.0, 0.01);
    }

    static void aTraceTellsKernelsFromTraffic() {
        MeasuredProject project = bandwidthBound();
        project.add(madeUpTrace(0, 62.5e6, 1.5 * 46.875e6));
        const Correction correction = project.review().correction();
        VERIFY_NEAR(correction.kernelTime, 1.0, 0.03);
        VERIFY_NEAR(correction.trafficTime, 1.5, 0.06);
    }

    static void aSweepGivesBackItsSerialFraction() {
        Design design = reviewedDesign(64);
        design.workloads[0].phases[0].serialFraction = 0.01;
        MeasuredProject project(design);
        std::string table = "gpus,mode,step (s)\n";
        for (const Count gpus : {8, 16, 32, 64}) {
            table += fmt::format("{},strong,{}\n", gpus, 30 + 1100 / real(gpus));
        }
        project.add(QByteArray::fromStdString(table));
        VERIFY_NEAR(stepOf(project), 30 + 1100.0 / 512, 0.02);
    }

    static void rangesNarrowAtAMeasuredSizeAndWidenAwayFromIt() {
        MeasuredProject project = smallTraining();
        const Rung before = project.assessed().work.stepped()->ladder.target;
        const double measured = 1.2 * before.step.total().value;
        project.add(megatronLog(64, {measured, measured, measured}));
        const Ladder ladder = project.assessed().work.stepped()->ladder;
        VERIFY_NEAR(ladder.target.step.total().value, measured, 0.005);
        const auto widthOn = [&](Count ranks) {
            const StepRange range = std::ranges::find(ladder.rungs, ranks, &Rung::ranks)->range;
            return range.high / range.low;
        };
        QVERIFY(widthOn(64) < 1.06 && widthOn(64) < widthOn(128) && widthOn(128) < widthOn(512));
        QVERIFY(widthOn(512) <= before.range.high / before.range.low);
    }

    static void aSlowJobAsksForATraceAndIsNoStandard() {
        MeasuredProject project = smallTraining();
        const auto expectedOfJob = [&] {
            const std::vector<TestPlanLine> tests = testPlanLines(project.review());
            return std::ranges::find(tests, 4, &TestPlanLine::step)->expected;
        };
        const std::string healthy = expectedOfJob();
        project.add(megatronLog(64, {4 * stepOf(project)}));
        QCOMPARE(spendAdvice(project.review(), Formatter(project.design())).headline, "Trace the job before you spend");
        QCOMPARE(expectedOfJob(), healthy);
    }

    static void aKeptCopyOfAPartIsCalibratedAsItsOriginal() {
        const auto stepOfCopy = [](MeasuredProject project, const std::string& path) {
            const double same = std::get<double>(findParameter(project.design(), path)->value());
            const std::string original = project.design().options[0].id;
            keepAsOption(project.design(), original, std::array{MovedInput{path, same}}).value();
            std::ranges::reverse(project.design().options);
            return stepOf(project);
        };
        MeasuredProject training = smallTraining();
        const double modelled = stepOf(training);
        training.add(megatronLog(64, {1.2 * modelled}));
        QVERIFY(stepOf(training) > 1.1 * modelled);
        const std::string stack = stackIdOf(training.design().options[0], training.design().catalog);
        QCOMPARE(stepOfCopy(training, "catalog.accelerators.h100-sxm-80gb.scale_up_rate"), stepOf(training));
        QCOMPARE(stepOfCopy(training, "catalog.stacks." + stack + ".data_exposed"), stepOf(training));
    }

    static void aLogsOwnBatchOverridesTheSystems() {
        MeasuredProject project = smallTraining();
        const double step = stepOf(project);
        project.add(megatronLog(16, {step}, {{"global_batch_size", 256}}));
        const StoredResult result = project.result();
        VERIFY_NEAR(*result.comparison.share, 1.0, 0.05);
        VERIFY_NEAR(result.figure(kpi::perGpu)->measured, 256 * 4096 / 16.0 / step, 1e-4);
        // Two DGX H100 of 10.2 kW, at 70% load.
        VERIFY_NEAR(result.figure(kpi::perJoule)->measured, 256 * 4096 / (step * 2 * 10200 * 0.7), 1e-4);
    }

    static void impossibleAndForeignLogsAreRefused() {
        const auto resultOf = [](const QByteArray& log) {
            MeasuredProject project = smallTraining();
            project.add(log);
            return project.review().isCalibrated() ? StoredResult() : project.result();
        };
        QCOMPARE(kindsOf(resultOf(megatronLog(64, {1.0}))), "impossible");
        QCOMPARE(kindsOf(resultOf(megatronLog(64, {7000.0}))), "other_system");
        VERIFY_CONTAINS(caveatText(resultOf(megatronLog(64, {7.0}, {{"num_layers", 80}})).comparison), "80 layers");
        VERIFY_CONTAINS(caveatText(resultOf(megatronLog(0, {7.0})).comparison), "does not give its ranks");
        VERIFY_CONTAINS(caveatText(resultOf(curveLog(1, {100, 200}, gibibyte, "NVIDIA A100-SXM4-80GB")).comparison),
                        "It ran on NVIDIA A100");
    }

    static void aFrozenSystemSurvivesJson() {
        MeasuredProject project = smallTraining();
        project.add(
            ringLog(2, 100),
            {.date = "2027-01-01", .software = "NCCL 2.28", .purpose = Purpose::Production, .isBaseline = true});
        VERIFY_OK(validate(project.design()));
        const auto read = readDesign(writeDesign(project.design()), builtInLibrary());
        VERIFY_OK(read);
        QVERIFY(read->systems == project.design().systems && read->evidence == project.design().evidence);
    }

    static void theCacheFollowsAChangeToTheEvidence() {
        MeasuredProject project = bandwidthBound();
        project.add(ringLog(2, 100));
        AssessCache cache;
        const auto studied = [&] { return assess(project.design(), project.project().readings(), cache)->study; };
        const auto first = studied();
        project.design().limits.budget = Money(1e6);
        QVERIFY(studied() == first);
        project.design().rules.healthyShare = 0.1;
        QVERIFY(studied()->results[0]->health() == Health::Healthy);
    }
};

REGISTER_TEST(CalibrationTest);

} // namespace scalewright

#include "CalibrationTest.moc"
