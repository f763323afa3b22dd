// Every vendor, part number and price here is made up.

#include "models/evidence/ReadEvidence.h"
#include "models/evidence/quote/ReadQuote.h"
#include "tests/support/Testing.h"
#include "tests/support/Workbooks.h"

#include <fmt/ranges.h>

namespace scalewright {
namespace {

/// As `inspect` does, so the file must be recognised as a quote.
Result<QuoteReading> inspectedQuote(const QByteArray& bytes, const std::vector<std::string>& entries = {}) {
    const std::string text = bytes.toStdString();
    return readEvidence(sourceOf(text)).and_then([&](const InspectedFile& file) -> Result<QuoteReading> {
        if (!file.reading.quote) {
            return fail("read as {}", file.reading.format);
        }
        const QuoteSheet& sheet = *file.reading.quote;
        return quoteMappingFrom(sheet.headings.cells, entries).and_then([&](const QuoteMapping& mapping) {
            return readQuote(sheet, mapping);
        });
    });
}

std::string warningsOfQuote(const QuoteReading& reading) {
    return fmt::format("{}", fmt::join(reading.warnings, "\n"));
}

} // namespace

class QuoteReadingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// Each has 4 servers at 250,000 less 10%, and 1,200 cables at 50: 960,000 in all.
    static void oneQuoteInManyForms_data() {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("currency");
        const auto add = [](const char* name, const QByteArray& file, const char* currency) {
            QTest::newRow(name) << file << currency;
        };
        add("German",
            "Angebot 2027-114;;;\n\nPos.;Artikel-Nr.;Bezeichnung;Menge;Einzelpreis netto (EUR);Rabatt;Gesamtpreis\n"
            "1;N;Server;4 Stk;250.000,-;10%;900.000,00\n2;K;Kabel;1.200;50,00;;60.000,00\n"
            ";;Nettobetrag;;;;960.000,00\n;;zzgl. 19% MwSt.;;;;182.400,00\n;;Gesamtbetrag;;;;1.142.400,00\n",
            "EUR");
        add("French in Windows-1252",
            "R\xE9"
            "f\xE9rence;D\xE9signation;Qt\xE9;Prix unitaire HT;Remise;Montant HT\r\n"
            "N;Serveur;4;250\xA0"
            "000,00 \x80;100 000,00 \x80;900 000,00 \x80\r\nK;C\xE2"
            "ble;1 200;50,00 \x80;;60 000,00 \x80\r\n"
            ";;;;Total HT;960 000,00 \x80\r\n;;;;TVA 20 %;192 000,00 \x80\r\n;;;;Total TTC;1 152 000,00 \x80\r\n",
            "EUR");
        add("sections",
            "Item,SKU,Description,Qty,List Price,Disc %,Ext. "
            "Price\nCompute\n1,N,Server,4,\"$250,000\",10,\"$900,000\"\n"
            ",,Subtotal compute,4,,,\"$900,000\"\n\nItem,SKU,Description,Qty,List Price,Disc %,Ext. Price\n"
            "2,K,Total Link cable,\"1,200\",$50,0,\"$60,000\"\n,,Subtotal cables,,,,\"$60,000\"\n",
            "USD");
        add("list and net",
            "Product\tQuantity\tList price\tDiscount\tNet price\tExt list\tNet total\tCurrency\n"
            "Server\t4\t250000\t10%\t225000\t1000000\t900000\tGBP\nCable\t1200\t50\t0%\t50\t60000\t60000\tGBP\n",
            "GBP");
        add("fractions",
            "Description,Qty,Price,Discount,Amount\nServer,4,CHF "
            "250'000.00,0.1,900000\nCable,1200,50,0,60000\n,,,,960000\n",
            "CHF");
        add("off each unit",
            "Description,Qty,Price,Discount,Amount\nServer,4,$250000,25000,900000\nCable,1200,50,-,60000\nAll prices "
            "in CAD\n",
            "CAD");
        add("a discount row",
            "Description,Qty,Unit cost (USD),Total\nServer,4,250000,1000000\nCable,1200,50,60000\nSubtotal,,,1060000\n"
            "Volume discount,,,(100000)\nTotal after discount,,,960000\n",
            "USD");
        add("a percentage row",
            "Description,Qty,Unit price €,Total\nServer,4,250000,1000000\nSubtotal,,,1000000\nDiscount 10%,,,\n"
            "Cable,1200,50,60000\nTotal,,,960000\n",
            "EUR");
        add("discounts summed up",
            "Description,Qty,Unit price €,Discount,Total\nServer,4,250000,10%,900000\nCable,1200,50,,60000\n"
            "Total list price,,,,1060000\nTotal discount,,,,100000\nNet total,,,,960000\n",
            "EUR");
        add("amount for quantity",
            "Name,Amount,Price (USD),Discount,Total\nServer,4,250000,10%,900000\nCable,,50,,60000\n", "USD");
        add("net price for the line",
            "Description,Qty,Unit price,Discount,Net price\nServer,4,$250000,10%,$900000\nCable,1200,$50,,$60000\n",
            "USD");
        add("labels beside amounts",
            "Description,Qty,Unit price,Amount\nServer,4,$250000,$1000000\n,,Cables (total "
            "1200),$60000\nDiscount,1,10%,-$100000\n,,VAT (20%),$192000\n,,Total,$1152000\n",
            "USD");
        add("totals only", "Currency: SEK\nDescription,Qty,Total price\nServer,4,900000\nCable,1200,60000\n", "SEK");
        add("columns of tax",
            "Description,Qty,Unit price (€),Discount,VAT %,Total incl. VAT,Total excl. VAT\n"
            "Server,4,250000,10%,20,1080000,900000\nCable,1200,50,,20,72000,60000\n",
            "EUR");
        add("xlsx",
            testing::workbookBytes(testing::WrittenRows{{"Quote 17"},
                                                        {},
                                                        {"Description", "Qty", "Unit price", "Discount"},
                                                        {"Server", 4, {250000, "\"€\"#,##0"}, {0.1, "0%"}},
                                                        {"Cable", 1200, 50}}),
            "EUR");
    }

