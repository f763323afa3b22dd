#include "tests/models/evidence/EvidenceSamples.h"

namespace scalewright {

using namespace testing;

class NcclJsonTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void agreesWithTheLog() {
        const auto reading = readingOf(wholeJson());
        VERIFY_OK(reading);
        QVERIFY(*reading == readingOf(wholeLog()).value());
    }

    static void readsReports_data() {
        addReadingColumns();
        const QByteArray json = wholeJson();
        const char* whole = "all_reduce 4/2 2 rows 30";
        const QByteArray lastHalf = R"({"time":100.0,"alg_bw":20.0,"bus_bw":30.0,"nwrong":0.0})";
        addReading("indented", replaced(json, ",\"", ",\r\n\t\""), whole);
        addReading("two documents", json + '\n' + json, "all_reduce 4/2 2 rows 30; all_reduce 4/2 2 rows 30");
        addReading("per iteration",
                   replaced(json, R"("in_place")", R"("out_of_place_per_iter":{"times_us":[1,2]},"in_place")"), whole);
        addReading("fenced", "```json\n// last night\n" + json + "\n```\n", whole);
        addReading("one bad timing", replaced(json, "37.5", "null"), whole, "result 2 has a timing that");
        addReading("renamed program", replaced(json, "all_reduce_perf", "bench"), whole);
        addReading("validation off", replaced(json, R"("nwrong":0.0)", R"("nwrong":null)"), whole);
        addReading("in place only", replaced(json, lastHalf, "null"), "all_reduce 4/2 2 rows 37.5");
        addReading("nan", replaced(replaced(json, "30.0", R"("nan")"), "37.5", "-1"), "all_reduce 4/2 1 rows 15",
                   "result 2");
        addReading("host time", replaced(json, R"("time")", R"("cpu_time")"), whole, "host time");
        addReading("wrong", replaced(json, R"(37.5,"nwrong":0.0)", R"(37.5,"nwrong":7.0)"), whole, "failed validation");
        addReading("error", replaced(json, R"([""])", R"(["link\ndown"])"), whole, "error: link down");
        addReading("cut in a number", json.left(json.indexOf("30.0") + 1), "all_reduce 4/2 1 rows 15", "cut short");
        addReading("died", json.left(json.indexOf(R"(,"results")")) + '}', "", "before its first row");
        addReading("odd types", R"({"nccl_version":{},"args":[7],"config":{"devices":3},"results":[1,[],{"size":{}}]})",
                   "", "result 3");
    }

    static void readsReports() { verifyReading(); }
};

REGISTER_TEST(NcclJsonTest);

} // namespace scalewright

#include "NcclJsonTest.moc"
