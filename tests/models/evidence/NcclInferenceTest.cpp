#include "tests/models/evidence/EvidenceSamples.h"

namespace scalewright {

using namespace testing;

class NcclInferenceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void infersFromTheTable_data() {
        addReadingColumns();
        // 1,000,000 bytes of float at an algbw of 10, without a header.
        const auto add = [](const char* name, const char* columns, const char* busbw, const char* checks,
                            const char* expected) {
            const QList<QByteArray> check = QByteArray(checks).split(' ');
            const QByteArray timing = QByteArray(" 100.0 10.00 ") + busbw + ' ';
            addReading(name, QByteArray("1000000 ") + columns + timing + check[0] + timing + check[1], expected);
        };
        add("all_reduce", "250000 float sum -1", "17.50", "0 0", "all_reduce 8/? 1 rows 17.5");
        add("too many ranks to tell", "250000 float sum -1", "19.96", "0 0", "all_reduce ?/? 1 rows 19.96");
        addReading("one rank", "1000000 250000 float sum -1 100.0 10.00 0.00 0 100.0 10.00 0.00 0", "? ?/? 1 rows 0",
                   "MPI=1");
        add("two ranks", "250000 float sum -1", "10.00", "0 0", "all_reduce 2/? 1 rows 10");
        add("sendrecv", "250000 float sum -1", "10.00", "0 N/A", "sendrecv ?/? 1 rows 10");
        add("two ranks or sendrecv", "250000 float sum -1", "10.00", "N/A N/A", "? ?/? 1 rows 10");
        add("reduce_scatter", "62500 float sum -1", "7.50", "0 0", "reduce_scatter 4/? 1 rows 7.5");
        add("reduce_scatter of 2019", "62500 float sum", "10.00", "1e-07 1e-07", "reduce_scatter 4/? 1 rows 10");
        add("all_gather", "125000 half none -1", "7.50", "0 0", "all_gather 4/? 1 rows 7.5");
        add("alltoall", "62500 float none -1", "7.50", "0 N/A", "alltoall 4/? 1 rows 7.5");
        add("all_gather or alltoall", "62500 float none -1", "7.50", "N/A N/A", "? 4/? 1 rows 7.5");
        add("scatter or gather", "62500 float none 0", "7.50", "0 0", "? 4/? 1 rows 7.5");
        add("broadcast", "250000 float none 3", "10.00", "0 0", "broadcast ?/? 1 rows 10");
        add("reduce", "250000 float max 0", "10.00", "0 0", "reduce ?/? 1 rows 10");
        add("hypercube", "62500 float -1", "10.00", "0 0", "hypercube 4/? 1 rows 10");
    }

    static void infersFromTheTable() { verifyReading(); }

    static void takesTheNameFromTheText_data() {
        addReadingColumns();
        const QByteArray table = currentHeader + "1000000 62500 float none 0 100.0 10.00 7.50 0 100.0 10.00 7.50 0\n";
        const char* gather = "gather 4/? 1 rows 7.5";
        const char* unknown = "? 4/? 1 rows 7.5";
        addReading("banner", "./scatter_perf\n# Collective test starting: gather_perf_mpi\n" + table, gather);
        addReading("closing banner", table + "# Collective test concluded: gather_perf\n", gather);
        addReading("command", "$ srun -n 4 /opt/all_reduce/gather_perf -b 1M\n" + table, gather);
        addReading("command of another test", "$ ./all_gather_perf -b 1M\n" + table, unknown);
        addReading("listing", "gather_perf  scatter_perf\n" + table, unknown);
        addReading("used once", "./gather_perf\n" + table + table, "gather 4/? 1 rows 7.5; ? 4/? 1 rows 7.5");
        const QByteArray old = "# size count type redop time algbw busbw error time algbw busbw error\n"
                               "1000000 62500 float 100.0 10.00 7.50 N/A 100.0 10.00 7.50 N/A\n";
        addReading("heading over a blank", old, "alltoall 4/? 1 rows 7.5");
        addReading("no redop heading", replaced(old, "redop", ""), "all_gather 4/? 1 rows 7.5");
    }

    static void takesTheNameFromTheText() { verifyReading(); }

    static void countsDevices_data() {
        addReadingColumns();
        const QByteArray four = currentHeader + firstRow;
        const QByteArray any = currentHeader + "1000000 250000 float none 0 100.0 10.00 10.00 0 100.0 10.00 10.00 0\n";
        const QByteArray firstTwo = deviceLine(0, "a", 0) + deviceLine(1, "a", 1);
        addReading("2017, out of order",
                   "#   Rank  1 on  b device  0 [0x04] K80\n#   Rank  0 on  a device  0 [0x04] K80\n" + any,
                   "broadcast 2/2 1 rows 10");
        addReading("no host or name", "# Rank 0 Pid 5 on  device 0 [0x04]\n# Rank 1 Pid 6 on  device 0 [0x04]\n" + any,
                   "broadcast 2/? 1 rows 10");
        QByteArray split;
        for (int rank = 0; rank < 8; ++rank) {
            split += deviceLine(rank, QByteArray::number(rank / 2).data(), rank % 2, rank % 2);
        }
        addReading("split into groups", split + four, "all_reduce 4/4 1 rows 15");
        addReading("groups hidden by an elision", deviceLine(0, "a", 0) + "...\n" + deviceLine(6, "d", 0) + four,
                   "all_reduce 4/? 1 rows 15");
        addReading("middle elided", firstTwo + "...\n" + deviceLine(31, "z", 7) + any, "broadcast 32/4 1 rows 10");
        addReading("middle elided, GPUs hidden", deviceLine(0, "a", 0) + "...\n" + deviceLine(31, "z", 0) + any,
                   "broadcast 32/? 1 rows 10");
        addReading("middle elided, uneven", firstTwo + "...\n" + deviceLine(11, "z", 7) + any,
                   "broadcast 12/? 1 rows 10");
        addReading("end elided", firstTwo + "#  ...\n" + any, "broadcast ?/? 1 rows 10");
        addReading("end lost unmarked", firstTwo + four, "all_reduce 4/? 1 rows 15");
        addReading("dots after a whole list", firstTwo + deviceLine(2, "b", 0) + deviceLine(3, "b", 1) + "...\n" + four,
                   "all_reduce 4/2 1 rows 15");
        addReading("process text cut", parameterLine(16) + firstTwo + "#  Rank  2 Gro...\n" + any + passedFooter,
                   "broadcast 16/1 1 rows 10");
    }

    static void countsDevices() { verifyReading(); }
};

REGISTER_TEST(NcclInferenceTest);

} // namespace scalewright

#include "NcclInferenceTest.moc"
