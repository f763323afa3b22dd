#include "models/decision/Assess.h"
#include "models/fabric/generate/Generators.h"
#include "models/project/files/ProjectFiles.h"
#include "reports/content/scale/SpecificationContent.h"
#include "reports/wording/acceptance/ChecklistWording.h"
#include "reports/wording/acceptance/TestPlanWording.h"
#include "reports/wording/findings/CaveatWording.h"
#include "tests/support/Measured.h"
#include "tests/support/Testing.h"

#include <QTemporaryDir>

namespace scalewright {

using namespace testing;

namespace {

/// Four nodes with 50 GB/s each to a storage of 20 GB/s. A step reads 200 GB, and a checkpoint has 1 TB.
MeasuredProject withSharedStorage() {
    Design design = reviewedDesign(4);
    design.catalog.nodes[0].storageNics = 1;
    design.options[0].cluster =
        generate(
            {.nodeType = "node", .switchType = "switch", .transport = "ideal", .nodes = 4, .storageType = "storage"},
            design.catalog)
            .value();
    design.catalog.accelerators[0].mtbf = 1000 * hour;
    Workload& job = design.workloads[0];
    job.checkpointSize = terabyte;
    job.phases = {
        computePhase("compute", Seconds(3200)),
        {.id = "load", .kind = PhaseKind::StorageRead, .size = Bytes(200e9), .division = Division::SplitOverRanks}};
    job.edges = {{"order", "load", "compute"}};
    return MeasuredProject(design);
}

QByteArray iorReport(Count nodes, double writeGbs, double readGbs, std::string_view flags = "--posix.odirect",
                     int transferKib = 16384) {
    return QByteArray::fromStdString(fmt::format(
        "IOR-4.0.0: MPI Coordinated Test of Parallel I/O\nCommand line : ior {0}\nnodes : {1}\ntasks : {2}\n"
        "access bw(MiB/s) xfer(KiB) total(s)\nwrite {3} {5} 300\nread {4} {5} 300\n",
        flags, nodes, 8 * nodes, writeGbs * 1e9 / mebibyte.value, readGbs * 1e9 / mebibyte.value, transferKib));
}

Rung targetRungOf(const MeasuredProject& project) {
    return project.assessed().work.stepped()->ladder.target;
}

} // namespace

class StorageResultsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void measuredRatesMoveTheReadsTheCheckpointsAndTheGoodput() {
        MeasuredProject project = withSharedStorage();
        const Rung before = targetRungOf(project);
        VERIFY_NEAR(before.step.total().value, 100 + 10.0, 1e-6);
        VERIFY_NEAR(before.run.checkpoint.write.value, 50.0, 1e-9);
        project.add(iorReport(4, 5, 10));
        const Rung after = targetRungOf(project);
        VERIFY_NEAR(after.step.total().value, 100 + 20.0, 1e-6);
        VERIFY_NEAR(after.run.checkpoint.write.value, 200.0, 1e-9);
        VERIFY_NEAR(after.run.checkpoint.read.value, 100.0, 1e-9);
        QVERIFY(after.run.goodput < before.run.goodput);

        QCOMPARE(kindsOf(project.result()), "gap");
        QVERIFY(project.review().outlook(Calibrate::IfRetuned).correction == noCorrection);
        project.design().catalog.storage[0].readRate = BytesPerSecond(40e9);
        VERIFY_NEAR(targetRungOf(project).run.checkpoint.write.value, 100.0, 1e-9);
    }

    static void aFewSlowNodesOnlyExplainATestOfThemAll() {
        MeasuredProject project = withSharedStorage();
        project.add(iorReport(1, 2, 8));
        VERIFY_CONTAINS(notJudgedText(project.result()), "It ran on 1 of 4 nodes");
        QVERIFY(!project.review().isCalibrated());

        // Four nodes write four times what one does, so the nodes are the limit. They read no more than one does.
        project.add(iorReport(4, 8, 8));
        VERIFY_NEAR(targetRungOf(project).run.checkpoint.writeRate.value, 4 * 2e9, 1e-9);
        const Correction correction = project.review().correction();
        QCOMPARE(correction.storageWrite.total, 1.0);
        VERIFY_NEAR(correction.storageRead.total, 0.4, 1e-9);
    }

    static void slowReadsAreNotAlsoBlamedOnKernels() {
        MeasuredProject project = withSharedStorage();
        project.add(iorReport(4, 20, 2));
        project.add(megatronLog(32, {200, 200, 200}));
        VERIFY_NEAR(project.review().correction().kernelTime, 1.0, 0.01);
        VERIFY_NEAR(targetRungOf(project).step.total().value, 200.0, 0.01);
    }

