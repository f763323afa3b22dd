// What load generators say of failures and of their load. All samples are made up.

#include "reports/wording/findings/FindingWording.h"
#include "tests/models/evidence/ResultSamples.h"
#include "tests/support/Measured.h"

namespace scalewright {

using namespace testing;

namespace {

QByteArray servingBlock(const QByteArray& counts, const QByteArray& more = {}) {
    return "==== Serving Benchmark Result ====\n" + counts +
           "Benchmark duration (s): 48.00\nTotal input tokens: 60000\nRequest throughput (req/s): 12.50\n"
           "P99 TTFT (ms): 360.00\n" +
           more + QByteArray(50, '=') + "\n";
}

} // namespace

class ServingReadersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aFailedRunIsFound_data() {
        QTest::addColumn<QByteArray>("input");
        QTest::addColumn<QString>("said");
        const auto add = [](const char* name, const QByteArray& input, const char* said) {
            QTest::newRow(name) << input << QString(said);
        };
        const char* some = "400 of 1,000 requests failed";
        add("vLLM", servingBlock("Successful requests: 600\nFailed requests: 400\n"), some);
        add("SGLang",
            "benchmark_args=Namespace(dataset_name='random', num_prompts=1000)\n" +
                servingBlock("Successful requests: 600\n"),
            some);
        add("vLLM JSON", R"({"completed": 600, "failed": 400, "request_throughput": 2})", some);
        add("older vLLM JSON", R"({"num_prompts": 1000, "completed": 600, "request_throughput": 2})", some);
        add("SGLang JSON", R"({"completed": 2, "errors": ["", "503", ""], "request_throughput": 2})", "1 of 3");
        const QByteArray aiperf = R"({"request_throughput": {"avg": 2}, "request_count": {"avg": 600}, )";
        add("AIPerf JSON", aiperf + R"("error_request_count": {"avg": 400}})", some);
        add("AIPerf's summary", aiperf + R"("error_summary": [{"count": 100}, {"count": 300}]})", some);
        add("AIPerf cancelled", aiperf + R"("was_cancelled": true})", "The run was cancelled");
        add("AIPerf with no success", R"({"error_request_count": {"avg": 400}})", "All 400 requests failed");
        add("AIPerf CSV",
            "Metric,Value\nError Request Count,400.00\nRequest Count,600.00\nRequest Throughput (requests/sec),2\n",
            some);
        const QByteArray table = "┃ Metric ┃ avg ┃ p99 ┃\n│ Request Throughput (requests/sec) │ 2.00 │ N/A │\n"
                                 "│ Request Count (requests) │ 600.00 │ N/A │\n";
        add("AIPerf's console",
            "┃ Code ┃ Type ┃ Message ┃ Count ┃\n│ 503 │ Busy │ try │ 400 │\n│ │ │ later │ │\n" + table, some);
        add("AIPerf's console, cancelled", table + "The profile run was cancelled early.\n", "The run was cancelled");
        add("LoadGen",
            "MLPerf Results Summary\nScenario : Offline\nSamples per second: 7\nResult is : VALID\n"
            "Test Parameters Used\n2 ERRORS encountered. See detailed log.\n",
            "logged errors (2)");
    }
    static void aFailedRunIsFound() {
        QFETCH(QByteArray, input);
        QFETCH(QString, said);
        const StoredResult result = firstResultOf(input);
        QCOMPARE(kindsOf(result), "failed_run");
        VERIFY_CONTAINS(findingText(result.findings[0]), said.toStdString());
        QVERIFY(result.health() == Health::Invalid);
    }

    static void aWholeRunHasNoFinding() {
        const QByteArray block = servingBlock("Successful requests: 600\n");
        QCOMPARE(kindsOf(firstResultOf(servingBlock("Successful requests: 600\nFailed requests: 0\n"))), "");
        QCOMPARE(kindsOf(firstResultOf("Namespace(dataset_name='custom', num_prompts=1000)\n" + block)), "");
        const auto two =
            measuredIn<ServingResult>("Namespace(dataset_name='random', num_prompts=1000)\n" + block + block);
        QVERIFY(!two.at(1).failedRequests);
    }

    static void theZerosOfARunWithNoSuccessAreNoFigures() {
        const QByteArray report =
            replaced(replaced(servingBlock("Successful requests: 0\n"), "12.50", "0.00"), "360.00", "0.00");
        VERIFY_CONTAINS(outcomeOf(readingOf(report)), "p99_ttft_ms=-\n");
        QVERIFY(firstResultOf(report).figures.empty());
        QCOMPARE(kindsOf(firstResultOf(report)), "failed_run");
    }

    static void theClientsQueueIsNoPartOfARequestsLatency() {
        for (const char* own : {"P99 E2EL (ms): 7000.00\n", "P99 E2E Latency (ms): 7000.00\n"}) {
            const auto results = measuredIn<ServingResult>(
                servingBlock("Successful requests: 600\n",
                             QByteArray(own) +
                                 "P99 Client Queue Time (ms): 30000.00\nP99 E2EL incl. Client Queue (ms): 37000.00\n"));
            QCOMPARE(results.at(0).wholeRequest.percentiles.at(99).value, 7.0);
        }
    }

    static void readsConcurrencyAndPastesWithoutHeadings_data() {
        addResultColumns();
        const QByteArray json = R"({"request_throughput": {"avg": 2}, "input_config": )";
        addResult("genai-perf", json + R"({"perf_analyzer": {"stimulus": {"concurrency": 32}}}})", "concurrency=32");
        addResult("older genai-perf", json + R"({"concurrency": 32, "request_rate": null}})", "concurrency=32");
        addResult("AIPerf", json + R"({"loadgen": {"concurrency": 32}}})", "concurrency=32");
        addResult("a unit in capitals", json + R"({}, "time_to_first_token": {"unit": "MS", "avg": 9, "p99": 20}})",
                  "p99_ttft_ms=20");
        addResult("an open load", json + R"({"perf_analyzer": {"stimulus": {"request_rate": 4}}}})", "concurrency=-");
        addResult("console",
                  "┃ Statistic ┃ avg ┃ p99 ┃\n│ Request Throughput (per sec) │ 2.50 │ N/A │\n"
                  "Generating artifacts/m-openai-chat-concurrency32/profile_export_genai_perf.json\n",
                  "concurrency=32");
        addResult("genai-perf's headings lost",
                  "Time To First Token (ms),9.00,1.00,20.00\nRequest Throughput (per sec),2.50\n",
                  "request_throughput=2.5; p99_ttft_ms=-; warning: line 1: the table has lost its headings");
        const QByteArray block = servingBlock("");
        addResult("vLLM's head lost", block.mid(block.indexOf("Benchmark duration")), "p99_ttft_ms=360");
        addResult("LoadGen's head lost",
                  "Scenario : Server\nCompleted samples per second : 7.5\nResult is : VALID\nMin latency (ns) : 5\n"
                  "99.00 percentile latency (ns) : 900000000\n",
                  "throughput=7.5; valid=yes; p99_latency_ms=900");
    }
    static void readsConcurrencyAndPastesWithoutHeadings() { verifyResult(); }

    static void lengthsSurviveTheLossOfTheCountOfRequests() {
        // 48 s at 12.5 a second are 600 requests.
        QCOMPARE(measuredIn<ServingResult>(servingBlock("")).at(0).inputTokensPerRequest.value(), 100.0);
    }
};

REGISTER_TEST(ServingReadersTest);

} // namespace scalewright

#include "ServingReadersTest.moc"
