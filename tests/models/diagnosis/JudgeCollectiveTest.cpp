#include "models/decision/review/DesignReview.h"
#include "models/diagnosis/findings/ResultCaveat.h"
#include "reports/content/evidence/EvidenceContent.h"
#include "reports/json/EvidenceJson.h"
#include "reports/wording/findings/CaveatWording.h"
#include "tests/support/Measured.h"
#include "tests/support/SearchDesigns.h"
#include "tests/support/Testing.h"

namespace scalewright {

using namespace testing;

namespace {

/// DGX H100 nodes with four NICs of 400 Gb/s.
MeasuredProject withFourNics(Count nodes = 2) {
    Design design = presetTraining("Llama 3.1 8B", h100Cluster(8 * nodes), 1024, 4096, {.tensor = 2});
    design.catalog.nodes.front().nics = 4;
    design.options[0].cluster = generate(h100Cluster(8 * nodes), design.catalog).value();
    design.options[0].replanning = Replanning::Never;
    return MeasuredProject(design);
}

/// An all_reduce of 4 and 8 GiB on two nodes. A rank's group is its number modulo `groups`.
QByteArray twoNodeLog(Count perNode, double busbw, Count groups = 1) {
    std::string log = "# Collective test starting: all_reduce_perf\n";
    for (Count rank = 0; rank < 2 * perNode; ++rank) {
        log += fmt::format("# Rank {} Group {} Pid 1 on host{} device {} [0x01] NVIDIA H100\n", rank, rank % groups,
                           rank / perNode, rank % perNode);
    }
    const double algbw = busbw / busFactor(Collective::AllReduce, divideRoundingUp(2 * perNode, groups));
    for (const Bytes size : {4 * gibibyte, 8 * gibibyte}) {
        log += fmt::format("{0:.0f} {1:.0f} float sum -1 {2} {2}\n", size.value, size.value / 4,
                           fmt::format("{:.1f} {:.2f} {:.2f} 0", size.value / algbw / 1e3, algbw, busbw));
    }
    return QByteArray::fromStdString(log + "# Out of bounds values : 0 OK\n");
}

StoredResult judgedOnFourNics(const QByteArray& log) {
    MeasuredProject project = withFourNics();
    project.add(log);
    return project.result();
}

const QByteArray forcingRing = "$ mpirun -x NCCL_ALGO=Ring all_reduce_perf\n";

} // namespace

// NCCL's maintainers expect a ring to get 46 to 48 GB/s from each NIC of 400 Gb/s.
class JudgeCollectiveTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aLoneRankOfANodeIsHeldToOneWholeNic() {
        const StoredResult healthy = judgedOnFourNics(twoNodeLog(1, 47));
        QVERIFY(healthy.health() == Health::Healthy);
        VERIFY_NEAR(*healthy.comparison.share, 1.0, 0.05);
        QCOMPARE(kindsOf(judgedOnFourNics(twoNodeLog(1, 24))), "gap");
        VERIFY_NEAR(*judgedOnFourNics(forcingRing + twoNodeLog(3, 3 * 47)).comparison.share, 1.0, 0.05);
    }

    static void groupsThatRunAtOnceShareTheNics() {
        VERIFY_NEAR(*judgedOnFourNics(twoNodeLog(8, 23.5, 8)).comparison.share, 1.0, 0.05);
        VERIFY_CONTAINS(notJudgedText(judgedOnFourNics(twoNodeLog(8, 60, 3))), "groups of different sizes");
    }

    static void aForcedRingIsHeldToRingAndCalibratesAsOne() {
        QCOMPARE(kindsOf(judgedOnFourNics(twoNodeLog(8, 4 * 47))), "gap");
        MeasuredProject project = withFourNics();
        project.add(forcingRing + twoNodeLog(8, 4 * 47));
        QVERIFY(project.result().health() == Health::Healthy);
        VERIFY_NEAR(project.review().correction().networkRate, 1.0, 0.05);
        QCOMPARE(kindsOf(judgedOnFourNics(forcingRing + twoNodeLog(8, 2 * 47))), "gap");
    }

    /// An H100 node gives about 480 GB/s with NVLS and 370 without (NVIDIA/nccl-tests, pull request 239).
    static void aNodeWithNvlsOffIsHeldToItsLinks() {
        const QByteArray log = curveLog(1, {365, 370}, 4 * gibibyte);
        QCOMPARE(kindsOf(judgedOnFourNics(log)), "gap");
        VERIFY_NEAR(*judgedOnFourNics("export NCCL_NVLS_ENABLE=0\n" + log).comparison.share, 1.0, 0.1);
    }

