#pragma once

#include "models/core/Result.h"
#include "models/evidence/ReadEvidence.h"
#include "tests/support/Testing.h"

#include <QByteArray>

#include <zlib.h>

#include <string>

// Made-up results with round numbers: 1,000,000 bytes in 100 us are 10 GB/s, and 4 ranks of all_reduce make that 15.
namespace scalewright::testing {

inline const QByteArray currentHeader =
    "#                                  out-of-place                 in-place\n"
    "#  size  count  type  redop  root  time  algbw  busbw #wrong  time  algbw  busbw #wrong\n"
    "#   (B)  (elements)                (us) (GB/s) (GB/s)         (us) (GB/s) (GB/s)\n";
inline const QByteArray firstRow = "  1000000  250000  float  sum  -1  100.0  10.00  15.00  0  125.0  8.00  12.00  0\n";
inline const QByteArray secondRow =
    "  2000000  500000  float  sum  -1  100.0  20.00  30.00  0  80.00  25.00  37.50  0\n";
inline const QByteArray passedFooter = "# Out of bounds values : 0 OK\n# Avg bus bandwidth    : 23.625\n";

inline QByteArray parameterLine(int gpus = 1) {
    return "# nThread 1 nGpus " + QByteArray::number(gpus) +
           " minBytes 1000000 maxBytes 2000000 step: 2(factor) warmup iters: 5 iters: 20 validation: 1\n";
}

inline QByteArray deviceLine(int rank, const char* host, int index, int group = 0) {
    return QByteArray::fromStdString(fmt::format(
        "#  Rank {:2} Group {:2} Pid 77 on {:>10} device {:2} [0000:1b:00] Acme X1\n", rank, group, host, index));
}

/// Reads as "all_reduce 4/2 2 rows 30".
inline QByteArray wholeLog() {
    return "# Collective test starting: all_reduce_perf\n" + parameterLine() + "# Using devices\n" +
           deviceLine(0, "a", 0) + deviceLine(1, "a", 1) + deviceLine(2, "b", 0) + deviceLine(3, "b", 1) +
           currentHeader + firstRow + secondRow + passedFooter;
}

/// Two processes of two GPUs. Reads as "all_reduce 4/2 2 rows 30".
inline QByteArray wholeJson() {
    return R"({"version":1,"start_time":"2026-01-02 03:04:05","args":["/opt/all_reduce_perf","-g","2"],)"
           R"("env":["HOME=\/root","TOKEN=hunter2 \"]\\","KEY=hunter3"],"nccl_version":22807,)"
           R"("config":{"nthreads":1,"ngpus":2,"parallel_init":"false","devices":[)"
           R"({"rank":0,"group":0,"hostname":"a","device":0,"device_info":"Acme X1"},)"
           R"({"rank":2,"group":0,"hostname":"b","device":0,"device_info":"Acme X1"}]},"results":[)"
           R"({"size":1000000,"count":250000,"type":"float","redop":"sum","root":"    -1",)"
           R"("out_of_place":{"time":100.0,"alg_bw":10.0,"bus_bw":15.0,"nwrong":0.0},)"
           R"("in_place":{"time":125.0,"alg_bw":8.0,"bus_bw":12.0,"nwrong":0.0}},)"
           R"({"size":2000000,"count":500000,"type":"float","redop":"sum","root":"    -1",)"
           R"("out_of_place":{"time":100.0,"alg_bw":20.0,"bus_bw":30.0,"nwrong":0.0},)"
           R"("in_place":{"time":80.0,"alg_bw":25.0,"bus_bw":37.5,"nwrong":0.0}}],)"
           R"("out_of_bounds":{"count":0,"okay":"true"},"average_bus_bandwidith":{"bandwidith":23.6},"errors":[""]})";
}

inline QByteArray replaced(QByteArray text, const QByteArray& from, const QByteArray& to) {
    return text.replace(from, to);
}

inline QByteArray gzipped(QByteArray bytes) {
    z_stream stream{};
    deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
    QByteArray packed(static_cast<qsizetype>(deflateBound(&stream, bytes.size())), '\0');
    stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, Z_FINISH);
    packed.resize(static_cast<qsizetype>(stream.total_out));
    deflateEnd(&stream);
    return packed;
}

inline Result<Reading> readingOf(const QByteArray& bytes) {
    return readEvidence(sourceOf({bytes.constData(), static_cast<std::size_t>(bytes.size())}))
        .map([](const InspectedFile& inspection) { return inspection.reading; });
}

/// Each run as "collective ranks/nodes N rows peak", with "?" for what is empty; or the error.
inline QString summaryOf(const Result<Reading>& reading) {
    if (!reading) {
        return QString::fromStdString(reading.error().message);
    }
    const auto shown = [](std::optional<Count> count) { return count ? std::to_string(*count) : "?"; };
    std::string text;
    for (const CollectiveRun& run : reading->collectiveRuns) {
        text += fmt::format("{}{} {}/{} {} rows {:g}", text.empty() ? "" : "; ",
                            run.collective ? nameOf(*run.collective) : "?", shown(run.ranks), shown(run.nodes),
                            run.rows.size(), run.peakBusbw() / gigabytePerSecond);
    }
    return QString::fromStdString(text);
}

inline void addReadingColumns() {
    QTest::addColumn<QByteArray>("input");
    QTest::addColumn<QString>("summary");
    QTest::addColumn<QString>("warning");
}

/// `warning` is part of one of the warnings, or empty if there must be none.
inline void addReading(const char* name, const QByteArray& input, const char* summary, const char* warning = "") {
    QTest::newRow(name) << input << QString(summary) << QString(warning);
}

inline void verifyReading() {
    QFETCH(QByteArray, input);
    QFETCH(QString, summary);
    QFETCH(QString, warning);
    const auto reading = readingOf(input);
    QCOMPARE(summaryOf(reading), summary);
    QVERIFY(reading && reading->format == "nccl-tests");
    QString warnings;
    for (const std::string& text : reading->warnings) {
        warnings += QString::fromStdString(text) + '\n';
    }
    QVERIFY2(warning.isEmpty() ? warnings.isEmpty() : warnings.contains(warning), qPrintable(warnings));
}

} // namespace scalewright::testing
