#include "models/core/QuantityText.h"
#include "models/decision/Assess.h"
#include "models/project/Evaluator.h"
#include "reports/content/memo/BoardContent.h"
#include "reports/wording/acceptance/ChecklistWording.h"
#include "reports/wording/acceptance/TestPlanWording.h"
#include "tests/support/SearchDesigns.h"
#include "tests/support/Services.h"
#include "tests/support/Testing.h"

#ifndef Q_MOC_RUN // moc misreads its raw strings
#include "tests/models/diagnosis/MockCluster.h"
#endif

namespace scalewright {

using namespace testing;

namespace {

/// As perftest's client prints its last two sizes.
QByteArray nicReport(int nic, double gigabits) {
    return QString("                    RDMA_Write BW Test\n Dual-port       : OFF\t\tDevice         : mlx5_%1\n"
                   " #bytes     #iterations    BW peak[Gb/sec]    BW average[Gb/sec]   MsgRate[Mpps]\n"
                   " 4194304    5000             %2             %2 \t\t   0.011\n"
                   " 8388608    5000             %2             %2 \t\t   0.005\n")
        .arg(nic)
        .arg(gigabits)
        .toUtf8();
}

/// What four healthy nodes of the round parts would print.
void giveHealthyOutput(const MockCluster& cluster) {
    cluster.give("sinfo", "login (null)\ngpu-login (null)\nn0 gpu:8\nn0 gpu:8\nn1 gpu:8\nn2 gpu:8\nn3 gpu:8\n");
    cluster.give("nvbandwidth",
                 "Running device_to_device_memcpy_write_ce.\nmemcpy CE GPU(row) <- GPU(column) bandwidth (GB/s)\n"
                 "    0       1\n 0  N/A     390.00\n 1  392.00  N/A\n\nSUM device_to_device_memcpy_write_ce 782.00\n");
    cluster.give("TransferBench", "Unidirectional copy peak bandwidth GB/s [Local read / Remote write]\n"
                                  " SRC+EXE\\DST    CPU 00       GPU 00    GPU 01\n"
                                  "  CPU 00  ->     40.00        41.00     42.00\n"
                                  "  GPU 00  ->     55.00      1700.00    390.00\n"
                                  "  GPU 01  ->     55.00       392.00   1700.00\n");
    for (int nic = 0; nic < 8; ++nic) {
        cluster.give(fmt::format("NIC{}", nic), nicReport(nic, 390));
    }
    for (const Count nodes : {1, 2, 3, 4}) {
        const Count run = 125'000 / nodes;
        cluster.give(fmt::format("all-reduce-{}", nodes), ringLog(nodes, 400));
        cluster.give(fmt::format("job-{}", nodes), megatronLog(8 * nodes, std::vector(10, 125 / real(nodes))));
        cluster.give(fmt::format("elapsed-{}", nodes),
                     QByteArray::fromStdString(
                         fmt::format("{}-{:02}:{:02}:{:02}", run / 86400, run / 3600 % 24, run / 60 % 60, run % 60)));
    }
    std::string nvidia =
        "timestamp, index, utilization.gpu [%], clocks.current.sm [MHz], power.draw [W], temperature.gpu\n";
    std::string amd = " TIMESTAMP  GPU  XCP  POWER  PWR_CAP   GPU_T   MEM_T   GFX_CLK   GFX%   MEM%  MEM_CLOCK\n";
    for (int second = 0; second < 660; second += 10) {
        nvidia +=
            fmt::format("2027/01/01 10:{:02}:{:02}.000, 0, 99 %, 1980 MHz, 690.00 W, 70\n", second / 60, second % 60);
        amd += fmt::format("{}    0    0  700 W    750 W   71 °C   60 °C  1890 MHz   99 %   41 %   1300 MHz\n",
                           1'800'000'000 + second);
    }
    cluster.give("nvidia-smi", QByteArray::fromStdString(nvidia));
    cluster.give("amd-smi", QByteArray::fromStdString(amd));
}

/// Runs the step's commands, imports every file that they leave, and returns the step's state or what went wrong.
std::string stateAfter(Count step, const MockCluster& cluster, MeasuredProject& project, Count ranks = 0) {
    for (const TestPlanLine& test : testPlanLines(project.review())) {
        if (const std::string fault = test.step == step ? cluster.run(test.command) : ""; !fault.empty()) {
            return fault;
        }
    }
    for (const auto& [name, bytes] : cluster.takeFiles()) {
        if (name == "sweep.txt") {
            project.add(bytes, {.table = {.scaling = SweepScaling::Strong}});
        } else if (name != "quality.log") {
            // A real run never repeats another to the byte.
            EvidenceRef& file = project.add(bytes + "\n" + name.toUtf8() + "\n");
            file.runs.assign(ranks > 0 ? 1 : 0, {.id = "1", .ranks = ranks});
        }
    }
    const ChecklistLine found = checklistLines(project.review()).at(step - 1);
    return found.state == StepState::Passed ? "passed" : fmt::format("{}: {}", nameOf(found.state), found.evidence);
}

TestPlanLine plannedTest(const Design& design, std::string_view start) {
    for (const TestPlanLine& test : testPlanLines(MeasuredProject(design).review())) {
        if (test.what.starts_with(start)) {
            return test;
        }
    }
    return {};
}

std::string allCommands(const Design& design) {
    std::string commands;
    for (const TestPlanLine& test : testPlanLines(MeasuredProject(design).review())) {
        commands += test.command + "\n";
    }
    return commands;
}

Design trainingOn(const FabricSpec& cluster, Count batch) {
    return presetTraining("Llama 3.1 8B", cluster, batch, 4096, {.tensor = 2});
}

/// As `vllm bench serve` reports 262,742 requests of 1,000 tokens in and 300 out, sent at 50 a second. The last answers
/// take 5 s more, so the throughput is under 50.
QByteArray loadReport(double firstTokenMs) {
    return QByteArray::fromStdString(fmt::format(
        "============ Serving Benchmark Result ============\nSuccessful requests: 262742\n"
        "Benchmark duration (s): 5259.84\nTotal input tokens: 262742000\nTotal generated tokens: 78822600\n"
        "Request throughput (req/s): 49.95\nOutput token throughput (tok/s): 14985.74\nMean TTFT (ms): 60\n"
        "P99 TTFT (ms): {}\nMean TPOT (ms): 8\nP99 TPOT (ms): 12\nMean E2EL (ms): 2452\nP99 E2EL (ms): 5000\n"
        "==================================================\n",
        firstTokenMs));
}

MeasuredProject fleetOfThirteen() {
    MeasuredProject project(chatDesign());
    project.design().options[0].serving.tensor = 1;
    project.design().options[0].serving.replicas = 13;
    return project;
}

} // namespace

class AcceptanceCommandsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void whatEachCommandLeavesPassesItsStep_data() {
        QTest::addColumn<QString>("gpu");
        QTest::newRow("NVIDIA") << "GPU";
        QTest::newRow("AMD") << "MI300X";
    }

