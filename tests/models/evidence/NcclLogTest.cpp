#include "tests/models/evidence/EvidenceSamples.h"

namespace scalewright {

using namespace testing;

class NcclLogTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void keepsEveryValue() {
        const auto reading = readingOf(wholeLog());
        VERIFY_OK(reading);
        const CollectiveRun& run = reading->collectiveRuns.at(0);
        QCOMPARE(run.device, "Acme X1");
        QCOMPARE(run.dataType, "float");
        const CollectiveRow& row = run.rows.at(1);
        QCOMPARE(row.size.value, 2e6);
        QCOMPARE(row.outOfPlace->time.value, 100e-6);
        QCOMPARE(row.outOfPlace->algbw.value, 20e9);
        QCOMPARE(row.inPlace->time.value, 80e-6);
        QCOMPARE(row.inPlace->busbw.value, 37.5e9);
        QVERIFY(row.inPlace->wrong == 0.0);
    }

    static void readsLayouts_data() {
        QTest::addColumn<QByteArray>("input");
        QTest::addColumn<double>("outOfPlaceSeconds"); // 0 if absent
        QTest::addColumn<double>("inPlaceSeconds");
        QTest::addColumn<bool>("countsWrong");
        const auto add = [](const char* name, const QByteArray& input, double outOfPlace, double inPlace, bool counts) {
            QTest::newRow(name) << input << outOfPlace << inPlace << counts;
        };
        const QByteArray row2017 = "1000000 250000 float sum 0.100 10.00 15.00 1e-06 0.125 8.00 12.00 1e-06\n";
        add("2017", "# bytes N type op time algbw busbw res time algbw busbw res\n" + row2017, 100e-6, 125e-6, false);
        add("2017 bare", row2017, 100e-6, 125e-6, false);
        add("2017 broadcast",
            "# out-of-place\n# bytes N type root time algbw busbw res\n1000000 250000 float 0 0.100 10.00 10.00 \tN/A",
            100e-6, 0, false);
        const QByteArray row2019 = "1000000000 250000000 float sum 100000 10.00 15.00 2e+00 125000 8.00 12.00 5e-07\n";
        add("2019", "# size count type redop time algbw busbw error time algbw busbw error\n" + row2019, 0.1, 0.125,
            false);
        add("2019 bare", row2019, 0.1, 0.125, false);
        add("blank redop", currentHeader + "1000000 62500 float -1 100.0 10.00 7.50 0 125.0 8.00 6.00 0", 100e-6,
            125e-6, true);
        add("validation off", currentHeader + replaced(firstRow, "  0", "  N/A"), 100e-6, 125e-6, false);
        add("exponent", currentHeader + "16400000000 4100000000 float sum -1 1.6e+07 1.00 1.50 0 1.3e+07 1.25 1.88 0",
            16.4, 13.12, true);
        add("exponent finer than algbw",
            currentHeader + "160000000 40000000 float sum -1 1.2e+07 0.01 0.02 0 1.2e+07 0.01 0.02 0", 12, 12, true);
        add("cputime",
            replaced(currentHeader, "time", "cputime") +
                "1000000 250000 float sum -1 4.10 10.00 15.00 0 4.20 8.00 12.00 0",
            100e-6, 125e-6, true);
        add("timestamp", currentHeader + replaced(firstRow, "\n", "  2026-01-02 03:04:05\n"), 100e-6, 125e-6, true);
        const QByteArray iterations =
            "1000000000 250000000 float sum -1 100000 10.00 15.00 0 99000.0 101000 101000 0.52 "
            "125000 8.00 12.00 0 124000 126000 126000 0.41\n";
        add("per iteration", replaced(currentHeader, "#wrong", "#wrong i_min i_max i_p99 i_cv%") + iterations, 0.1,
            0.125, true);
        add("per iteration bare", iterations, 0.1, 0.125, true);
        add("rccl in place only",
            "rccl-tests: Version develop:abc\n#   in-place\n# size count type redop root time algbw busbw #wrong\n"
            "1000000 250000 float sum -1 125.0 8.00 12.00 0\n",
            0, 125e-6, true);
        add("rccl algorithm", currentHeader + replaced(firstRow, "  0", "  0  RING  SIMPLE  16"), 100e-6, 125e-6, true);
        add("unknown type", currentHeader + replaced(firstRow, "float", "fp4"), 100e-6, 125e-6, true);
        add("checks cut away", replaced(currentHeader, "#wrong", "") + replaced(firstRow, "  0", ""), 100e-6, 125e-6,
            false);
    }

    static void readsLayouts() {
        QFETCH(QByteArray, input);
        const auto reading = readingOf(input);
        VERIFY_OK(reading);
        QCOMPARE(reading->collectiveRuns.size(), 1U);
        const CollectiveRow& row = reading->collectiveRuns[0].rows.at(0);
        QTEST(row.outOfPlace ? row.outOfPlace->time.value : 0.0, "outOfPlaceSeconds");
        QTEST(row.inPlace ? row.inPlace->time.value : 0.0, "inPlaceSeconds");
        QTEST(row.timing().wrong.has_value(), "countsWrong");
    }

