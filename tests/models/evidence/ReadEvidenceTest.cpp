#include "tests/models/evidence/EvidenceSamples.h"

#include <QStringEncoder>

#include <random>

namespace scalewright {

using namespace testing;

class ReadEvidenceTest : public QObject {
    Q_OBJECT

    static QByteArray encoded(const QByteArray& utf8, QStringConverter::Encoding encoding, bool withMark) {
        QStringEncoder encoder(encoding, withMark ? QStringConverter::Flag::WriteBom : QStringConverter::Flag::Default);
        const QString text = QString::fromUtf8(utf8);
        return encoder(text);
    }

    /// Gives the same piece for ever.
    static ByteSource endless(const QByteArray& piece) {
        return [bytes = piece.toStdString()]() -> Result<std::string_view> { return bytes; };
    }

private Q_SLOTS:
    static void decodes_data() {
        QTest::addColumn<QByteArray>("input");
        // The comment puts the results beyond the bytes that are gathered to detect the encoding.
        const QByteArray log = "# " + QByteArray(1100, '=') + '\n' + replaced(wholeLog(), "X1", "Ü€𝛑");
        QTest::newRow("plain") << log;
        QTest::newRow("byte-order mark") << "\xEF\xBB\xBF" + log;
        QTest::newRow("CRLF") << replaced(log, "\n", "\r\n");
        QTest::newRow("CR") << replaced(log, "\n", "\r");
        QTest::newRow("tabs") << replaced(log, " ", "\t");
        QTest::newRow("non-breaking spaces") << replaced(log, " ", "\xC2\xA0");
        QTest::newRow("Latin-1") << replaced(replaced(log, "Ü", "\xDC"), " ", "\xA0");
        QTest::newRow("minus sign") << replaced(log, "-1", "−1");
        QTest::newRow("colours") << replaced(log, "30.00", "\x1b[1;32m30.00\x1b(B\x1b[m");
        QTest::newRow("UTF-16 LE") << encoded(log, QStringConverter::Utf16LE, true);
        QTest::newRow("UTF-16 BE") << encoded(log, QStringConverter::Utf16BE, true);
        QTest::newRow("UTF-16 unmarked") << encoded(log, QStringConverter::Utf16LE, false);
        QTest::newRow("gzip") << gzipped(log);
        QTest::newRow("gzip members") << gzipped(log.left(1500)) + gzipped(log.mid(1500)) + QByteArray(9, '\0');
        QTest::newRow("gzip of UTF-16") << gzipped(encoded(log, QStringConverter::Utf16BE, true));
        QTest::newRow("long line") << gzipped(QByteArray(1'000'000, 'x') + '\n' + log);
    }

    static void decodes() {
        QFETCH(QByteArray, input);
        const auto reading = readingOf(input);
        QCOMPARE(summaryOf(reading), "all_reduce 4/2 2 rows 30");
        QCOMPARE(reading->collectiveRuns[0].device, "Acme Ü€𝛑");

        const std::string bytes = input.toStdString();
        const auto byteByByte = readEvidence([&bytes, at = std::size_t{0}]() mutable -> Result<std::string_view> {
            return std::string_view(bytes).substr(std::min(at++, bytes.size()), 1);
        });
        VERIFY_OK(byteByByte);
        QVERIFY(byteByByte->reading == *reading);
    }