    static void whatEachCommandLeavesPassesItsStep() {
        QFETCH(const QString, gpu);
        MeasuredProject project(reviewedDesign(4));
        project.design().catalog.accelerators[0].name = gpu.toStdString();
        const MockCluster cluster;
        giveHealthyOutput(cluster);
        for (Count step = 1; step <= 6; ++step) {
            QCOMPARE(fmt::format("{} {}", step, stateAfter(step, cluster, project)), fmt::format("{} passed", step));
        }
    }

    static void oneSlowNicFailsTheFirstStep() {
        for (const int slow : {0, 5, 7}) {
            MeasuredProject project(reviewedDesign(4));
            const MockCluster cluster;
            giveHealthyOutput(cluster);
            cluster.give(fmt::format("NIC{}", slow), nicReport(slow, 195));
            VERIFY_CONTAINS(stateAfter(1, cluster, project), fmt::format("failed: Result {} of", slow + 1));
        }
    }

    static void aNicThatPrintsNothingKeepsTheFirstStepOpen() {
        MeasuredProject project(reviewedDesign(4));
        const MockCluster cluster;
        giveHealthyOutput(cluster);
        cluster.give("NIC3", "");
        QCOMPARE(stateAfter(1, cluster, project), "partial: It needs the bandwidth of each of 8 NICs; 7 so far.");
    }