    static void aForcedRunNeitherSupersedesNorRegressesFromAFreeOne() {
        MeasuredProject project = withFourNics();
        project.add(twoNodeLog(8, 340), {.date = "2027-01-01", .isBaseline = true});
        project.add(forcingRing + twoNodeLog(8, 188), {.date = "2027-01-02"});
        QVERIFY(!project.result(0).isSuperseded);
        QCOMPARE(kindsOf(project.result(1)), "changed_workload");
    }

    static void loneRanksSayWhyWithOrWithoutASystem() {
        const QByteArray log = twoNodeLog(1, 1).split('\n').first(2).join('\n') +
                               "\n134217728 33554432 float sum -1 103.2 1300.00 0.00 0 0.16 838860.80 0.00 0\n";
        VERIFY_CONTAINS(notJudgedText(firstResultOf(log)), "MPI=1");
        VERIFY_CONTAINS(notJudgedText(judgedOnFourNics(log)), "MPI=1");
    }

    static void repeatsOfOneSizeAreNoCollapse() {
        const QByteArray row = "2000000000 500000000 float none 0 1 RATE RATE 0 1 RATE RATE 0\n";
        QCOMPARE(kindsOf(firstResultOf(QByteArray(row).replace("RATE", "200.00") +
                                       QByteArray(row).replace("RATE", "20.00"))),
                 "");
    }

    static void noResultIsLeftNotJudgedWithoutAReason() {
        for (int kind = 0; kind <= static_cast<int>(ResultKind::Nothing); ++kind) {
            for (const ModelComparison& comparison :
                 std::vector<ModelComparison>{{}, {"System"}, {.against = "System", .share = 1.0}}) {
                StoredResult result{.kind = static_cast<ResultKind>(kind), .comparison = comparison};
                const std::string reason = notJudgedText(result);
                QVERIFY(reason.ends_with('.'));
                QCOMPARE(resultJson(result).at("why_not_judged").get<std::string>(), reason);
                QCOMPARE(resultJson(result).at("caveat").get<std::string>(), reason);
                VERIFY_CONTAINS(findingsText(std::array<const StoredResult*, 1>{&result}), "Not evaluated: " + reason);
                result.isHeldToStandard = true;
                QCOMPARE(notJudgedText(result), "");
            }
        }
    }

    static void anAssumptionIsNotPassedOffAsTheReason() {
        VERIFY_CONTAINS(notJudgedText(judgedOnFourNics(twoNodeLog(1, 190))), "cannot have run on that system");
        const StoredResult impossible = judgedOnFourNics(twoNodeLog(1, 190));
        QCOMPARE(QString::fromStdString(findingsText(std::array{&impossible})).count("cannot have run"), 1);
        StoredResult serving{.kind = ResultKind::Serving, .comparison = {.against = "System", .share = 1.0}};
        serving.comparison.add({caveat::TakenAsOneReplica{1}});
        VERIFY_CONTAINS(notJudgedText(serving), "no pass mark");
        VERIFY_CONTAINS(reasonAndCaveatText(serving), "It is taken to be of one replica of 1 GPU.");
    }

    static void theGainFromRetuningIsTheSameInEveryView() {
        // The search also chooses how many of seven nodes to use.
        MeasuredProject project = withFourNics(7);
        Design& design = project.design();
        design.options[0].replanning = Replanning::EverySize;
        design.options[0].terms.tenure = Tenure::OnDemand;
        design.workloads[0].phases[0].globalBatch = 112;
        project.add(forcingRing + twoNodeLog(8, 5));
        std::vector<EvidenceReview> views;
        std::vector<Money> worths;
        for (const Calibrate view : {Calibrate::AsMeasured, Calibrate::IfRetuned, Calibrate::Off}) {
            design.calibrate = view;
            AssessCache cache;
            const Assessment assessment = assess(design, project.project().readings(), cache).value();
            views.push_back(assessment.options[0].review);
            const std::vector<ReviewPoint> points = reviewOption(design, assessment, assessment.options[0]);
            const auto isTuning = [](const ReviewPoint& point) {
                return std::holds_alternative<TuningAdvised>(point.finding);
            };
            worths.push_back(std::ranges::find_if(points, isTuning)->damage.value());
        }
        QVERIFY(views[0].outlook(Calibrate::AsMeasured).job->plan != views[1].outlook(Calibrate::IfRetuned).job->plan);
        const Formatter format(design);
        for (std::size_t view = 1; view < views.size(); ++view) {
            for (const char* key : {"modelled", "as_measured", "if_retuned", "next_money"}) {
                QCOMPARE(reviewJson(views[view], format).at(key).dump(), reviewJson(views[0], format).at(key).dump());
            }
            VERIFY_NEAR(worths[view].value, worths[0].value, 1e-6);
        }
    }
};

REGISTER_TEST(JudgeCollectiveTest);

} // namespace scalewright

#include "JudgeCollectiveTest.moc"
