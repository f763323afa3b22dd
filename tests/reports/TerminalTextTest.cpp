#include "reports/terminal/FittedTable.h"
#include "reports/terminal/Wrapping.h"
#include "tests/support/Testing.h"

namespace scalewright {
namespace {

Table tableOfSizes() {
    Table table{{{"GPUs", true}, {"Step", true}, {"Efficiency", true}, {"Bottleneck"}}};
    table.add({"64", "60.3 s", "95.8%", "Compute"});
    table.add({"1,024", "4.1 s", "87.9%", "The pipeline bubble"});
    return table;
}

Table tableOfFindings() {
    Table table{{{"Finding"}, {"At stake", true}, {"Reason"}}};
    table.add(
        {"Prices are examples", "$232k", "No supplier is bound by them, so get quotes before the order is placed."});
    table.add({"A slow cable", "", "It costs 11% of each step."});
    return table;
}

} // namespace

class TerminalTextTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aTableThatFitsIsOnlyAligned() {
        QCOMPARE(fittedText(tableOfSizes(), 46), " GPUs    Step  Efficiency  Bottleneck\n"
                                                 "   64  60.3 s       95.8%  Compute\n"
                                                 "1,024   4.1 s       87.9%  The pipeline bubble\n");
    }

    static void aWideTableOfFiguresIsSplit() {
        QCOMPARE(fittedText(tableOfSizes(), 30), " GPUs    Step  Efficiency\n"
                                                 "   64  60.3 s       95.8%\n"
                                                 "1,024   4.1 s       87.9%\n"
                                                 "\n"
                                                 " GPUs  Bottleneck\n"
                                                 "   64  Compute\n"
                                                 "1,024  The pipeline bubble\n");
    }

    static void sentencesWrapInTheirCells() {
        QCOMPARE(fittedText(tableOfFindings(), 70),
                 "Finding              At stake  Reason\n"
                 "Prices are examples     $232k  No supplier is bound by them, so get\n"
                 "                               quotes before the order is placed.\n"
                 "A slow cable                   It costs 11% of each step.\n");
    }

    static void aTableOfSentencesIsTurnedWhenTheyHaveNoRoom() {
        QCOMPARE(fittedText(tableOfFindings(), 44), "Finding: Prices are examples\n"
                                                    "  At stake: $232k\n"
                                                    "  Reason: No supplier is bound by them, so\n"
                                                    "    get quotes before the order is placed.\n"
                                                    "\n"
                                                    "Finding: A slow cable\n"
                                                    "  Reason: It costs 11% of each step.\n");
    }

    static void noWordIsLostAtAnyWidth() {
        for (const Table& table : {tableOfSizes(), tableOfFindings()}) {
            const QStringList words = qText(fittedText(table, 1000)).simplified().split(' ');
            for (std::size_t width = 1; width < 120; ++width) {
                const QString fitted = qText(fittedText(table, width));
                QVERIFY(std::ranges::all_of(words, [&](const QString& word) { return fitted.contains(word); }));
                const qsizetype widest = std::ranges::max(fitted.split('\n'), {}, &QString::size).size();
                QVERIFY2(width < 20 || std::cmp_less_equal(widest, width), qPrintable(fitted));
            }
        }
    }

    static void aLineContinuesUnderItsOwnText() {
        QCOMPARE(wrappedText("- one two three\n# one two three\n  -o  one two three\n", 12),
                 "- one two\n  three\n# one two\n# three\n  -o  one\n      two\n      three\n");
    }

    static void unitsAndPhrasesStayWhole() {
        QCOMPARE(wrappedText("It takes 143 ms\n", 12), "It takes\n143 ms\n");
        QCOMPARE(wrappedText("Wrote /a b/c d.pdf today\n", 10, {"/a b/c d.pdf"}), "Wrote\n/a b/c d.pdf\ntoday\n");
    }

    static void widthIsCountedInColumns() {
        QCOMPARE(columnsOf("€5 × 2"), 6U);
        QCOMPARE(columnsOf("東京"), 4U);
        QCOMPARE(columnsOf("e\u0301"), 1U);
    }
};

REGISTER_TEST(TerminalTextTest);

} // namespace scalewright

#include "TerminalTextTest.moc"