    static void twoNodesCanEachPassAlone() {
        MeasuredProject project(reviewedDesign(2));
        const MockCluster cluster;
        giveHealthyOutput(cluster);
        cluster.give("sinfo", "n0 gpu:8\nn1 gpu:8\n");
        QCOMPARE(stateAfter(2, cluster, project), "passed");
        VERIFY_CONTAINS(checklistLines(project.review())[2].evidence, "1 so far");
        QCOMPARE(stateAfter(3, cluster, project), "passed");
    }

    static void hostNamesReachSlurmAsTheyAre() {
        MeasuredProject project(reviewedDesign(4));
        project.design().options[0].cluster.groups[0].memberNames = {"it's$HOME", "`id`>x", "-n$(id)&", "elm.hall"};
        const MockCluster cluster;
        giveHealthyOutput(cluster);
        QCOMPARE(stateAfter(2, cluster, project), "passed");
        QCOMPARE(cluster.nodeLists(), "it's$HOME\nit's$HOME,`id`>x\nit's$HOME,-n$(id)&,elm.hall\n");
    }

    static void theRackTestsNameWorkingNodesOfTheRightRacks() {
        // A rack of 42 kW holds four nodes of 10 kW.
        Design design = reviewedDesign(12);
        design.catalog.racks.push_back({"rack", "Rack", 48, 42 * kilowatt});
        design.options[0].cluster.rack = "rack";
        VERIFY_CONTAINS(plannedTest(design, "all_reduce on two nodes of one rack").command, "='nodes-[0-1]'");
        VERIFY_CONTAINS(plannedTest(design, "all_reduce on three nodes in different racks").command,
                        "='nodes-[0,6,11]'");
        design.options[0].cluster.groups[0].failed = {{0, 0}};
        VERIFY_CONTAINS(plannedTest(design, "all_reduce on two").command, "='nodes-[1-2]'");
        VERIFY_CONTAINS(plannedTest(design, "all_reduce on three").command, "='nodes-[1-3]'");
    }

    static void aTestThatLeavesAScaleUpDomainTakesWholeOnes() {
        MeasuredProject project(reviewedDesign(16));
        project.design().catalog.nodes[0].scaleUpNodes = 4;
        VERIFY_CONTAINS(plannedTest(project.design(), "all_reduce on the 12 nodes of three").command, "'nodes-[0-11]'");
        for (const Count nodes : {1, 2, 3}) {
            project.add(ringLog(nodes, 400));
        }
        QCOMPARE(checklistLines(project.review())[1].evidence, "It needs a run on several scale-up domains.");
    }

    static void aJobThatOutgrowsTheDrawingIsAcceptedWhole() {
        Design design = reviewedDesign(2);
        design.options[0].ranks = 64;
        VERIFY_CONTAINS(plannedTest(design, "all_reduce on all 8 nodes").command, "srun -N 8 ");
    }

    static void eachMakersGpusGetItsOwnTools() {
        const auto commandsOn = [](const char* node, const char* transport) {
            return allCommands(
                trainingOn({.nodeType = node, .switchType = "qm9700", .transport = transport, .nodes = 4}, 512));
        };
        for (const std::string& commands : {commandsOn("mi300x-node", "roce"), commandsOn("frontier-node", "slingshot"),
                                            commandsOn("gaudi3-node", "roce")}) {
            for (const char* nvidias : {"nvidia", "nvbandwidth", "nccl", "cuda"}) {
                QVERIFY2(!contains(commands, nvidias), commands.c_str());
            }
        }
        VERIFY_CONTAINS(commandsOn("mi355x-node", "roce"), "make -C rccl-tests MPI=1");
        VERIFY_CONTAINS(commandsOn("frontier-node", "slingshot"), "--mpi=cray_shasta osu_bw -d rocm D D");
        VERIFY_CONTAINS(commandsOn("dgx-h100", "infiniband"), "NIC7:7; do");
        VERIFY_CONTAINS(commandsOn("dgx-1", "infiniband"), "NIC3:6; do");
    }

