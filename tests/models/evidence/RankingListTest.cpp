// Every system here is made up. The headings are those of top500.org's files.

#include "models/evidence/ranking/RankingList.h"

#include "models/evidence/ReadEvidence.h"
#include "models/evidence/ranking/EntryHardware.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"
#include "tests/support/Workbooks.h"

namespace scalewright {
namespace {

Result<RankingList> rankingIn(const QByteArray& bytes) {
    const std::string text = bytes.toStdString();
    return readEvidence(sourceOf(text)).and_then([](const InspectedFile& file) -> Result<RankingList> {
        return file.reading.ranking ? Result<RankingList>(*file.reading.ranking)
                                    : fail("read as {}", file.reading.format);
    });
}

QByteArray madeUpListFile(const QString& name = "top500-made-up-202506.csv") {
    return testing::readFile(testing::sourcePath("sample_projects/evidence/" + name));
}

std::string editionKeyOf(const RankingList& list, const EvidenceRef& file) {
    const auto edition = editionOf(list, file);
    return edition ? edition->key() : edition.error().message;
}

} // namespace

class RankingListTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// Each has Alder, with 150 PFLOP/s of HPL on 966,656 cores.
    static void oneEntryInManyForms_data() {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("kind");
        QTest::addColumn<double>("kilowatts");
        QTest::newRow("TFlop/s, as CSV") << madeUpListFile() << "TOP500" << 2500.0;
        QTest::newRow("XML") << madeUpListFile("top500-made-up.xml") << "TOP500" << 2500.0;
        QTest::newRow("xlsx") << testing::workbookBytes(
                                     {{"Rank", "Name", "Total Cores", "Rmax [TFlop/s]", "Power (kW)"},
                                      {1.0, "Alder", 966656.0, {150000, "#,##0.00"}, 2500.0}})
                              << "TOP500" << 2500.0;
        QTest::newRow("GFlop/s, under a blank row")
            << QByteArray(",,\nRank,Name,Processors,RMax,Power\n1,Alder,966656,150000000,2500\n") << "TOP500" << 2500.0;
        QTest::newRow("decimal commas, under a title")
            << QByteArray("Die Liste\r\nRank;Name;Total Cores;Rmax [TFlop/s];Power (kW)\r\n"
                          "1;Alder;966.656;150.000,00;2.500,00\r\nSumme;;966.656;150.000,00\r\n")
            << "TOP500" << 2500.0;
        QTest::newRow("Green500") << QByteArray("Rank,TOP500 Rank,Name,Total Cores,Rmax [TFlop/s],Power (kW)\n"
                                                "1,9,Alder,966656,150000,2500\n")
                                  << "Green500" << 2500.0;
        QTest::newRow("Green500 of 2013")
            << QByteArray("green500_rank,Rmax,total_power,Mflops/Watt,name,Total Cores,Name,top500_rank\n"
                          "1,150000000,2500,60000,Made-up Blade,966656,Alder,9\n")
            << "Green500" << 2500.0;
        QTest::newRow("Green500 of 2016") << QByteArray("Green500_Rank,Rank,Name,Total Cores,Rmax,Power\n"
                                                        "1,9,Alder,966656,150000000,2500\n")
                                          << "Green500" << 2500.0;
        QTest::newRow("HPCG") << QByteArray("Rank,TOP500 Rank,System,Cores,Rmax (PFlop/s),HPCG (TFlop/s)\n"
                                            "1,9,\"Alder - Made-up Blade, Maker\",\"966,656\",150.00,1800\n")
                              << "HPCG" << 0.0;
    }