    static void aRunCorrectsOnlyInTheDirectionThatItProves() {
        const auto readFactorAfter = [](const QByteArray& report) {
            MeasuredProject project = withSharedStorage();
            project.add(report);
            return project.review().correction().storageRead.total;
        };
        QCOMPARE(readFactorAfter(iorReport(4, 1, 1, "--posix.odirect", 4)), 1.0);
        VERIFY_NEAR(readFactorAfter(iorReport(4, 24, 24, "--posix.odirect", 4)), 1.2, 1e-9);
        VERIFY_NEAR(readFactorAfter(iorReport(4, 10, 10, "-w -r")), 0.5, 1e-9);
        QCOMPARE(readFactorAfter(iorReport(4, 24, 24, "-w -r")), 1.0);
        QCOMPARE(readFactorAfter(iorReport(4, 90, 90)), 1.0);
        QCOMPARE(readFactorAfter(iorReport(4, 10, 10) + "ERROR: write failed\n"), 1.0);

        const QByteArray training = "{\"num_hosts\": 4, \"metric\": {\"train_io_mean_MB_per_second\": 10240, "
                                    "\"train_au_meet_expectation\": \"success\"}}";
        QCOMPARE(readFactorAfter(training), 1.0);
        VERIFY_NEAR(readFactorAfter(QByteArray(training).replace("success", "fail")), 10 * gibibyte.value / 20e9, 1e-9);
    }

    static void anotherTypeOfStorageIsNotCorrected() {
        MeasuredProject project = withSharedStorage();
        project.add(iorReport(4, 5, 10));
        project.design().catalog.storage[0].id = "another";
        std::ranges::find(project.design().options[0].cluster.groups, GroupKind::Storage, &Group::kind)->part =
            "another";
        QVERIFY(!project.review().isCalibrated());
        QVERIFY(project.review().results[0].bearing == Bearing::None);
    }

    static void theFirstStepOfAcceptanceNeedsBothRates() {
        MeasuredProject project = withSharedStorage();
        const auto firstStep = [&] { return checklistLines(project.review()).front(); };
        const TestPlanLine test = testPlanLines(project.review()).at(2);
        QCOMPARE(test.expected,
                 "Writes of 20 GB/s (at least 16 GB/s to pass). Reads of 20 GB/s (at least 16 GB/s to pass)");
        // 20 GB/s for 300 s is 174.6 GiB from each of 32 tasks.
        VERIFY_CONTAINS(test.command, "--posix.odirect -w -r -F -e -C -t 16m -b 175g");
        VERIFY_CONTAINS(firstStep().evidence, "storage reads of 16 GB/s and storage writes of 16 GB/s");

        project.add(iorReport(4, 19, 19, "-w -r"));
        VERIFY_CONTAINS(firstStep().evidence, "storage writes");
        project.add(iorReport(4, 19, 19), {.date = "2027-01-01"});
        QVERIFY(!contains(firstStep().evidence, "storage"));
        project.add(iorReport(4, 9, 19), {.date = "2027-01-08"});
        QVERIFY(firstStep().state == StepState::Failed);
        VERIFY_CONTAINS(firstStep().evidence, "The nodes write 9 GB/s, which is 45% of the 20 GB/s");
    }

    static void theSpecificationAsksForTheCheckpointsBurst() {
        MeasuredProject project = withSharedStorage();
        project.design().demand = {{.id = "one", .workload = "job"}, {.id = "two", .workload = "job"}};
        const Table table = specificationTable(project.design(), project.assessed());
        const auto row =
            std::ranges::find(table.rows, "Checkpoint writes", [](const Row& each) { return each.cells[0].text; });
        QVERIFY(row != table.rows.end());
        QCOMPARE(row->cells[1].text, "20 GB/s in bursts");
        VERIFY_CONTAINS(row->cells[2].text, "1 TB is stored within 50 s");

        project.design().workloads[0].checkpointTime = Seconds(200);
        const Table stalled = specificationTable(project.design(), project.assessed());
        QCOMPARE(stalled.rows.at(static_cast<std::size_t>(row - table.rows.begin())).cells[1].text, "5 GB/s in bursts");
    }

    static void aSavedProjectKeepsItsStorageResults() {
        const QTemporaryDir folder;
        MeasuredProject project = withSharedStorage();
        project.add(iorReport(4, 5, 10));
        project.add(iorReport(1, 1, 1, "-w", 4));
        VERIFY_OK(saveProject(folder.filePath("p.scalewright"), project.project(), SaveMode::Replace));
        const Project opened = openProject(folder.filePath("p.scalewright")).value().project;
        AssessCache cache;
        const Correction correction =
            assess(opened.design, opened.readings(), cache).value().options.front().review.correction();
        QVERIFY(correction == project.review().correction() && correction != noCorrection);
    }
};

REGISTER_TEST(StorageResultsTest);

} // namespace scalewright

#include "StorageResultsTest.moc"