    static void everySizeOfTheSweepDividesTheBatch() {
        // A node holds four replicas, so the nodes must divide a quarter of the batch.
        for (const auto& [nodes, batch, sizes] : {std::tuple{16, 1024, "2 4 8 16"},
                                                  {15, 60, "1 5 15"},
                                                  {14, 56, "1 2 7 14"},
                                                  {25, 100, "1 5 25"},
                                                  // The job trims a batch of 1,024 to 1,020.
                                                  {15, 1024, "1 5 15"}}) {
            Design design = trainingOn(h100Cluster(Count{8} * nodes), batch);
            design.workloads[0].phases[0].batchTolerance = 0.01;
            const TestPlanLine sweep = plannedTest(design, "The job at each size");
            VERIFY_CONTAINS(sweep.command, fmt::format("for n in {};", sizes));
            VERIFY_CONTAINS(sweep.what, counted(batch - batch % (4 * nodes), "sequence"));
        }
    }

    static void theLogsOfATransformersSweepPassItsStep_data() {
        QTest::addColumn<int>("gpus");
        QTest::newRow("three sizes") << 32;
        QTest::newRow("only one size") << 8;
    }

    static void theLogsOfATransformersSweepPassItsStep() {
        QFETCH(const int, gpus);
        MeasuredProject project(trainingOn(h100Cluster(gpus), 512));
        const MockCluster cluster;
        for (const OptionAssessment option = project.assessed();
             const Rung& rung : option.work.stepped()->ladder.rungs) {
            cluster.give(fmt::format("job-{}", rung.ranks / 8),
                         megatronLog(rung.ranks, std::vector(10, rung.step.total().value)));
        }
        QCOMPARE(stateAfter(5, cluster, project), "passed");
    }

    static void theMemoHasOnePassMarkForAStep() {
        Design design = trainingOn(h100Cluster(64), 1024);
        const Rung target = assessed(design).options[0].work.stepped()->ladder.target;
        // This deadline leaves 5% of the run, which is less than the step's range.
        design.limits.deadline = assessed(design).options[0].score->finish + target.run.wallTime * 0.05;
        AssessCache cache;
        const Assessment assessment = evaluateWithRisk({design}, cache).value().assessment;
        const std::string mark = "at most " + text(target.step.total() * 1.05);
        QVERIFY(releaseCondition(design, assessment).ends_with(mark + "."));
        QVERIFY(plannedTest(design, "The job on 64 GPUs").expected.ends_with(mark));
    }

    static void aFleetsLoadTestKeepsItsAnswersWholeAndPassesItsSteps() {
        MeasuredProject project = fleetOfThirteen();
        project.design().workloads[0].service.output.longest = 3000;
        const TestPlanLine load = plannedTest(project.design(), "The peak load");
        VERIFY_CONTAINS(load.command, "--custom-output-len 3000 --request-rate 50 ");
        VERIFY_CONTAINS(load.what, "enter 5 as");
        const MockCluster cluster;
        cluster.give("load", loadReport(180));
        QCOMPARE(stateAfter(4, cluster, project, 5), "passed");
        QVERIFY(project.review().isLoadTested);
        QCOMPARE(checklistLines(project.review())[4].state, StepState::Partial);
        QCOMPARE(stateAfter(5, cluster, project, 5), "passed");
        project.design().calibrate = Calibrate::Off;
        QVERIFY(!project.review().isLoadTested);
    }

    static void aFleetThatMissesATargetAtItsPeakFails() {
        MeasuredProject project = fleetOfThirteen();
        const MockCluster cluster;
        cluster.give("load", loadReport(60'000));
        VERIFY_CONTAINS(stateAfter(4, cluster, project, 5), "failed: ");
        QVERIFY(!project.review().isLoadTested);
    }
};

REGISTER_TEST(AcceptanceCommandsTest);

} // namespace scalewright

#include "AcceptanceCommandsTest.moc"
