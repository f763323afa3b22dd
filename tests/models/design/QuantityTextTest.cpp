#include "models/core/QuantityText.h"

#include "tests/support/Testing.h"

#include <random>

namespace scalewright {
namespace {

constexpr Currency usDollars("USD");

} // namespace

class QuantityTextTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void readsWhatPeopleType() {
        const std::vector<std::tuple<std::string, Unit, double>> cases{{"400 Gb/s", Unit::LinkSpeed, 400e9},
                                                                       {"400G", Unit::LinkSpeed, 400e9},
                                                                       {"400Gbps", Unit::LinkSpeed, 400e9},
                                                                       {"50 GB/s", Unit::LinkSpeed, 400e9},
                                                                       {"400 Gb/s", Unit::DataRate, 50e9},
                                                                       {"15T", Unit::None, 15e12},
                                                                       {"1,024", Unit::None, 1024},
                                                                       {"1.1k", Unit::None, 1100},
                                                                       {" 4 h ", Unit::Time, 14400},
                                                                       {"0.8 us", Unit::Time, 8e-7},
                                                                       {"5\u00a0µs", Unit::Time, 5e-6},
                                                                       {"2 gb", Unit::Data, 2e9},
                                                                       {"1 GiB", Unit::Data, 1073741824},
                                                                       {"$1.2M", Unit::Currency, 1.2e6},
                                                                       {"$ 310,000.50", Unit::Currency, 310000.5},
                                                                       {"35%", Unit::Share, 0.35},
                                                                       {"0.35", Unit::Share, 0.35},
                                                                       {"3e15", Unit::Work, 3e15}};
        for (const auto& [typed, unit, expected] : cases) {
            QVERIFY2(parseQuantity(typed, {unit, usDollars}) == expected, typed.c_str());
        }
    }

    static void refusesWhatIsUnclear() {
        VERIFY_FAILS_WITH(parseQuantity("1,5", Unit::None), "write decimals with a point");
        VERIFY_FAILS_WITH(parseQuantity("0,125", Unit::None), "write decimals with a point");
        VERIFY_FAILS_WITH(parseQuantity("400 gb/s", Unit::LinkSpeed), "write it like 400 Gb/s");
        VERIFY_FAILS_WITH(parseQuantity("2 Gb", Unit::Data), "cannot read");
        VERIFY_FAILS_WITH(parseQuantity("4 GB", Unit::Time), "cannot read '4 GB'");
        for (const char* typed : {"", "nan", "inf", "1e999", "1e308T", "fast"}) {
            QVERIFY2(!parseQuantity(typed, Unit::None), typed);
        }
    }

    static void exactTextReadsBackToTheSameValue() {
        std::mt19937 random(1);
        std::uniform_real_distribution<double> exponent(-12, 24);
        for (int unit = 0; unit <= static_cast<int>(Unit::Currency); ++unit) {
            for (int sample = 0; sample < 500; ++sample) {
                const double value = std::pow(10, exponent(random));
                const std::string written = exactText(value, {static_cast<Unit>(unit), usDollars});
                QVERIFY2(parseQuantity(written, {static_cast<Unit>(unit), usDollars}) == value, written.c_str());
            }
        }
    }

    static void exactTextPicksARoundUnit() {
        QCOMPARE(exactText(6335 * 3600, Unit::Time), "6,335 h");
        QCOMPARE(exactText(8e-7, Unit::Time), "800 ns");
        QCOMPARE(exactText(16 * 1048576, Unit::Data), "16 MiB");
        QCOMPARE(exactText(1788140, Unit::None), "1,788,140");
        QCOMPARE(exactText(40e6, {Unit::Currency, usDollars}), "$40M");
    }

    static void roundsToThreeDigits() {
        QCOMPARE(text(Money(50429440), usDollars), "$50.4M");
        QCOMPARE(text(Money(999999), usDollars), "$1M");
        QCOMPARE(text(Money(1.3), usDollars), "$1.30");
        QCOMPARE(text(Money(14.238), usDollars), "$14.24");
        QCOMPARE(text(Money(5), usDollars), "$5");
        QCOMPARE(exactText(2.5, {Unit::Currency, usDollars}), "$2.50");
        QCOMPARE(text(year), "1 year");
        QCOMPARE(text(Seconds(0.29488)), "295 ms");
        QCOMPARE(text(270 * day), "270 days");
        QCOMPARE(parseQuantity("6 months", Unit::Time).value(), 4380.0 * 3600);
        QCOMPARE(text(Watts(1305600)), "1.31 MW");
        QCOMPARE(binarySizeText(mebibyte), "1 MiB");
        QCOMPARE(binaryCountText(4096), "4k");
    }

    static void moneyIsInTheCurrencyThatIsGiven() {
        const TextUnit euros(Unit::Currency, Currency("EUR"));
        QCOMPARE(exactText(310e3, euros), "€310,000");
        QCOMPARE(wholeMoneyText(Money(-1250), Currency("CHF")), "-CHF 1,250");
        QCOMPARE(parseQuantity("2.5M EUR", euros).value(), 2.5e6);
        VERIFY_FAILS_WITH(parseQuantity("$5", euros), "write it like €310k or €2.50, in EUR");
    }
};

REGISTER_TEST(QuantityTextTest);

} // namespace scalewright

#include "QuantityTextTest.moc"