    static void oneQuoteInManyForms() {
        QFETCH(QByteArray, file);
        QFETCH(QString, currency);
        const auto reading = inspectedQuote(file);
        VERIFY_OK(reading);
        QCOMPARE(reading->quote.total().value, 960000.0);
        QCOMPARE(std::ranges::count(reading->quote.lines, LineKind::Hardware, &QuoteLine::kind), 2);
        QCOMPARE(reading->currency, currency.toStdString());
        QVERIFY2(reading->warnings.empty(), warningsOfQuote(*reading).c_str());
    }

    static void theVendorAndTheExpiryAreRead() {
        const QByteArray lines = "Description;Qty;Unit price (EUR)\nServer;1;5\n";
        const Quote quote =
            inspectedQuote("Vendor:;Example Systems\nQuote no.: Q-17\nValid until;March 31, 2027\n" + lines)->quote;
        QCOMPARE(quote.vendor + "|" + quote.reference + "|" + quote.expires,
                 std::string("Example Systems|Q-17|2027-03-31"));
        QCOMPARE(inspectedQuote("Angebot 2027-114\n" + lines)->quote.reference, std::string("2027-114"));
        QCOMPARE(inspectedQuote(lines + "Gültig bis 03.04.2027\n")->quote.expires, std::string("2027-04-03"));
        QCOMPARE(inspectedQuote("Date: 2027-01-15\n" + lines + "This quote is valid for 30 days.\n")->quote.expires,
                 std::string("2027-02-14"));
        const auto unclear = inspectedQuote("Expires: 03/04/2027\n" + lines);
        QVERIFY(unclear->quote.expires.empty());
        VERIFY_CONTAINS(warningsOfQuote(*unclear), "may have the day or the month first");
    }

