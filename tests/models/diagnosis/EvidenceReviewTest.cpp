#include "models/diagnosis/SpendReason.h"
#include "models/diagnosis/acceptance/Acceptance.h"
#include "reports/content/evidence/AcceptanceContent.h"
#include "reports/content/evidence/EvidenceContent.h"
#include "reports/wording/acceptance/ChecklistWording.h"
#include "reports/wording/acceptance/SpendWording.h"
#include "reports/wording/acceptance/TestPlanWording.h"
#include "reports/wording/findings/FindingWording.h"
#include "tests/support/Measured.h"
#include "tests/support/Testing.h"

namespace scalewright {

using namespace testing;

namespace {

std::string statesOf(const MeasuredProject& project) {
    std::string states;
    for (const ChecklistLine& step : checklistLines(project.review())) {
        states += fmt::format("{} ", nameOf(step.state));
    }
    return states;
}

QByteArray nicTest(double gigabits) {
    return QString("RDMA_Write BW Test\n #bytes #iterations BW peak[Gb/sec] BW average[Gb/sec] MsgRate[Mpps]\n 65536 "
                   "5000 %1 %1 0.7\n")
        .arg(gigabits)
        .toUtf8();
}

const QByteArray nodeCopies =
    "Running device_to_device_memcpy_write_ce.\nmemcpy CE GPU(row) <- GPU(column) bandwidth (GB/s)\n"
    "    0       1       2\n 0  N/A     390.00  391.00\n 1  392.00  N/A     390.00\n 2  390.00  391.00  N/A\n\n"
    "SUM device_to_device_memcpy_write_ce 2344.00\n";

} // namespace

class EvidenceReviewTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aRunIsComparedWithTheSameJobOnTheDesign() {
        MeasuredProject project(reviewedDesign(32));
        EvidenceRef& file = project.addWithoutSystem(madeUpLog(200));
        // 1 GiB round a ring at 400 GB/s takes 5,033 µs, and two network hops take 20 more.
        VERIFY_NEAR(*project.result().comparison.share, 0.5 * 5053 / 5033, 1e-3);
        file.runs = {{.id = "1", .nodes = 16}}; // one GPU, and so one NIC, on each node
        VERIFY_NEAR(project.result().comparison.curve->ceiling.value, 50e9, 1e-9);
        QCOMPARE(kindsOf(project.result()), "other_system");
        file.runs = {{.id = "1", .collective = "scatter"}};
        QVERIFY(!project.result().comparison.curve);
    }

    static void healthTurnsAtFourFifthsOfTheCeilingAndASmallRunProvesNothing() {
        const auto healthOf = [](const QByteArray& log) {
            MeasuredProject project(reviewedDesign(2));
            project.add(log);
            return std::string(nameOf(project.result().health()));
        };
        QCOMPARE(healthOf(ringLog(2, 325)), "healthy");
        QCOMPARE(healthOf(ringLog(2, 315)), "re-tune");
        QCOMPARE(healthOf(curveLog(2, {3, 6}, 64 * kibibyte)), "not judged");
        QCOMPARE(healthOf(nicTest(390)), "healthy");
        QCOMPARE(healthOf(nicTest(200)), "re-tune");
    }

    static void theMoneyFollowsTheEvidence() {
        Design design = reviewedDesign(2);
        const auto spendFor = [&](const std::function<void(MeasuredProject&)>& add) {
            MeasuredProject project(design);
            add(project);
            return std::string(nameOf(project.review().spend));
        };
        const auto healthy = [](MeasuredProject& project) { project.add(ringLog(2, 400)); };
        QCOMPARE(spendFor([](auto&) {}), "measure");
        QCOMPARE(spendFor(healthy), "nothing");
        QCOMPARE(spendFor([](auto& project) { project.addWithoutSystem(ringLog(2, 100)); }), "re-tune");
        QCOMPARE(spendFor([&](auto& project) {
                     healthy(project);
                     project.add(ringLog(2, 100), {.purpose = Purpose::Production});
                 }),
                 "placement");
        QCOMPARE(spendFor([&](auto& project) {
                     healthy(project);
                     project.add("gpus,mode,seconds\n8,strong,100\n16,strong,120\n");
                 }),
                 "kernels");
        design.workloads[0].phases[1].size = Bytes(1e13);
        QCOMPARE(spendFor([](auto&) {}), "measure");
        QCOMPARE(spendFor(healthy), "fabric");
    }

    static void healthyResultsSayNothingOfAnotherGpu() {
        MeasuredProject project(reviewedDesign(2));
        project.add(ringLog(2, 400));
        Design& design = project.design();
        Accelerator gpu = *acceleratorOf(design.options[0].cluster, design.catalog);
        NodeType node = *nodeTypeOf(design.options[0].cluster, design.catalog);
        node.id = node.accelerator = gpu.id = "newer";
        gpu.matmulRate = gpu.matmulRate * 2;
        design.catalog.accelerators.push_back(gpu);
        design.catalog.nodes.push_back(node);
        design.options[0].cluster.groups[0].part = node.id;
        QCOMPARE(project.review().results.at(0).bearing, Bearing::Network);
        QCOMPARE(project.review().spend, Spend::MeasureFirst);
    }