    static void oneEntryInManyForms() {
        QFETCH(QByteArray, file);
        QFETCH(QString, kind);
        QFETCH(double, kilowatts);
        const auto list = rankingIn(file);
        VERIFY_OK(list);
        const RankingEntry& entry = list->entries.front();
        QCOMPARE(titleOf(list->kind), kind.toStdString());
        QCOMPARE(entry.name, "Alder");
        QCOMPARE(entry.rank, 1);
        QCOMPARE(entry.top500Rank, kind == "TOP500" ? 1 : 9);
        QCOMPARE(entry.cores, 966'656);
        QCOMPARE(entry.hpl.value, 150e15);
        QCOMPARE(entry.power / kilowatt, kilowatts);
        QCOMPARE(entry.efficiency(), kilowatts > 0 ? 60e9 : 0);
    }

    static void theRatiosAreOfTheListsOwnFigures() {
        const RankingList list = rankingIn(madeUpListFile()).value();
        QCOMPARE(list.entries[0].hplOverPeak(), 0.75);
        QCOMPARE(list.entries[0].hpcgOverHpl(), 0.012);
        QCOMPARE(list.entries[2].efficiency(), 66e9);
        QCOMPARE(list.entries[2].hplPerWatt(), 60e9);
        QCOMPARE(list.entries[2].powerSource, ListedPower::Optimized);
        QCOMPARE(list.entries[3].efficiency(), 0.0);
        QCOMPARE(list.entries[5].accelerator, "");
        QCOMPARE(list.entries[5].sockets(), 2048);
        QCOMPARE(listMedian(list, &RankingEntry::efficiency), 48e9);
    }

    static void aWebPagesRowsGiveTheSiteAndTheHardware() {
        const auto list =
            rankingIn("Rank,TOP500 Rank,System,Cores,Rmax (PFlop/s),HPCG (TFlop/s)\n"
                      "1,4,\"Cedar - Cabinet, NVIDIA Grace 72C 3.1GHz, NVIDIA GH200 Superchip, Quad-Rail "
                      "NVIDIA InfiniBand NDR200, Linux, Maker\",\"208,896\",48.00,600.5\n,,Centre\n,,Lemuria\n");
        VERIFY_OK(list);
        const RankingEntry& entry = list->entries.front();
        QCOMPARE(entry.site + "/" + entry.country + "/" + entry.manufacturer, "Centre/Lemuria/Maker");
        QCOMPARE(entry.processor, "NVIDIA Grace 72C 3.1GHz");
        QCOMPARE(entry.accelerator, "NVIDIA GH200 Superchip");
        QCOMPARE(entry.accelerators, (ListedAccelerators{"gh200-quad", 208'896 / (72 + 132), 132, 1, true}));
        QCOMPARE(networkOf(entry).rails, 4);
        QCOMPARE(networkOf(entry).speed.value, 200e9);
        QCOMPARE(networkOf(entry).protocol, Protocol::InfiniBand);
    }

    /// The cores are the TOP500's. Aurora has 10,624 nodes of 6 GPUs (ALCF), and Summit had 4,608 of 6 (OLCF).
    static void acceleratorCoresGiveThePublishedCounts() {
        const auto countOf = [](RankingEntry entry) {
            completeHardware(entry, true);
            return entry.accelerators.value_or(ListedAccelerators()).count;
        };
        QCOMPARE(countOf({.accelerator = "Intel Data Center GPU Max", .acceleratorCores = 8'159'232}), 10'624 * 6);
        QCOMPARE(countOf({.accelerator = "NVIDIA Volta GV100", .acceleratorCores = 2'211'840}), 4'608 * 6);
        QCOMPARE(countOf({.processor = "Xeon CPU Max 9470 52C 2.4GHz",
                          .accelerator = "Intel Data Center GPU Max",
                          .cores = 9'264'128}),
                 10'624 * 6);
        QCOMPARE(countOf({.processor = "Xeon 8480C 48C 2GHz", .accelerator = "NVIDIA H100", .cores = 2 * 48 + 8 * 132}),
                 8);
        QCOMPARE(countOf({.accelerator = "PEZY-SC3", .acceleratorCores = 4096}), 0);
    }

    static void aNameGivesAnEditionOnlyIfItIsClear() {
        for (const char* name :
             {"TOP500_202406.xlsx", "TOP500_202406_all.xml", "green500_top_202406 (1).xlsx", "june2024.csv",
              "top500-2024-06.csv", "hpcg/2024/06/list.csv", "06.2024", "Jun 2024"}) {
            QVERIFY2(editionNamedIn(name) == ListEdition{63}, name);
        }
        for (const char* name :
             {"top500.csv", "top500-2024.csv", "list-2024-06-15.csv", "list-20240615.csv", "15.06.2024.csv",
              "June 11 2024", "TOP500_202403.csv", "202406-vs-202411.csv", "199211"}) {
            QVERIFY2(!editionNamedIn(name), name);
        }
        QCOMPARE(parseEdition("november 1993")->title(), "November 1993");
        VERIFY_FAILS_WITH(parseEdition("2024-07"), "June and November");
    }

    static void anEditionIsNeverGuessed() {
        const RankingList table = rankingIn(madeUpListFile()).value();
        VERIFY_CONTAINS(editionKeyOf(table, {.name = "list.csv"}), "neither the file nor its name");
        QCOMPARE(editionKeyOf(table, {.name = "TOP500_202511.csv"}), "2025-11");
        QCOMPARE(editionKeyOf(table, {.name = "list.csv", .edition = "June 2025"}), "2025-06");
        VERIFY_CONTAINS(editionKeyOf(table, {.edition = "2024-11"}), "first listed in June 2025");

        const RankingList xml = rankingIn(madeUpListFile("top500-made-up.xml")).value();
        QCOMPARE(editionKeyOf(xml, {.name = "TOP500_201906.xml"}), "2025-06");
        VERIFY_CONTAINS(editionKeyOf(xml, {.edition = "2025-11"}), "the file is the list of June 2025");

        const RankingList dated = rankingIn("Rank,Name,Year,Rmax [TFlop/s]\n1,Alder,2020,150\n").value();
        QCOMPARE(editionKeyOf(dated, {.edition = "2019-11"}), "2019-11");
        VERIFY_CONTAINS(editionKeyOf(dated, {.edition = "2018-11"}), "a system of 2020");

        const RankingList bare = rankingIn("Rank,Name,Rmax\n1,Alder,150000\n").value();
        QCOMPARE(editionKeyOf(bare, {.edition = "2016-11"}), "2016-11");
        VERIFY_CONTAINS(editionKeyOf(bare, {.edition = "2017-06"}), "has no unit");
    }

    static void onlyAWholeListIsDatedByItsNewestEntry() {
        QByteArray file = "Rank,First Appearance,Name,Rmax [TFlop/s]\n";
        for (int rank = 1; rank < 500; ++rank) {
            file += QString("%1,%2,System,%3\n").arg(rank).arg(rank == 7 ? 63 : 55).arg(9000 - rank).toUtf8();
        }
        QVERIFY(!rankingIn(file)->edition);
        QCOMPARE(editionKeyOf(rankingIn(file + "500,60,System,10\n").value(), {}), "2024-06");
    }

    static void aBadListIsRefusedWithItsCause() {
        const QByteArray head = "Rank,Name,Rmax [TFlop/s],HPCG [TFlop/s]\n";
        VERIFY_FAILS_WITH(rankingIn(head), "no entries");
        VERIFY_FAILS_WITH(rankingIn(head + "1,Alder,fast\n"), "line 2: 'fast' under Rmax");
        VERIFY_FAILS_WITH(rankingIn(head + "1,Alder,10\n2,Birch\n"), "line 3: the entry has no Rmax");
        VERIFY_FAILS_WITH(rankingIn(head + "first,Alder,10\n"), "the rank 'first'");
        VERIFY_FAILS_WITH(rankingIn(head + "1,Alder,10\n1,Birch,9\n"), "two entries have the rank 1");
        VERIFY_FAILS_WITH(rankingIn(head + "1,Alder,\"1,742\"\n"), "may have a decimal mark");
        VERIFY_FAILS_WITH(rankingIn(head + "1,Alder,0.15,1.8\n"), "Rmax and HPCG");
        VERIFY_FAILS_WITH(rankingIn("Rank,Name,Rmax [TFlop/s],Rpeak\n1,Alder,150,200\n"), "Rmax and Rpeak");
        VERIFY_FAILS_WITH(rankingIn(madeUpListFile("top500-made-up.xml").left(700)), "damaged or cut short");
        VERIFY_FAILS_WITH(rankingIn(head + QByteArray("1,Alder,10\n").repeated(5001)), "more than 5,000 entries");
    }

    static void anEntryIsFoundByRankOrName() {
        const RankingList list = rankingIn(madeUpListFile()).value();
        QCOMPARE(findEntry(list, "3").value()->name, "Cedar");
        QCOMPARE(findEntry(list, "birch").value()->rank, 2);
        QCOMPARE(findEntry(list, "made-up rack").value()->rank, 6);
        VERIFY_FAILS_WITH(findEntry(list, "r"), "give a rank");
        VERIFY_FAILS_WITH(findEntry(list, "7"), "from 1 to 6");
    }
};

REGISTER_TEST(RankingListTest);

} // namespace scalewright

#include "RankingListTest.moc"
