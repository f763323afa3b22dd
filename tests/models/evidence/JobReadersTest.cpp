// All samples are made up.

#include "tests/models/evidence/ResultSamples.h"

namespace scalewright {

using namespace testing;

class JobReadersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void readsTrainingLogs_data() {
        addResultColumns();
        const auto megatron = [](int step, const char* time) {
            return " iteration  " + QByteArray::number(step) + "/  90 | elapsed time per iteration " + time +
                   " | global batch size:  64 |\n";
        };
        const QByteArray log = "  world_size ....... 16\n" + megatron(1, "(ms): 9000.0") + megatron(2, "(ms): 2000.0") +
                               megatron(2, "(ms): 2001.0") + megatron(3, "(ms): 1000.0/4000.0") +
                               megatron(4, "(s): 3.00");
        addResult("Megatron", log, "format=training-log; steps=4; median_step_seconds=2.5; ranks=16; global_batch=64");
        addResult("prefixes", prefixed(log, "[default7]:"), "steps=4; ranks=16");
        addResult("restart", log + megatron(1, "(s): 50"),
                  "median_step_seconds=2.5; warning: line 7: the steps start again");
        addResult("cut", log + megatron(5, "(ms"), "steps=4; warning: line 7: the step's number or time is missing");
        addResult("NeMo 2",
                  "Training epoch 1, iteration 0/9 | global_step: 10 | train_step_timing in s: 4.5\n"
                  "Training epoch 2, iteration 0/9 | global_step: 20 | train_step_timing in s: 5.5\n",
                  "framework=NeMo; steps=2; median_step_seconds=5");
        addResult("progress bar",
                  "Epoch 0: 5/9 [global_step=4.000, train_step_timing in s=2.000]\r"
                  "Epoch 0: 6/9 [global_step=2e+3, train_step_timing in s=4.000]\r",
                  "steps=2; median_step_seconds=3; warning: line 2: the progress bar rounds");
        addResult("DLLogger",
                  R"(DLLL {"step": "PARAMETER", "data": {"cfg/encoder_seq_length": 512}})"
                  "\n"
                  R"(DLLL {"step": 0, "data": {"global_step": 0.0, "train_step_timing in s": 7.5}})",
                  "steps=1; median_step_seconds=7.5; sequence_length=512");
        const auto titan = [](const char* stamp, const char* step) {
            return QByteArray("[rank0]:[titan] ") + stamp + " - root - INFO - \x1b[31mstep: " + step +
                   "  loss: 9.1  memory: 3.00GiB(4.00%)  tps: 6,000\x1b[39m\n";
        };
        const QByteArray first = titan("2025-12-31 23:59:50,500", "10");
        addResult("torchtitan over midnight", first + first + titan("2026-01-01 00:00:05,000", "20"),
                  "steps=2; median_step_seconds=1.45");
        addResult("torchtitan, one step", first, "steps=1; median_step_seconds=-");
    }
    static void readsTrainingLogs() { verifyResult(); }

    static void readsMlperfTraining_data() {
        addResultColumns();
        const QByteArray start = R"(:::MLLOG {"time_ms": 1700000000000, "key": "run_start", "value": null})"
                                 "\n";
        const QByteArray stop =
            R"(:::MLLOG {"time_ms": 1700000090500, "key": "run_stop", "metadata": {"status": "success"}})"
            "\n";
        addResult("one run", prefixed(start + start + stop + stop, " 0: "),
                  "format=mlperf-training; time_to_train_seconds=90.5; status=success; runs=1");
        addResult("two runs", start + stop + start + stop, "runs=2");
        addResult("aborted", start + replaced(stop, "success", "aborted"),
                  "time_to_train_seconds=90.5; warning: run 1 ended as aborted");
        addResult("no stop", start, "time_to_train_seconds=-; status=-; warning: run 1 has no run_start followed");
        addResult("version 0.6",
                  ":::MLL 100.5 run_start: {}\n"
                  R"(:::MLL 160.75 run_stop: {"metadata": {"status": "success"}})",
                  "time_to_train_seconds=60.25; status=success");
    }
    static void readsMlperfTraining() { verifyResult(); }