    static void seesThroughWrapping_data() {
        QTest::addColumn<QByteArray>("input");
        for (const char* prefix :
             {" 0: ", "[1,0]<stdout>:", "Thu Jul 18 15:41:05 2024<stdout>:", "    ", "> ", "\x1b[36m",
              "(head, rank=0, pid=3808) [1,0]<stdout>:", "2026-01-02T03:04:05.6Z 17 "}) {
            const QByteArray wrapped = prefix + replaced(wholeLog(), "\n", QByteArray("\n") + prefix);
            QTest::addRow("after %s", QByteArray(prefix).toPercentEncoding(" :[]<>").data()) << wrapped;
        }
        for (const char* cut :
             {"[0] ", "[1,0]<stdout>:", "Thu Jul 18 15:41:05 2024<stdout>:", "NCCL version 2.20.5+cuda12.4\n",
              "7e3a:9:9 [0] NCCL INFO Launch mode\nb:9:9 [1] NCCL INFO Channel 00 : 0 1 2 3\n",
              "10.0.0.7:9:9 [0] NCCL INFO Connected\n\n"}) {
            QByteArray log = wholeLog();
            log.replace("-1  ", QByteArray("-1") + cut + "  ").replace("0  0  ", QByteArray("0  0") + cut + "  ");
            QTest::addRow("cut by %s", QByteArray(cut).left(12).data()) << log;
        }
        QTest::newRow("no hashes") << replaced(wholeLog(), "#", "");
        QTest::newRow("prefix touches size") << replaced(wholeLog(), "\n  ", "\n[1,0]<stdout>:");
        QTest::newRow("markdown table") << replaced(wholeLog(), "  ", " | ");
        QTest::newRow("elided rows") << replaced(wholeLog(), secondRow, "...\n" + secondRow);
    }

    static void seesThroughWrapping() {
        QFETCH(QByteArray, input);
        const auto reading = readingOf(input);
        QCOMPARE(summaryOf(reading), "all_reduce 4/2 2 rows 30");
        QVERIFY(reading->collectiveRuns == readingOf(wholeLog())->collectiveRuns);
        QVERIFY(reading->warnings.empty());
    }

    static void splitsRunsAndWarns_data() {
        addReadingColumns();
        const QByteArray log = wholeLog();
        const QByteArray top = log.left(log.indexOf(firstRow));
        const QByteArray death =
            "a: Test NCCL failure common.cu:9 'system error'\n .. a pid 7: Test failure common.cu:5\n";
        const char* whole = "all_reduce 4/2 2 rows 30";
        const char* twice = "all_reduce 4/2 2 rows 30; all_reduce 4/2 2 rows 30";
        const char* oneRow = "all_reduce 4/2 1 rows 15";
        const char* thenBare = "all_reduce 4/2 2 rows 30; all_reduce 4/? 1 rows 15";
        addReading("concatenated", log + log, twice);
        addReading("cycles", top + firstRow + secondRow + "# Testing 2 cycle.\n" + firstRow + secondRow, twice);
        addReading("two redops", top + firstRow + replaced(secondRow, "sum", "max") + passedFooter,
                   "all_reduce 4/2 1 rows 15; all_reduce 4/2 1 rows 30");
        addReading("repeated size", top + firstRow + firstRow + secondRow, "all_reduce 4/2 3 rows 30");
        addReading("second header", top + firstRow + secondRow + currentHeader + firstRow, thenBare);
        addReading("second excerpt", top + firstRow + secondRow + "```\nElsewhere:\n```\n" + firstRow, thenBare);
        addReading("died at once", top + death, "", "line 1: the all_reduce test died before its first row: Test NCCL");
        addReading("died, then ran", top + death + log, whole, "died before its first row");
        addReading("died midway", top + firstRow + death, oneRow, "died after 1000000 bytes");
        addReading("stops short", top + firstRow, oneRow, "stops after 1000000 bytes");
        addReading("memory limit", top + "# Reducing maxBytes to 1500000 due to memory limitation\n" + firstRow,
                   oneRow);
        addReading("cut in first timing", top + firstRow + secondRow.left(secondRow.indexOf("30.00") + 1), oneRow,
                   "line 12: a row is cut off");
        addReading("cut in second timing", top + firstRow + secondRow.chopped(6), whole, "no in-place timing");
        for (const char* bad : {"-30.00", "nan", "3e999"}) {
            addReading(bad, replaced(log, "30.00", bad), oneRow, "line 12: a row is cut off or damaged");
        }
        addReading("wrong", replaced(log, "37.50  0", "37.50  1.04858e+06"), whole, "in 1 of 2 rows, first at 2000000");
        addReading("failed footer", replaced(log, "0 OK", "2 FAILED"), whole, "failed validation");
    }

    static void splitsRunsAndWarns() { verifyReading(); }

    static void neverMisreadsACutFile() {
        const QByteArray log = wholeLog();
        const std::vector<CollectiveRow> all = readingOf(log)->collectiveRuns.at(0).rows;
        for (qsizetype length = log.indexOf(secondRow); length < log.size(); ++length) {
            const std::vector<CollectiveRow> rows = readingOf(log.left(length)).value().collectiveRuns.at(0).rows;
            const CollectiveRow& expected = all.at(rows.size() - 1);
            QVERIFY(rows.back().outOfPlace == expected.outOfPlace);
            QVERIFY(!rows.back().inPlace || rows.back().inPlace == expected.inPlace);
        }
    }
};

REGISTER_TEST(NcclLogTest);

} // namespace scalewright

#include "NcclLogTest.moc"
