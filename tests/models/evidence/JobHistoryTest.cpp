#include "models/evidence/history/JobHistory.h"

#include "models/project/files/JobHistoryFile.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"

#include <QStringEncoder>
#include <QTemporaryDir>

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <random>

namespace scalewright {
namespace {

// Every history here is made up.

/// A finished job; a failed one that was held for an hour; two runs of a requeued one; two tasks of an array, one of
/// them cancelled; and then a job without GPUs, one cancelled in the queue, and the rest of the array.
constexpr const char* madeUpSacct =
    R"(User|JobID|Submit|Eligible|Start|End|ElapsedRaw|Elapsed|AllocTRES|State
user1|101|2025-02-28T23:00:00|2025-02-28T23:00:00|2025-02-28T23:10:00|2025-03-02T01:10:00|93600|1-02:00:00|cpu=96,gres/gpu:h100=16,gres/gpu=16,node=2|COMPLETED
|101.batch|2025-02-28T23:10:00|2025-02-28T23:10:00|2025-02-28T23:10:00|2025-03-02T01:10:00|93600|1-02:00:00|cpu=48,gres/gpu:h100=8,gres/gpu=8,node=1|COMPLETED
|101.0|2025-02-28T23:10:00|2025-02-28T23:10:00|2025-02-28T23:10:00|2025-03-02T01:10:00|93600|1-02:00:00|cpu=96,gres/gpu=16,node=2|COMPLETED
user2|102|2025-03-01T00:00:00|2025-03-01T01:00:00|2025-03-01T01:01:00|2025-03-01T01:31:00|1800|00:30:00|cpu=8,gres/gpu:a100=1,gres/gpu:h100=2,gres/gpumem=80G|FAILED
user1|103|2025-03-01T02:00:00|2025-03-01T02:00:00|2025-03-01T02:00:00|2025-03-01T03:00:00|3600|01:00:00|gres/gpu=8,gres/gpuutil=90|REQUEUED
user1|103|2025-03-01T03:00:00|2025-03-01T03:00:00|2025-03-01T03:05:00|2025-03-01T05:05:00|7200|02:00:00|gres/gpu=8|COMPLETED
user2|104_1|2025-03-01T01:00:00|2025-03-01T01:00:00|2025-03-01T01:00:00|2025-03-01T01:10:00|600|00:10:00|gres/gpu=1|COMPLETED
user2|104_2|2025-03-01T01:00:00|2025-03-01T01:00:00|2025-03-01T01:00:00|2025-03-01T01:10:00|600|00:10:00|gres/gpu=1|CANCELLED by 1002
user2|105|2025-03-01T04:00:00|2025-03-01T04:00:00|2025-03-01T04:00:00|2025-03-01T05:00:00|3600|01:00:00|cpu=4,mem=8G,node=1|COMPLETED
user2|106|2025-03-01T04:00:00|2025-03-01T04:00:00|None|2025-03-01T04:30:00|0|00:00:00||CANCELLED by 1002
user2|104_[3-9%2]|2025-03-01T01:00:00|Unknown|Unknown|Unknown|0|00:00:00||PENDING
)";

std::string describedJobs(const Result<JobHistory>& history) {
    if (!history) {
        return history.error().message;
    }
    std::string all;
    for (const HistoryJob& job : history->jobs) {
        all += fmt::format("{} GPUs at {} for {} after {}; ", job.gpus, job.submitted.value, job.duration.value,
                           job.waited.value);
    }
    return all;
}

constexpr const char* jobsOfMadeUpSacct = "16 GPUs at 0 for 93600 after 600; 3 GPUs at 3600 for 1800 after 60; "
                                          "1 GPUs at 7200 for 600 after 0; 1 GPUs at 7200 for 600 after 0; "
                                          "8 GPUs at 10800 for 3600 after 0; 8 GPUs at 14400 for 7200 after 300; ";

Result<JobHistory> historyIn(const QByteArray& bytes) {
    return readJobHistory(sourceOf({bytes.constData(), static_cast<std::size_t>(bytes.size())}));
}

std::string warningsOfHistory(const QByteArray& bytes) {
    return fmt::format("{}", fmt::join(historyIn(bytes).value().warnings, "\n"));
}

/// The made-up history, with each line's cells written another way.
QByteArray sacctRewritten(const std::function<QString(QStringList)>& write) {
    QString all;
    for (const QString& line : QString(madeUpSacct).split('\n', Qt::SkipEmptyParts)) {
        all += write(line.split('|')) + '\n';
    }
    return all.toUtf8();
}

QByteArray sacctWithout(const std::vector<int>& descendingColumns) {
    return sacctRewritten([&](QStringList cells) {
        for (const int column : descendingColumns) {
            cells.removeAt(column);
        }
        return cells.join('|');
    });
}

QByteArray sacctAsCsv(char delimiter) {
    return sacctRewritten([&](const QStringList& cells) {
        return QChar(34) + cells.join(QString(QChar(34)) + delimiter + QChar(34)) + QChar(34);
    });
}

/// As print_fields.c of Slurm lays it out: the id on the left, the rest on the right, and a plus where a cell is cut.
QByteArray sacctInColumns(int idWidth, int tresWidth) {
    const std::vector<int> widths{9, idWidth, 19, 19, 19, 19, 10, 10, tresWidth, 10};
    return sacctRewritten([&](const QStringList& cells) {
        QString line;
        QString rule;
        for (int column = 0; column < cells.size(); ++column) {
            const int width = widths.at(column);
            const QString cell = cells[column].size() > width ? cells[column].left(width - 1) + '+' : cells[column];
            line += (column == 1 ? cell.leftJustified(width) : cell.rightJustified(width)) + ' ';
            rule += QString(width, '-') + ' ';
        }
        return cells[0] == "User" ? line + '\n' + rule : line;
    });
}

} // namespace

class JobHistoryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void eachRunThatHeldGpusCountsOnce() {
        QCOMPARE(describedJobs(historyIn(madeUpSacct)), jobsOfMadeUpSacct);
        QCOMPARE(warningsOfHistory(madeUpSacct), "left out 2 job steps whose GPUs belong to a job\n"
                                                 "left out 2 jobs that never started, or ran for no time\n"
                                                 "left out 1 job with no GPU");
    }

    static void otherFormsGiveTheSameJobs_data() {
        QTest::addColumn<QByteArray>("bytes");
        const QByteArray plain = madeUpSacct;
        QTest::newRow("-p") << QByteArray(plain).replace("\n", "|\n");
        QTest::newRow("fixed width") << sacctInColumns(12, 80);
        QTest::newRow("only ElapsedRaw") << sacctWithout({7, 5});
        QTest::newRow("only Elapsed") << sacctWithout({6, 5});
        QTest::newRow("only Start and End") << sacctWithout({7, 6});
        QTest::newRow("no Start") << sacctWithout({4});
        QTest::newRow("no State") << sacctWithout({9});
        QTest::newRow("CRLF and a byte-order mark") << "\xEF\xBB\xBF" + QByteArray(plain).replace("\n", "\r\n");
        QTest::newRow("UTF-16") << QByteArray(
            QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString(plain)));
        QTest::newRow("Latin-1") << QByteArray(plain).replace("user1", "us\xE9r");
        QTest::newRow("lower case") << plain.toLower();
        QTest::newRow("commas") << sacctAsCsv(',');
        QTest::newRow("semicolons") << sacctAsCsv(';');
        QTest::newRow("a cell of two lines") << sacctAsCsv(',').replace("user1", "user\n1");
        QTest::newRow("tabs") << QByteArray(plain).replace('|', '\t');
        QTest::newRow("Markdown") << sacctRewritten(
            [](const QStringList& cells) { return "| " + cells.join(" | ") + " |"; });
        QTest::newRow("the command above") << "$ sacct -P -o User,JobID,Submit,Start,End,AllocTRES\n\n" + plain;
        QTest::newRow("blank lines and a footer") << QByteArray(plain).replace("\n", "\n\n") + "Total|11\n";
        QTest::newRow("no last line break") << plain.trimmed();
        QTest::newRow("two listings that overlap") << plain + plain;
        QTest::newRow("no seconds") << QByteArray(plain).replace(":00|2025", "|2025");
    }

    static void otherFormsGiveTheSameJobs() {
        QFETCH(const QByteArray, bytes);
        QCOMPARE(describedJobs(historyIn(bytes)), jobsOfMadeUpSacct);
    }

    static void theColumnsMayStandInAnyOrder() {
        std::mt19937 random(1);
        std::vector<int> order(10);
        std::iota(order.begin(), order.end(), 0);
        for (int round = 0; round < 50; ++round) {
            std::ranges::shuffle(order, random);
            const QByteArray bytes = sacctRewritten([&](const QStringList& cells) {
                QStringList moved;
                for (const int column : order) {
                    moved += cells[column];
                }
                return moved.join('|');
            });
            QCOMPARE(describedJobs(historyIn(bytes)), jobsOfMadeUpSacct);
        }
    }

    static void aRunningJobCountsItsTimeSoFar() {
        const QByteArray elapsed = "JobID|Submit|Start|End|ElapsedRaw|AllocTRES\n"
                                   "1|1740000000|1740000100|Unknown|500|gres/gpu=4\n";
        QCOMPARE(describedJobs(historyIn(elapsed)), "4 GPUs at 0 for 500 after 100; ");
        VERIFY_CONTAINS(warningsOfHistory(elapsed), "the time so far of 1 job");
        // A later listing has its end.
        const QByteArray ended = elapsed + "1|1740000000|1740000100|1740000900|800|gres/gpu=4\n";
        QCOMPARE(describedJobs(historyIn(ended)), "4 GPUs at 0 for 800 after 100; ");

        QCOMPARE(describedJobs(historyIn("JobID|Submit|Start|End|AllocTRES|State\n"
                                         "1|1740000000|1740000100|Unknown|gres/gpu=4|RUNNING\n"
                                         "2|1740000000|1740000000|1740001000|cpu=1|COMPLETED\n")),
                 "4 GPUs at 0 for 900 after 100; ");
    }

    static void theElapsedTimeHoldsWhenTheClocksGoBack() {
        QCOMPARE(describedJobs(historyIn("JobID|Submit|Start|End|Elapsed|AllocTRES\n"
                                         "1|2025-10-26T02:50:00|2025-10-26T02:50:00|2025-10-26T02:10:00|00:20:00|"
                                         "gres/gpu=2\n")),
                 "2 GPUs at 0 for 1200 after 0; ");
    }

    /// The second job's duration includes its wait, as in Acme's Kalos trace.
    static void theColumnsOfAcmeAndHeliosAreRead() {
        QCOMPARE(describedJobs(
                     historyIn("job_id,user,node_num,gpu_num,state,submit_time,start_time,end_time,duration,queue\n"
                               "a.1,u1,1,8,FAILED,2023-03-01 08:00:00+08:00,2023-03-01 08:00:30+08:00,"
                               "2023-03-01 08:02:30+08:00,120,30\n"
                               "b,u1,8,64.0,CANCELLED,2023-03-01 01:00:00+00:00,2023-03-01 01:00:10+00:00,"
                               "2023-03-01 01:01:10+00:00,70,10.0\n"
                               "c,u1,1,0,COMPLETED,2023-03-01 01:00:00,2023-03-01 01:00:00,2023-03-01 02:00:00,3600,0\n"
                               "d,u1,1,8,CANCELLED,2023-03-01 01:00:00,,2023-03-01 02:00:00,3600,\n")),
                 "8 GPUs at 0 for 120 after 30; 64 GPUs at 3600 for 60 after 10; ");
        const QByteArray bare =
            "submit_time,gpu_num,duration\n2023-03-01 00:00:00,2,90.5\n2023-03-01 00:00:00,2,90.5\n";
        QCOMPARE(describedJobs(historyIn(bare)), "2 GPUs at 0 for 90.5 after 0; 2 GPUs at 0 for 90.5 after 0; ");
        VERIFY_CONTAINS(warningsOfHistory(bare), "no wait for 2 jobs");
    }

    static void aBadRowIsNamedByItsLineAndNotByItsUser() {
        const QByteArray slipped = QByteArray(madeUpSacct).replace("user2|105|", "a|b|user2|105|");
        QCOMPARE(describedJobs(historyIn(slipped)), jobsOfMadeUpSacct);
        VERIFY_CONTAINS(warningsOfHistory(slipped), "line 10: it has 12 cells under 10 headings");
        QVERIFY(!testing::contains(warningsOfHistory(slipped), "user"));
        const QByteArray quoted = QByteArray(madeUpSacct).replace("user1|101|", QByteArray(1, 34) + "user1|101|");
        QCOMPARE(historyIn(quoted).value().jobs.size(), 5U);
        VERIFY_CONTAINS(warningsOfHistory(quoted), "line 2: Submit is not a time");
    }

    static void whatCannotBeReadSaysWhy() {
        VERIFY_FAILS_WITH(historyIn(sacctInColumns(12, 10)), "line 3: sacct has cut AllocTRES short");
        VERIFY_FAILS_WITH(historyIn(sacctInColumns(12, 31)), "line 3: sacct has cut AllocTRES short");
        VERIFY_FAILS_WITH(historyIn(sacctInColumns(12, 80).replace("101.batch   ", "12345678_12+")), "cut JobID short");
        VERIFY_FAILS_WITH(historyIn(sacctWithout({2})), "no column Submit");
        VERIFY_FAILS_WITH(historyIn(sacctWithout({8})), "no column AllocTRES");
        VERIFY_FAILS_WITH(historyIn(sacctWithout({1})), "no column JobID");
        VERIFY_FAILS_WITH(historyIn(sacctWithout({7, 6, 5})), "how long each job ran");
        VERIFY_FAILS_WITH(historyIn(QByteArray(madeUpSacct).replace("2025-03-01T", "01/03/2025 ")),
                          "line 5: Submit is not a time");
        VERIFY_FAILS_WITH(historyIn(QByteArray(madeUpSacct).replace("gres/gpu", "license/x")), "AccountingStorageTRES");
        VERIFY_FAILS_WITH(historyIn("submit_time;gpu_num;duration\n1740000000;8.000;60\n"), "no whole number of GPUs");
        VERIFY_FAILS_WITH(historyIn("submit_time,start_time,end_time,gpu_num\n1740000000,1740000009,1740000001,8\n"),
                          "ends before it starts");
        VERIFY_FAILS_WITH(historyIn("JobID|Submit|Elapsed|AllocTRES\n"), "headings and no jobs");
        VERIFY_FAILS_WITH(historyIn(""), "no headings");
        VERIFY_FAILS_WITH(historyIn("%PDF-1.7"), "a PDF document");
    }

    static void anEndlessHistoryIsRefusedAtTheLimit() {
        const QByteArray piece = QByteArray("1|2\n").repeated(10'000);
        Count lines = 0;
        const auto endless = [&]() -> Result<std::string_view> {
            lines += 10'000;
            return std::string_view(piece.constData(), piece.size());
        };
        VERIFY_FAILS_WITH(readJobHistory(endless), "more than 5,000,000 lines");
        QVERIFY(lines <= mostHistoryLines + 20'000);

        const std::stop_source stop;
        stop.request_stop();
        VERIFY_FAILS_WITH(readJobHistory(sourceOf(madeUpSacct), stop.get_token()), "cancelled");
    }

    static void aFileIsReadAndItsErrorsNameIt() {
        const QTemporaryDir folder;
        testing::writeFile(folder.filePath("jobs.txt"), madeUpSacct);
        QCOMPARE(describedJobs(readJobHistoryFile(folder.filePath("jobs.txt"))), jobsOfMadeUpSacct);
        testing::writeFile(folder.filePath("notes.txt"), "No table");
        VERIFY_FAILS_WITH(readJobHistoryFile(folder.filePath("notes.txt")), "notes.txt: it has no headings");
        VERIFY_FAILS_WITH(readJobHistoryFile(folder.filePath("none.txt")), "none.txt: cannot be opened");
    }
};

REGISTER_TEST(JobHistoryTest);

} // namespace scalewright

#include "JobHistoryTest.moc"