    static void readsLoadgen_data() {
        addResultColumns();
        const QByteArray head =
            "MLPerf Results Summary\nSUT name : x\nScenario : Server\nCompleted samples per second : 7.5\n";
        const QByteArray rest = "Result is : VALID\nAdditional Stats\nScheduled samples per second : 8\n"
                                "99.00 percentile latency (ns) : 900000000\n"
                                "99.00 percentile first token latency (ns) : 250000000\n"
                                "99.90 percentile first token latency (ns) : 350000000\n"
                                "99.00 percentile time to output token (ns) : 20000000\n";
        addResult("samples", head + rest,
                  "format=mlperf-loadgen; scenario=Server; valid=yes; throughput=7.5; "
                  "throughput_unit=samples/s; p99_latency_ms=900; p99_ttft_ms=250; p99_tpot_ms=20; runs=1");
        addResult("tokens", head + "Tokens per second (inferred): 600\n" + rest,
                  "throughput=600; throughput_unit=tokens/s; samples_per_second=7.5");
        addResult("invalid", head + replaced(rest, "VALID", "INVALID"), "valid=no; warning: result 1 is INVALID");
        addResult("cut", head, "valid=-; warning: result 1 stops");
        addResult("detail log", R"(:::MLLOG {"key": "loadgen_version", "value": "4.1"})",
                  "error: it is the detail log");
    }
    static void readsLoadgen() { verifyResult(); }

    static void readsServingBenchmarks_data() {
        addResultColumns();
        const char* whole = "format=serving-bench; runs=1; request_throughput=2.5; p99_ttft_ms=1,250";
        const QByteArray text = "Successful requests:  10\nRequest throughput (req/s):  2.50\nMean TTFT (ms): 9.00\n"
                                "P99 TTFT (ms):  1250.00\n" +
                                QByteArray(50, '=') + "\n";
        const QByteArray json = R"({"request_rate": Infinity, "request_throughput": 2.5, "p99_ttft_ms": 1250})"
                                "\n";
        addResult("vLLM text", prefixed(text, "[pod-1] "), whole);
        addResult("first of two", text + replaced(text, "2.50", "3.50"), "runs=2; request_throughput=2.5");
        addResult("cut", text + "Successful requests: 5\n", "runs=1; warning: results that stop before");
        addResult("vLLM JSON", json, whole);
        addResult("JSON lines", json + json, "runs=2");
        const QByteArray csv = "Metric,avg,p99,p50\nTime To First Token (ms),9.00,\"1,250.00\",8.00\n\n"
                               "Metric,Value\nRequest Throughput (per sec),2.50\n";
        addResult("genai-perf", csv, whole);
        addResult("nanoseconds", replaced(replaced(csv, "(ms)", "(ns)"), "250.00", "250,000,000"), whole);
        const QByteArray german = "Metric;avg;p99\nTime to First Token (ms);9,5;1.250,00\nMetric;Value\n"
                                  "Request Throughput (requests/sec);2,5\n";
        addResult("decimal commas", german, whole);
        addResult("ambiguous", replaced(german, "1.250,00", "1,250"),
                  "p99_ttft_ms=-; warning: line 2: \"1,250\" is not clearly");
        addResult("genai-perf JSON",
                  R"({"request_throughput": {"unit": "requests/sec", "avg": 2.5},)"
                  R"("time_to_first_token": {"unit": "ms", "avg": 9, "p99": 1250}})",
                  whole);
        const QByteArray console = "┃ Statistic ┃ avg ┃ p99 ┃\n┡━━━╇━━━╇━━━┩\n│ Time To First │ 9.00 │ 1,250.00 │\n"
                                   "│ Token (ms) │ │ │\n│ Output Token Throughput │ 7.00 │ 8.00 │\n│ Per User │ │ │\n";
        addResult("console", prefixed(console + "│ Request Throughput (per sec) │ 2.50 │ N/A │\n", "[pod-1] "), whole);
        addResult("under the table", console + "└───┴───┴───┘\nRequest throughput (per sec): 2.5\n",
                  "request_throughput=2.5; output_tokens_per_s=-");
        addResult("figures blanked", "== Serving Benchmark Result ==\n" + replaced(text, "2.50", "x.xx"),
                  "error: the serving benchmark's result has no request throughput");
    }
    static void readsServingBenchmarks() { verifyResult(); }

    static void aLimitOnConcurrencyBelongsToItsOwnRun() {
        const QByteArray title = "== Serving Benchmark Result ==\n";
        const QByteArray count = "Successful requests: 10\n";
        const QByteArray end = "Request throughput (req/s): 2.50\nConcurrency: 1.5\n" + QByteArray(50, '=') + "\n";
        const auto results =
            measuredIn<ServingResult>(title + "Max reqeuest concurrency: 64\n" + count + end + title + count + end +
                                      title + count + "Maximum request concurrency: 8\n" + end);
        QVERIFY(std::ranges::equal(results, std::array<std::optional<double>, 3>{64, std::nullopt, 8}, {},
                                   &ServingResult::concurrency));
    }