    static void refuses_data() {
        QTest::addColumn<QByteArray>("input");
        QTest::addColumn<QString>("cause");
        const auto add = [](const char* name, const QByteArray& input, const char* cause) {
            QTest::newRow(name) << input << QString(cause);
        };
        QByteArray noise(5000, '\0');
        std::ranges::generate(noise,
                              [random = std::minstd_rand(1)]() mutable { return static_cast<char>(random() >> 8); });
        add("empty", "", "empty; Scalewright reads");
        add("blank", "\xEF\xBB\xBF \r\n", "empty; Scalewright reads");
        add("noise", noise, "binary, not text; Scalewright reads");
        add("zeros", QByteArray(5000, '\0'), "binary");
        add("SQLite", "SQLite format 3" + QByteArray(500, '\0'), "SQLite database");
        add("prose", "Run all_reduce_perf on 8 2 float values.\n1.5 2.5 3.5 4\n", "in this text; Scalewright reads");
        add("other table", "# Size Avg Weight(kg)\n4 1.50\n8 1.60\n", "in this text");
        add("other JSON", R"({"results":[{"size":1}],"args":[]})", "in this JSON");
        add("deep arrays", QByteArray(1'000'000, '['), "nested more than 64 deep; Scalewright reads");
        add("deep objects", QByteArray(R"({"a":)").repeated(1'000'000), "nested more than 64 deep");
        add("broken JSON", replaced(wholeJson(), R"("results":)", "\n\nresults:"), "not valid at line 3");
        const QByteArray packed = gzipped(wholeLog());
        add("cut gzip", packed.chopped(3), "gzip data is cut short");
        add("corrupt gzip", packed.chopped(8) + "12345678", "gzip data is corrupt");
    }

    static void refuses() {
        QFETCH(QByteArray, input);
        QFETCH(QString, cause);
        const auto reading = readingOf(input);
        VERIFY_FAILS_WITH(reading, cause.toStdString());
        QVERIFY(!contains(errorOf(reading), "\n"));
    }

    static void boundsExpansion() {
        VERIFY_FAILS_WITH(readEvidence(endless(gzipped(QByteArray(1 << 20, 'x')))), "expands more than 100 times");
    }

    static void stopsWhenAsked() {
        const std::stop_source stop;
        const auto source = [&stop, next = endless(wholeLog()), calls = 0]() mutable {
            if (++calls == 50) {
                stop.request_stop();
            }
            return next();
        };
        VERIFY_FAILS_WITH(readEvidence(source, stop.get_token()), "cancelled");
    }

    static void boundsWarnings() {
        const auto reading = readingOf(currentHeader + QByteArray("8 2 float sum -1\n").repeated(99));
        VERIFY_OK(reading);
        QCOMPARE(reading->warnings.size(), 21U);
        QCOMPARE(reading->warnings.back(), "and 80 more"); // 99 rows, and a test without any
    }

    static void keepsItsPromisesOnDamagedFiles() {
        std::minstd_rand random(7);
        int read = 0;
        for (int trial = 0; trial < 4000; ++trial) {
            QByteArray bytes = trial % 2 == 0 ? wholeLog() : wholeJson();
            for (int change = 0; change < 3; ++change) {
                const QByteArrayList junk{"-", "e308",     "99999999999999999999", "\n",
                                          " ", "\xF0\x9F", "\xED\xA0\x80",         "0"};
                bytes.replace(static_cast<qsizetype>(random() % bytes.size()), static_cast<qsizetype>(random() % 3),
                              junk.at(static_cast<qsizetype>(random() % junk.size())));
            }
            if (const auto reading = readingOf(bytes)) {
                ++read;
                QVERIFY2(std::ranges::all_of(reading->warnings, isUtf8), bytes.toPercentEncoding().data());
                QVERIFY2(std::ranges::all_of(reading->collectiveRuns, isSound), bytes.toPercentEncoding().data());
            }
        }
        QVERIFY(read > 2000);
    }

private:
    static bool isUtf8(const std::string& text) { return QString::fromStdString(text).toStdString() == text; }

    static bool isSound(const CollectiveRun& run) {
        const auto isSoundRow = [](const CollectiveRow& row) {
            const CollectiveTiming& timing = row.timing();
            return std::ranges::all_of(
                std::array{row.size.value, timing.time.value, timing.algbw.value, timing.busbw.value},
                [](double number) { return std::isfinite(number) && number >= 0; });
        };
        return isUtf8(run.device) && isUtf8(run.dataType) && run.ranks.value_or(1) >= 1 && !run.rows.empty() &&
               std::ranges::all_of(run.rows, isSoundRow);
    }
};

REGISTER_TEST(ReadEvidenceTest);

} // namespace scalewright

#include "ReadEvidenceTest.moc"