    static void aFasterFabricIsWorthTheStepTimeThatItSaves() {
        Design design = reviewedDesign(2);
        design.workloads[0].phases[1].size = Bytes(1e13);
        design.catalog.accelerators[0].scaleUpRate = BytesPerSecond(4000e9);
        MeasuredProject project(design);
        project.add(ringLog(2, 400));
        project.design().calibrate = Calibrate::Off;
        // Half of 46.875 s, out of 109.375 s.
        const EvidenceReview review = project.review();
        const auto& reason = std::get<spending::RisingCommunication>(review.spendReason->kind);
        VERIFY_NEAR(reason.communication, 46.875 / 109.375, 1e-3);
        VERIFY_NEAR(reason.saving.shareOfStep, 0.5 * 46.875 / 109.375, 1e-3);
        const SpendAdvice advice = spendAdvice(review, Formatter(design));
        VERIFY_CONTAINS(advice.reason, "would save 21.4% of each step");
        QCOMPARE(advice.headline, "Spend on a faster fabric");
        const Formatter euros(Currency("EUR"));
        VERIFY_CONTAINS(spendAdvice(review, euros).reason, "worth " + euros.money(reason.saving.yearly) + " a year");
    }

    static void anOptionThatIsNotReviewedHasNoSentences() {
        const EvidenceReview none;
        QVERIFY(spendAdvice(none, Formatter(Currency("USD"))).headline.empty());
        QVERIFY(checklistLines(none).empty() && testPlanLines(none).empty());
    }

    static void aStepHoldsWhatItLacksOrTheFindingThatFailedIt() {
        MeasuredProject project(reviewedDesign(2));
        const auto stepAt = [&](std::size_t index) { return project.review().acceptance->checklist.at(index); };
        QCOMPARE(std::get<lack::EveryNode>(stepAt(2).lacks.at(0)).nodes, Count{2});
        project.add(ringLog(2, 100));
        const ChecklistStep failed = stepAt(1);
        QVERIFY(failed.finding && healthWith(failed.finding->kind) == Health::Retune);
        QCOMPARE(checklistLines(project.review()).at(2).evidence, "Run it once step 2 passes.");
    }

    static void theChecklistFillsInAndAFailureVoidsWhatFollows() {
        MeasuredProject project(reviewedDesign(2));
        QCOMPARE(statesOf(project), "missing missing missing missing missing missing ");
        project.add(nodeCopies);
        project.add(ringLog(2, 400));
        QCOMPARE(statesOf(project), "partial partial missing missing missing missing ");
        project.add(nicTest(390));
        project.add(ringLog(1, 400));
        project.add("host,GB/s\nn1,100\nn2,99\n");
        project.add(megatronLog(16, std::vector(10, 62.5)));
        project.add("gpus,mode,a (s),b (s),c (s)\n4,strong,250,251,252\n8,strong,125,126,127\n16,strong,62,63,64\n",
                    {.table = {.valueColumn = "*"}});
        QCOMPARE(statesOf(project), "passed passed passed passed passed partial ");
        project.add("#Entity TENSO SMCLK\nID\n" + QByteArray("GPU 0 0.500 1800\n").repeated(20));
        QCOMPARE(statesOf(project), "passed passed passed passed passed passed ");
        project.add(ringLog(2, 100), {.purpose = Purpose::Production});
        QCOMPARE(acceptanceFinding(project.review()), "Every step of acceptance has passed");
        project.design().evidence.back().purpose = Purpose::Benchmark;
        QCOMPARE(statesOf(project), "passed failed void void void void ");
    }

    static void theTestPlanGivesCommandsAndWhatAHealthyClusterReaches() {
        const std::vector<TestPlanLine> tests = testPlanLines(MeasuredProject(reviewedDesign(32)).review());
        const auto whole = std::ranges::find(tests, "all_reduce on all 32 nodes", &TestPlanLine::what);
        QVERIFY(whole != tests.end());
        QCOMPARE(whole->command, "srun -N 32 --ntasks-per-node=8 --gpus-per-node=8 --exclusive --mpi=pmix "
                                 "nccl-tests/build/all_reduce_perf -b 8 -e 8G -f 2 -g 1 > all-reduce-32.log");
        // 8 GiB takes 42.8 ms at 400 GB/s, and 62 hops take 0.62 ms more.
        VERIFY_CONTAINS(whole->expected, "394 GB/s (at least 315 GB/s to pass)");
        for (Count step = 1; step <= 6; ++step) {
            QVERIFY(std::ranges::count(tests, step, &TestPlanLine::step) > 0);
        }
    }

    static void aLaterRunIsHeldToItsBaseline() {
        const auto renewed = [](const QByteArray& log, Purpose purpose = Purpose::Benchmark) {
            MeasuredProject project(reviewedDesign(2));
            project.add(megatronLog(16, {60, 60}, {{"global_batch_size", 64}}),
                        {.date = "2027-01-01", .software = "v1", .isBaseline = true});
            project.add(log, {.date = "2028-01-01", .software = "v2", .purpose = purpose});
            return project.result(1);
        };
        QCOMPARE(kindsOf(renewed(megatronLog(16, {62, 62}, {{"global_batch_size", 64}}))), "");
        const QByteArray slower = megatronLog(16, {66, 66}, {{"global_batch_size", 64}});
        const StoredResult regressed = renewed(slower);
        QCOMPARE(kindsOf(regressed), "regression");
        VERIFY_CONTAINS(findingText(regressed.findings[0]), "from v1 to v2");
        VERIFY_CONTAINS(nextStepText(regressed.findings[0]), "slow ranks");
        QCOMPARE(scorecard(regressed, reviewedDesign(2).rules).columns.back().heading, "Baseline");
        QCOMPARE(kindsOf(renewed(slower, Purpose::Production)), "");
        QCOMPARE(kindsOf(renewed(megatronLog(16, {120, 120}, {{"global_batch_size", 128}}))), "changed_workload");
    }
};

REGISTER_TEST(EvidenceReviewTest);

} // namespace scalewright

#include "EvidenceReviewTest.moc"
