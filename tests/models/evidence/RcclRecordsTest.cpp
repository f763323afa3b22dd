#include "tests/models/evidence/EvidenceSamples.h"

namespace scalewright {

using namespace testing;

class RcclRecordsTest : public QObject {
    Q_OBJECT

    static QByteArray csv() {
        return "numCycle,collective,ranks,rankspernode,gpusperrank,size,type,redop,inplace,time,algbw,busbw,#wrong\n"
               "0,\"AllReduce\",4,2,1,1000000,\"float\",\"sum\",0,100.0,10.0,15.0,\"0\"\n"
               "0,\"AllReduce\",4,2,1,1000000,\"float\",\"sum\",1,125.0,8.0,12.0,\"0\"\n"
               "0,\"AllReduce\",4,2,1,2000000,\"float\",\"sum\",0,100.0,20.0,30.0,\"0\"\n"
               "0,\"AllReduce\",4,2,1,2000000,\"float\",\"sum\",1,80.0,25.0,37.5,\"0\"\n";
    }

private Q_SLOTS:
    static void agreesWithTheLog_data() {
        QTest::addColumn<QByteArray>("input");
        const QByteArray fourteen = replaced(csv(), ",4,2,1,", ",2,4,2,1,");
        const QByteArray german = replaced(replaced(csv(), ",", ";"), ".", ",");
        QTest::newRow("13 values") << csv();
        QTest::newRow("14 values") << fourteen;
        QTest::newRow("14 values, padded header") << replaced(fourteen, "#wrong", "#wrong,");
        QTest::newRow("14 headings") << replaced(fourteen, ",ranks,", ",nodes,ranks,");
        QTest::newRow("two GPUs a process") << replaced(csv(), ",4,2,1,", ",2,1,2,");
        QTest::newRow("spaces") << replaced(csv(), ",", ", ");
        QTest::newRow("tabs") << replaced(replaced(csv(), ",", "\t"), "\"", "");
        QTest::newRow("decimal commas") << german;
        QTest::newRow("three decimals") << replaced(replaced(german, ",0;", ",000;"), ",5;", ",500;");
        QTest::newRow("grouped digits") << replaced(german, "000000", ".000.000");
        QTest::newRow("quoted decimal comma") << replaced(replaced(csv(), ".0,", ","), "37.5", "\"37,5\"");
        QTest::newRow("title rows") << "sep=,\nResults of 2 May,,\n,,,\n" + csv() + ",,,\nChecked by QA\n";
        QList<QByteArray> lines = csv().trimmed().split('\n');
        std::reverse(lines.begin() + 1, lines.end());
        QTest::newRow("sorted downwards") << lines.join('\n');

        QByteArrayList records;
        for (const char* values : {R"(1000000,"inPlace":0,"time":100.0,"algBw":10.0,"busBw":15.0)",
                                   R"(1000000,"inPlace":1,"time":125.0,"algBw":8.0,"busBw":12.0)",
                                   R"(2000000,"inPlace":0,"time":100.0,"algBw":20.0,"busBw":30.0)",
                                   R"(2000000,"inPlace":1,"time":80.0,"algBw":25.0,"busBw":37.5)"}) {
            records << QByteArray(R"({"name":"AllReduce","nodes":2,"ranks":4,"type":"float","size":)") + values +
                           R"(,"wrong":"0"})";
        }
        QTest::newRow("JSON") << "[\n" + records.join(",\n") + "\n]\n";
        QTest::newRow("JSON lines") << records.join('\n');
    }

    static void agreesWithTheLog() {
        QFETCH(QByteArray, input);
        const auto reading = readingOf(input);
        QCOMPARE(summaryOf(reading), "all_reduce 4/2 2 rows 30");
        QVERIFY(reading->collectiveRuns[0].rows == readingOf(wholeLog())->collectiveRuns.at(0).rows);
        QVERIFY(reading->warnings.empty());
    }

    static void splitsRunsAndWarns_data() {
        addReadingColumns();
        const QByteArray body = csv().mid(csv().indexOf('\n') + 1);
        const char* twice = "all_reduce 4/2 2 rows 30; all_reduce 4/2 2 rows 30";
        const char* whole = "all_reduce 4/2 2 rows 30";
        addReading("cycles", csv() + replaced(body, "0,\"All", "1,\"All"), twice);
        addReading("appended", csv() + body, twice);
        addReading("without MPI", replaced(replaced(csv(), "ranks,rankspernode,gpusperrank", "gpus"), ",4,2,1,", ",4,"),
                   "all_reduce 4/1 2 rows 30");
        addReading("one node proves nothing", replaced(csv(), ",4,2,1,", ",1,4,4,1,"), "all_reduce 4/? 2 rows 30",
                   "nodes");
        addReading("split into groups", replaced(csv(), ",4,2,1,", ",2,8,4,1,"), "all_reduce 4/? 2 rows 30");
        addReading("unchecked", replaced(csv(), "\"0\"", "N/A"), whole);
        addReading("wrong", replaced(csv(), "37.5,\"0\"", "37.5,\"9\""), whole, "failed validation");
        addReading("cut in busbw", csv().left(csv().indexOf("37.5") + 1), whole, "line 5 was left out");
        addReading("negative", replaced(csv(), "80.0", "-80.0"), whole, "\"-80.0\"");
    }

    static void splitsRunsAndWarns() { verifyReading(); }

    static void refusesAFileWithNoUsableRecord() {
        VERIFY_FAILS_WITH(readingOf(replaced(csv(), "000000", " MB")), "line 2: the size \"1 MB\"");
    }
};

REGISTER_TEST(RcclRecordsTest);

} // namespace scalewright

#include "RcclRecordsTest.moc"
