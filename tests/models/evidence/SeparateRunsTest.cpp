// Files that hold several runs, and what a training log says of each. All samples are made up.

#include "models/diagnosis/acceptance/Acceptance.h"
#include "tests/models/evidence/ResultSamples.h"
#include "tests/support/Measured.h"

namespace scalewright {

using namespace testing;

namespace {

QByteArray perftestBanner(const QByteArray& device) {
    return "  RDMA_Write BW Test\n Dual-port : OFF\t\tDevice : " + device +
           "\n #bytes #iterations BW peak[Gb/sec] BW average[Gb/sec] MsgRate[Mpps]\n";
}

QByteArray perftestRow(int gigabits, int bytes = 65536) {
    return QString(" %1 5000 %2.00 %2.00 0.5\n").arg(bytes).arg(gigabits).toUtf8();
}

/// Each run's device, number of sizes and last rate in Gb/s.
std::string nicsIn(const QByteArray& log) {
    std::string found;
    for (const TransferCurve& curve : measuredIn<TransferCurve>(log)) {
        found += fmt::format("{} {} {:.0f}; ", curve.device, curve.points.size(),
                             curve.points.back().bandwidth.value() / inBytes(gigabitPerSecond));
    }
    return found;
}

QByteArray stepsAt(int first, int last, int seconds, int batch = 64) {
    QByteArray log;
    for (int step = first; step <= last; ++step) {
        log += QString(" iteration %1/ 90 | elapsed time per iteration (ms): %2.0 | global batch size: %3 |\n")
                   .arg(step)
                   .arg(1000 * seconds)
                   .arg(batch)
                   .toUtf8();
    }
    return log;
}

std::string jobsIn(const QByteArray& log) {
    std::string found;
    for (const JobRun& job : measuredIn<JobRun>(log)) {
        found += fmt::format("{} ranks, batch {}, {} steps of {} s; ", job.setup.ranks.value_or(0),
                             job.setup.globalBatch.value_or(0), job.steps.size(), job.steps.back().time.value().value);
    }
    return found;
}

} // namespace

class SeparateRunsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void eachNicAndEachRepeatIsARun() {
        const QByteArray first = perftestBanner("a") + perftestRow(390);
        QCOMPARE(nicsIn(first + perftestBanner("b") + perftestRow(390)), "a 1 390; b 1 390; ");
        QCOMPARE(nicsIn(first + perftestBanner("a") + perftestRow(97)), "a 1 390; a 1 97; ");
        QCOMPARE(nicsIn(first + perftestRow(97)), "a 1 390; a 1 97; ");
        QCOMPARE(nicsIn(first + perftestBanner("b") + perftestRow(97) + perftestBanner("a") + perftestRow(391, 131072) +
                        perftestBanner("b") + perftestRow(98, 131072)),
                 "a 2 391; b 2 98; ");
        const QByteArray json = R"({"test_info":{"test":"Send_BW_Test","Device":"a"},)"
                                R"("results":{"MsgSize":65536,"BW_average":390,"MsgRate":0.744}})";
        QCOMPARE(nicsIn(json + replaced(json, "\"a\"", "\"b\"")), "a 1 390; b 1 390; ");
    }

    static void nicsThatRanAtOnceAreRunsWithoutNames() {
        const QByteArray log = perftestBanner("a") + perftestBanner("b") + perftestRow(390) + perftestRow(97);
        QCOMPARE(nicsIn(log), " 1 390;  1 97; ");
        VERIFY_CONTAINS(outcomeOf(readingOf(log)), "warning: tests of several NICs ran at once");
    }

    static void aNicThatGaveNoResultFailsAcceptance() {
        const QByteArray dead = perftestBanner("b") + " Completion with error at client\n";
        const QByteArray good = perftestBanner("a") + perftestRow(390);
        for (const QByteArray& log : {QByteArray(good + dead), QByteArray(dead + good)}) {
            QCOMPARE(nicsIn(log), "a 1 390; ");
            VERIFY_CONTAINS(outcomeOf(readingOf(log)), "warning: the test of b has no result");
            MeasuredProject project(reviewedDesign(2));
            project.add(log);
            QCOMPARE(kindsOf(project.result(1)), "failed_run");
            QVERIFY(project.review().acceptance->checklist.at(0).state == StepState::Failed);
        }
    }

    static void aSlowNicFailsAcceptance() {
        MeasuredProject project(reviewedDesign(2));
        project.add(perftestBanner("a") + perftestRow(390) + perftestBanner("b") + perftestRow(97) +
                    perftestBanner("c") + perftestRow(391));
        QVERIFY(!project.result(0).has(FindingKind::SlowLink) && project.result(1).has(FindingKind::SlowLink));
        QCOMPARE(project.result(1).title, "RDMA_Write BW on b");
        QVERIFY(project.review().acceptance->checklist.at(0).state == StepState::Failed);
    }

