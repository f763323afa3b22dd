// Every workbook here is made up, by tests/fixtures/xls/make.

#include "models/evidence/ReadEvidence.h"
#include "models/evidence/input/InChildProcess.h"
#include "models/evidence/input/Workbook.h"
#include "models/evidence/quote/QuoteSheet.h"
#include "models/evidence/ranking/RankingList.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"

#include <sys/mman.h>
#include <unistd.h>

#include <csignal>

namespace scalewright {
namespace {

std::string savedXls(const QString& name = "top500-made-up.xls") {
    return testing::readFile(testing::sourcePath("tests/fixtures/xls/" + name)).toStdString();
}

} // namespace

class XlsReadingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aWholeListIsRead() {
        const std::string bytes = savedXls();
        const auto file = readEvidence(sourceOf(bytes));
        VERIFY_OK(file);
        const std::vector<RankingEntry>& entries = file->reading.ranking->entries;
        QCOMPARE(std::ssize(entries), 500);
        QCOMPARE(entries.front().name, "Érable, made up");
        QCOMPARE(entries.front().hpl.value, 1000.25e12);
        QCOMPARE(entries.back().rank, 500);
        QCOMPARE(entries.back().hpl.value, 500e12);
    }

    /// The record CodePage of [MS-XLS] has the type 0x42. Its 1200 is UTF-16, and 10000 is Mac OS Roman.
    static void aListFromAMacIsRead() {
        std::string bytes = savedXls();
        bytes.replace(bytes.find(std::string("\x42\0\x02\0\xB0\x04", 6)) + 4, 2, "\x10\x27");
        VERIFY_OK(readEvidence(sourceOf(bytes)));
    }

    static void anyOtherWorkbookIsRefused() {
        const std::string bytes = savedXls("quote-made-up.xls");
        VERIFY_FAILS_WITH(readEvidence(sourceOf(bytes)), "no whole TOP500 or Green500 list; save it as xlsx or CSV");
        VERIFY_FAILS_WITH(readQuoteSheet(sourceOf(bytes), {}), "save it as xlsx or CSV");
    }

    static void aFileThatIsTooLargeIsRefused() {
        const std::string bytes = savedXls() + std::string(mostWorkbookBytes, '\0');
        VERIFY_FAILS_WITH(readEvidence(sourceOf(bytes)), "over 32 MiB");
    }

    /// FreeXL 1.0.6 ends with SIGSEGV on this file.
    static void aFileThatCrashesTheLibraryIsRefused() {
        std::string bytes = savedXls("quote-made-up.xls");
        bytes.at(3940) = '\0';
        VERIFY_FAILS_WITH(readEvidence(sourceOf(bytes)), "may be damaged");
    }

    /// The last sector, of 512 bytes, holds nothing of the sheet.
    static void aFileThatIsCutIsRefused() {
        const std::string bytes = savedXls();
        for (std::size_t size = 4; size < bytes.size() - 512; size += 1021) {
            VERIFY_FAILS_WITH(readEvidence(sourceOf(std::string_view(bytes).substr(0, size))), "may be damaged");
        }
    }

    /// FreeXL takes zeros for the end of the workbook.
    static void aHoleNeverGivesPartOfAList() {
        std::string bytes = savedXls();
        bytes.replace(bytes.size() * 3 / 4, 512, 512, '\0');
        VERIFY_FAILS_WITH(readEvidence(sourceOf(bytes)), "no whole TOP500");
    }

    static void aChildThatCrashesThrowsOrHangsGivesNothing() {
        QVERIFY(inChildProcess([] { return "text"; }) == "text");
        QVERIFY(!inChildProcess([] { return std::to_string(std::raise(SIGSEGV)); }));
        QVERIFY(!inChildProcess([] { return std::string().substr(1); }));
        QVERIFY(!inChildProcess([] { return std::to_string(pause()); }));
    }

    static void aChildsMemoryIsLimited() {
        const auto mapping = [](std::size_t mebibytes) {
            return inChildProcess([=] {
                const void* block = mmap(nullptr, mebibytes << 20, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
                return block == MAP_FAILED ? "refused" : "given";
            });
        };
        QVERIFY(mapping(256) == "given");
        QVERIFY(mapping(1024) == "refused");
    }
};

REGISTER_TEST(XlsReadingTest);

} // namespace scalewright

#include "XlsReadingTest.moc"
