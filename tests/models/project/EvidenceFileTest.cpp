#include "models/project/files/EvidenceFile.h"

#include "tests/models/evidence/EvidenceSamples.h"

#include <QBuffer>
#include <QCryptographicHash>
#include <QTemporaryDir>

namespace scalewright {

using namespace testing;

class EvidenceFileTest : public QObject {
    Q_OBJECT

    static Result<SharedEvidenceFile> importBytes(QByteArray bytes, const std::stop_token& stop = {}) {
        QBuffer buffer(&bytes);
        buffer.open(QIODevice::ReadOnly);
        return importEvidence(buffer, "result", stop);
    }

    static QByteArray keptBytes(const EvidenceFile& file) {
        QBuffer buffer;
        buffer.open(QIODevice::WriteOnly);
        return writeEvidenceBytes(file, buffer) ? buffer.data() : "not written";
    }

private Q_SLOTS:
    static void keepsTheFilesOwnBytes_data() {
        QTest::addColumn<QByteArray>("input");
        QTest::addColumn<int>("chunks");
        QTest::newRow("CRLF") << replaced(wholeLog(), "\n", "\r\n") << 1;
        QTest::newRow("gzip") << gzipped(wholeLog()) << 1;
        QTest::newRow("another tool's env") << R"({"env":["A=1"]})" + ('\n' + wholeLog()) << 1;
        QTest::newRow("one chunk exactly") << wholeLog().leftJustified(1 << 20, '\n') << 1;
        // Lines of seven bytes start each chunk at another letter, so chunks out of order would show.
        QTest::newRow("large") << wholeLog() + QByteArray("filler\n").repeated(1'000'000) << 7;
    }

    static void keepsTheFilesOwnBytes() {
        QFETCH(QByteArray, input);
        const auto file = importBytes(input);
        VERIFY_OK(file);
        QCOMPARE(keptBytes(**file), input);
        QCOMPARE((*file)->byteCount, input.size());
        QCOMPARE((*file)->sha256, QCryptographicHash::hash(input, QCryptographicHash::Sha256).toHex().toStdString());
        QTEST(static_cast<int>((*file)->chunks.size()), "chunks");
        QCOMPARE(summaryOf((*file)->reading), "all_reduce 4/2 2 rows 30");
    }

    static void progressIsToldAndAStopEndsTheReading() {
        QBuffer buffer;
        buffer.setData(QByteArray("a line of other output\n").repeated(200'000) + wholeLog());
        buffer.open(QIODevice::ReadOnly);
        std::vector<Count> told;
        VERIFY_OK(readInput(buffer, "long.log", {}, [&](Count bytes) { told.push_back(bytes); }));
        QVERIFY(told.size() > 4 && std::ranges::is_sorted(told));
        QCOMPARE(told.back(), buffer.size());

        buffer.seek(0);
        std::stop_source stop;
        VERIFY_FAILS_WITH(readInput(buffer, "long.log", stop.get_token(), [&](Count) { stop.request_stop(); }),
                          "cancelled");
        QVERIFY(buffer.pos() < buffer.size() / 2);
    }

    static void removesTheEnvironment_data() {
        QTest::addColumn<QByteArray>("input");
        const QByteArray json = wholeJson();
        QTest::newRow("plain") << json;
        QTest::newRow("gzip") << gzipped(json);
        QTest::newRow("indented") << replaced(json, R"("env":[)", "\"env\" :\r\n [\r\n");
        QTest::newRow("cut short") << json.chopped(60);
        QTest::newRow("second document cut in env") << json + json.left(json.indexOf("hunter3") + 7);
        QTest::newRow("inside a log") << "a 5\" disk\n" + json + '\n' + wholeLog();
        QTest::newRow("long") << replaced(json, "KEY=", QByteArray("hunter4").repeated(300'000));
        QByteArray utf16 = "\xFF\xFE";
        for (const char c : json) {
            utf16.append(c).append('\0');
        }
        QTest::newRow("UTF-16") << utf16;
    }

    static void removesTheEnvironment() {
        QFETCH(QByteArray, input);
        const auto file = importBytes(input);
        VERIFY_OK(file);
        QCOMPARE(summaryOf((*file)->reading), "all_reduce 4/2 2 rows 30");
        const QByteArray kept = keptBytes(**file);
        QVERIFY(kept.contains(R"([],"nccl_version":22807)"));
        QVERIFY(!kept.contains("hunter"));

        const auto again = importBytes(kept);
        VERIFY_OK(again);
        QCOMPARE((*again)->sha256, (*file)->sha256);
        QVERIFY((*again)->reading == (*file)->reading);
    }

    static void leaksNothingWhereverTheJsonIsCut() {
        const QByteArray json = wholeJson();
        for (qsizetype length = 0; length < json.size(); ++length) {
            const auto file = importBytes(json.left(length));
            QVERIFY(!contains(file ? keptBytes(**file).toStdString() : file.error().message, "hunter"));
        }
    }

    static void readsAPathAndNamesItInErrors() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("misnamed.csv");
        VERIFY_FAILS_WITH(importEvidenceFile(path), "misnamed.csv: cannot be opened");
        VERIFY_FAILS_WITH(importEvidenceFile(folder.path()), "is a folder");
        QFile file(path);
        QVERIFY(file.open(QIODevice::WriteOnly));
        VERIFY_FAILS_WITH(importEvidenceFile(path), "misnamed.csv: the file is empty");
        file.write(wholeLog());
        file.close();
        VERIFY_OK(importEvidenceFile(path));
    }

    static void stopsWhenAsked() {
        const std::stop_source stop;
        stop.request_stop();
        VERIFY_FAILS_WITH(importBytes(wholeLog(), stop.get_token()), "result: cancelled");
    }

    static void writesNothingOfDamagedBytes() {
        EvidenceFile file = *importBytes(wholeLog()).value();
        file.chunks.front() = qCompress("something else");
        QBuffer target;
        target.open(QIODevice::WriteOnly);
        VERIFY_FAILS_WITH(writeEvidenceBytes(file, target), "does not match its hash");
        QCOMPARE(target.size(), 0);
    }
};

REGISTER_TEST(EvidenceFileTest);

} // namespace scalewright

#include "EvidenceFileTest.moc"