    static void readsTraces_data() {
        addResultColumns();
        const auto event = [](const char* category, const char* name, const char* start, int duration) {
            return QByteArray::fromStdString(fmt::format(
                R"({{"ph": "X", "cat": "{}", "name": "{}", "pid": 0, "ts": 17000000000000{}, "dur": {}, "args": {{"dur": 99, "grid": [1]}}}})",
                category, name, start, duration));
        };
        // Compute covers 0 to 30 and 50.1 to 60.1, and communication 20 to 55: they share 10 + 4.9.
        const QByteArray events = QByteArrayList{event("kernel", "gemm", "50.1", 10),
                                                 event("kernel", R"(a\"}]\\)", "00", 20),
                                                 event("kernel", "gemm", "10", 20),
                                                 event("kernel", "ncclDevKernel_AllReduce", "20", 30),
                                                 event("kernel", "ncclKernel_SendRecv", "45", 10),
                                                 event("gpu_memcpy", "Memcpy", "30", 50),
                                                 event("user_annotation", "nccl:all_reduce", "00", 90)}
                                      .join(",\n");
        const QByteArray trace =
            R"({"traceEvents": [)" + events + R"(], "distributedInfo": {"rank": 3, "world_size": 8}})";
        addResult("whole", trace,
                  "format=kineto; rank=3; ranks=8; kernels=5; compute_us=40; communication_us=35; "
                  "exposed_communication_us=20.1; overlap_percent=42.57");
        addResult("cut", trace.left(trace.indexOf("ncclDev")),
                  "rank=-; compute_us=40; overlap_percent=-; warning: the trace is cut short");
        // PyTorch's profiler writes each of these, though none is valid JSON.
        for (const char* member : {R"("file": "torch\cuda\init.py")", R"("file": ""a".py")", R"("size": N/A)"}) {
            addResult(member, replaced(trace, R"("dur": 99)", member), "kernels=5; compute_us=40; rank=3");
        }
        addResult("two traces", trace + trace, "kernels=5; warning: more text follows");
        addResult("no kernels", replaced(trace, "\"kernel\"", "\"cpu_op\""), "error: the trace has no GPU kernels");
    }
    static void readsTraces() { verifyResult(); }

    static void tellsCommunicationFromCompute_data() {
        QTest::addColumn<bool>("communicates");
        for (const char* name :
             {"void deep_ep::internode::dispatch<false, 2>(int4*)", "void vllm::cross_device_reduce_2stage<half, 8>()",
              "_ZN5aiter26cross_device_reduce_1stageIDF16bLi8EEEv", "void rcclGenericKernel<1, false>",
              "mscclKernel_Sum_half_LL_false", "void tensorrt_llm::kernels::oneShotAllReduceKernel<half>(Params)",
              "flashinfer::trtllm_allreduce_fusion::allreduce_fusion_kernel_oneshot_lamport", "moeA2ADispatchKernel",
              "void (anonymous namespace)::multimem_all_reduce_kernel<float, 16>(float*)", "nvshmemi_barrier_kernel",
              "void userbuffers_fp16_sum_inplace_gpu_mc_rs<8>(int)"}) {
            QTest::newRow(name) << true;
        }
        for (const char* name :
             {"void deep_gemm::fp8_gemm_kernel<7168>()", "deepep_permute_triton_kernel", "small_reduce_kernel",
              "triton_poi_fused_all_reduce_add_0", "void at::native::reduce_kernel<512, AllReduceOp>(Op)",
              "flash_fwd_splitkv_combine_kernel", "_scatter_gather_elementwise_kernel", "gemm_allreduce_kernel"}) {
            QTest::newRow(name) << false;
        }
    }
    static void tellsCommunicationFromCompute() {
        const auto results = measuredIn<RankTrace>(
            QByteArray(R"({"traceEvents": [{"ph": "X", "cat": "kernel", "ts": 5, "dur": 2, "name": "NAME"}]})")
                .replace("NAME", QTest::currentDataTag()));
        QTEST(results.at(0).communication.value > 0, "communicates");
    }

    static void readsATraceBeyondTheLimitsOfADocument() {
        const QByteArray trace = R"({"traceEvents": [{"args": [)" + QByteArray("0,").repeated(6'000'000) +
                                 R"(0]}, {"ph": "X", "cat": "kernel", "name": "gemm", "ts": 5, "dur": 2}]})";
        VERIFY_CONTAINS(outcomeOf(readingOf(trace)), "compute_us=2\n");
    }
};

REGISTER_TEST(JobReadersTest);

} // namespace scalewright

#include "JobReadersTest.moc"
