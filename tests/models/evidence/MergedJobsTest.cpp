#include "tests/models/evidence/EvidenceSamples.h"

namespace scalewright {

using namespace testing;

namespace {

QByteArray allReduceRow(double megabytes, double algbw, double ranks) {
    const std::string half =
        fmt::format("{:.1f} {:.2f} {:.2f} 0", megabytes * 1e3 / algbw, algbw, algbw * 2 * (ranks - 1) / ranks);
    return QByteArray::fromStdString(
        fmt::format("{0:.0f} {1:.0f} float sum -1 {2} {2}\n", megabytes * 1e6, megabytes * 1e6 / 4, half));
}

QByteArray headerOfPair(const char* host) {
    return "# Collective test starting: all_reduce_perf\n" + parameterLine(2) + deviceLine(0, host, 0) +
           deviceLine(1, host, 1) + currentHeader;
}

} // namespace

class MergedJobsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void jobsAreToldApart_data() {
        addReadingColumns();
        addReading("one size on more and more ranks",
                   allReduceRow(2000, 132, 8) + allReduceRow(2000, 30.51, 16) + allReduceRow(2000, 16.59, 24),
                   "all_reduce 8/? 1 rows 231; all_reduce 16/? 1 rows 57.21; all_reduce 24/? 1 rows 31.8",
                   "different jobs");
        addReading("a larger size on fewer ranks",
                   replaced(wholeLog(), passedFooter, allReduceRow(4, 20.01, 2) + passedFooter),
                   "all_reduce 4/2 2 rows 30; all_reduce 2/? 1 rows 20.01", "different jobs");
        addReading("retyped with fewer digits",
                   "1000000 250000 float sum -1 100 10.2 17.9 0 100 10.2 17.9 0\n" + allReduceRow(2, 20.04, 8),
                   "all_reduce 8/? 2 rows 35.07");

        const QByteArray fast1 = allReduceRow(1, 8, 2);
        const QByteArray fast2 = allReduceRow(2, 9, 2);
        const QByteArray slow1 = allReduceRow(1, 4, 2);
        const QByteArray slow2 = allReduceRow(2, 5, 2);
        const QByteArray end = passedFooter + "# Collective test concluded: all_reduce_perf\n";
        const char* bare = "all_reduce 2/? 2 rows 9; all_reduce 2/? 2 rows 5";
        const char* listed = "all_reduce 2/1 2 rows 9; all_reduce 2/1 2 rows 5";
        addReading("in step", fast1 + slow1 + fast2 + slow2 + passedFooter + passedFooter, bare, "MPI=1");
        addReading("in step, with no footer", fast1 + slow1 + fast2 + slow2, bare, "2 jobs");
        addReading("both headers first",
                   headerOfPair("a") + headerOfPair("b") + fast1 + slow1 + fast2 + slow2 + end + end, listed, "2 jobs");
        addReading("one ends first", headerOfPair("a") + fast1 + headerOfPair("b") + slow1 + fast2 + end + slow2 + end,
                   listed, "2 jobs");
        addReading("one after the other",
                   headerOfPair("a") + fast1 + fast2 + end + headerOfPair("b") + slow1 + slow2 + end, listed);
        addReading("the first was killed", headerOfPair("a") + fast1 + headerOfPair("b") + slow1 + slow2 + end,
                   "all_reduce 2/1 1 rows 8; all_reduce 2/1 2 rows 5", "stops after");
        addReading("the footer is printed again", headerOfPair("a") + fast1 + fast2 + passedFooter + passedFooter,
                   "all_reduce 2/1 2 rows 9");
        addReading("a lone rank", deviceLine(0, "a", 0) + allReduceRow(1, 1300, 1), "? 1/1 1 rows 0", "MPI=1");
    }

    static void jobsAreToldApart() { verifyReading(); }

    static void aSplitRunIsOfAllItsGroups() {
        const auto runWith = [](int groups) {
            QByteArray log;
            for (int rank = 0; rank < 16; ++rank) {
                log += deviceLine(rank, rank < 8 ? "a" : "b", rank % 8, groups == 2 ? rank / 8 : rank % groups);
            }
            return readingOf(log + allReduceRow(1, 10, 2)).value().collectiveRuns.at(0);
        };
        QVERIFY(runWith(1).split == GroupSplit::None);
        QVERIFY(runWith(3).split == GroupSplit::UnlikeGroups);
        const CollectiveRun byRail = runWith(8);
        QVERIFY(byRail.split == GroupSplit::LikeGroups && byRail.ranks == 2 && byRail.ranksPerNode == 8);
        const CollectiveRun byNode = runWith(2);
        QVERIFY(byNode.ranks == 8 && byNode.nodes == 1);
        QCOMPARE(byNode.hosts, "a b");
    }
};

REGISTER_TEST(MergedJobsTest);

} // namespace scalewright

#include "MergedJobsTest.moc"