    static void jobsAndBatchesAreNotPooled() {
        const QByteArray on8 = "  world_size ..... 8\n" + stepsAt(1, 5, 4);
        QCOMPARE(jobsIn(on8 + "  world_size ..... 16\n" + stepsAt(1, 4, 2)),
                 "8 ranks, batch 64, 5 steps of 4 s; 16 ranks, batch 64, 4 steps of 2 s; ");
        QCOMPARE(jobsIn(on8 + stepsAt(6, 9, 8, 128)),
                 "8 ranks, batch 64, 5 steps of 4 s; 8 ranks, batch 128, 4 steps of 8 s; ");
        QCOMPARE(jobsIn(on8 + on8), "8 ranks, batch 64, 5 steps of 4 s; 8 ranks, batch 64, 5 steps of 4 s; ");
        QCOMPARE(jobsIn(on8 + stepsAt(1, 4, 2)),
                 "8 ranks, batch 64, 5 steps of 4 s; 0 ranks, batch 64, 4 steps of 2 s; ");
    }

    static void aResumedJobAndALateRankAreOneJob() {
        const QByteArray setup = "  world_size ..... 8\n";
        const char* whole = "8 ranks, batch 64, 9 steps of 4 s; ";
        QCOMPARE(jobsIn(setup + stepsAt(1, 6, 4) + setup + stepsAt(4, 9, 4)), whole);
        QCOMPARE(jobsIn(setup + stepsAt(1, 5, 4) + stepsAt(1, 5, 4) + stepsAt(6, 9, 4) + stepsAt(6, 9, 4)), whole);
    }

    static void readsSetupsAndFailures_data() {
        addResultColumns();
        const QByteArray titan = "2026-01-01 10:00:00,000 - INFO - step: 1 loss: 7.0 memory: 3GiB(4%) tps: 683\n";
        const char* mesh = "ranks=512; tensor_parallel=8; pipeline_parallel=1; global_batch=128; sequence_length=8,192";
        addResult("torchtitan",
                  "Building device mesh with parallelism: pp=1, dp_replicate=2, dp_shard=32, cp=1, tp=8, ep=4\n"
                  "Trainer is initialized with 16384 tokens per DP rank, 1048576 tokens per train step, gradient "
                  "accumulation steps 1, maximum context length 8192, total steps 100\n" +
                      titan,
                  mesh);
        addResult("older torchtitan",
                  "Building 2-D device mesh with ['dp_shard', 'tp'], [64, 8]\n"
                  "Trainer is initialized with local batch size 2, global batch size 128, sequence length 8192\n" +
                      titan,
                  mesh);
        addResult("torchtitan in FP8", "INFO - Float8 tensorwise scaled training active\n" + titan, "matmul_bits=8");
        const QByteArray steps = stepsAt(1, 3, 4);
        addResult("Megatron in FP8", "  fp4 .... None\n  fp8 .... hybrid\n" + steps, "matmul_bits=8");
        addResult("Megatron in BF16", "  fp8 .... None\n  fp8_wgrad .... True\n" + steps, "matmul_bits=16");
        addResult("older Megatron", "  fp8_e4m3 .... False\n  fp8_hybrid .... True\n" + steps, "matmul_bits=8");
        addResult("Megatron-Bridge",
                  "  fp8: 'hybrid'  (Mcore default: None)\n  tensor_model_parallel_size: 4  (Mcore default: 1)\n"
                  "Other Configuration Values:\n  seq_length: 4096\n" +
                      steps,
                  "matmul_bits=8; tensor_parallel=4; pipeline_parallel=1; sequence_length=4,096");
        const QByteArray nemo = "\nglobal_step: 1 | train_step_timing in s: 4.5\n";
        const QByteArray config = R"(DLLL {"step": "PARAMETER", "data": {"cfg/fp8": true, "cfg/fp8_hybrid": true}})";
        addResult("NeMo in FP8", config + nemo, "matmul_bits=8");
        addResult("NeMo's format alone", replaced(config, "fp8\": true", "fp8\": false") + nemo, "matmul_bits=16");
        addResult("NeMo's YAML", "    fp8: true\n    fp8_hybrid: true" + nemo, "matmul_bits=8");

        const QByteArray death = "torch.distributed.elastic.multiprocessing.errors.ChildFailedError:\n";
        addResult("out of memory", steps + "torch.OutOfMemoryError: CUDA out of memory.\n" + death,
                  "status=out of memory");
        addResult("diverged", replaced(titan, "7.0", "nan"), "status=diverged");
        addResult("time limit", steps + "*** JOB 7 ON n1 CANCELLED AT 10:00 DUE TO TIME LIMIT ***\n" + death,
                  "status=-");
        addResult("node failure", steps + "*** JOB 7 ON n1 CANCELLED AT 10:00 DUE TO NODE FAILURE ***\n",
                  "status=crashed");
        addResult("an error after the last step", stepsAt(88, 90, 4) + death, "status=-");
        addResult("recovered", steps + death + stepsAt(4, 6, 4), "status=-; steps=6");
    }
    static void readsSetupsAndFailures() { verifyResult(); }

    static void megatronBridgePrintsItsRateOnALineOfItsOwn() {
        const QByteArray rate = "Step Time : 4.00s GPU utilization: 410.0MODEL_TFLOP/s/GPU\n";
        for (const QByteArray& log : {QByteArray(rate + stepsAt(1, 1, 4)), QByteArray(stepsAt(1, 1, 4) + rate)}) {
            QCOMPARE(measuredIn<JobRun>(log).at(0).steps.at(0).ratePerGpu.value().value, 410e12);
        }
    }
};

REGISTER_TEST(SeparateRunsTest);

} // namespace scalewright

#include "SeparateRunsTest.moc"