    static void whatIsLeftOutOrDoesNotAddUpIsSaid() {
        const auto reading =
            inspectedQuote("Description,Qty,Unit price ($),Total\nServer,2,1000,2500\nRails,2,included,\n"
                           "Switch,1,on request,\nOptional: spare,1,900,\nTotal,,,2500\n");
        QCOMPARE(reading->quote.lines.size(), 2U);
        QCOMPARE(reading->quote.total().value, 2000.0);
        const std::string warnings = warningsOfQuote(*reading);
        VERIFY_CONTAINS(warnings, "line 2: its quantity, price and discount give 2000.00, but its total is 2500.00");
        VERIFY_CONTAINS(warnings, "line 4: 'Switch' has no price");
        VERIFY_CONTAINS(warnings, "line 5: 'Optional: spare' is optional");
        VERIFY_CONTAINS(warnings, "the lines add up to 2000.00, but the quote's total is 2500.00");
    }

    static void aDiscountIsTakenOffOnce() {
        const QByteArray lines = "Description,Qty,Unit price ($),Discount,Total\nServer,2,1000,10%,2000\n";
        QCOMPARE(inspectedQuote(lines + "Total,,,,2000\n")->quote.total().value, 2000.0);
        QCOMPARE(inspectedQuote(lines + "Total,,,,1800\n")->quote.total().value, 1800.0);
        QCOMPARE(inspectedQuote(lines + "Discount,,,,200\nTotal,,,,1800\n")->quote.total().value, 1800.0);
    }

    static void whatIsAmbiguousIsRefusedUntilItIsMapped() {
        const QByteArray point = "Description,Qty,Unit price (EUR)\nServer,2,250.000\n";
        VERIFY_FAILS_WITH(inspectedQuote(point), "line 2: '250.000' may be 250 or 250000");
        QCOMPARE(inspectedQuote(point, {"decimal=comma"})->quote.total().value, 500000.0);
        const QByteArray half = "Description,Qty,Unit price (EUR),Discount\nServer,2,1000,0.5\n";
        VERIFY_FAILS_WITH(inspectedQuote(half), "may be a percentage or a fraction");
        QCOMPARE(inspectedQuote(half, {"discount_is=percent"})->quote.total().value, 1990.0);
        VERIFY_FAILS_WITH(inspectedQuote(half, {"total=Sum"}), "there is no column 'Sum'");
        VERIFY_FAILS_WITH(inspectedQuote("Description,Qty,Price\nA,1,$5\nB,1,€5\n"), "in EUR and USD");
        VERIFY_FAILS_WITH(inspectedQuote("Description,Qty,Price (k€)\nA,1,5\n"), "is in thousands or millions");
        VERIFY_FAILS_WITH(inspectedQuote("Description,Qty,Price\nA,1,5k\n"),
                          "line 2: '5k' under 'Price' is not a number");
        VERIFY_FAILS_WITH(inspectedQuote("Description,Qty,Price\nA,1,5,000\n"), "line 2 has 4 cells under 3 headings");
        VERIFY_FAILS_WITH(inspectedQuote("Description,Qty,Price\n" + QByteArray("A,1,5\n").repeated(1001)),
                          "more than 1,000 lines");
    }

    static void unknownHeadingsAreMappedByHand() {
        const auto sheet = readQuoteSheet(sourceOf("Offert\nVara;Antal;Pris\nServer;4;250000\n"));
        VERIFY_OK(sheet);
        VERIFY_FAILS_WITH(readQuote(*sheet, guessQuoteMapping(sheet->headings.cells)),
                          "no heading on line 2 names a price");
        const std::vector<std::string> entries{"description=1", "quantity=antal", "unit_price=Pris"};
        QCOMPARE(readQuote(*sheet, *quoteMappingFrom(sheet->headings.cells, entries))->quote.total().value, 1e6);
    }

    static void aTableOfResultsIsNoQuote() {
        VERIFY_FAILS_WITH(inspectedQuote("model,GPUs,total time (s),cost\na,8,96,5\na,16,50,6\n"), "read as table");
    }
};

REGISTER_TEST(QuoteReadingTest);

} // namespace scalewright

#include "QuoteReadingTest.moc"
