#include "models/core/QuantityText.h"
#include "models/design/finance/ChangeCurrency.h"
#include "reports/content/money/BillContent.h"
#include "reports/content/money/CashContent.h"
#include "reports/slides/Slides.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"

namespace scalewright {
namespace {

Evaluation roundDesignIn(const std::string& currency, double perDollar) {
    Design design = testing::roundDesign(32);
    design.options[0].terms.rentPerGpuHour = Money(2);
    changeCurrency(design, currency, perDollar);
    AssessCache cache;
    return evaluateWithRisk({design}, cache).value();
}

std::string slideWordsOf(const Evaluation& evaluation) {
    std::string words;
    for (const Slide& slide : slidesOf(evaluation)) {
        words += slide.statement + '\n';
        for (const Tile& tile : slide.figures) {
            words += tile.text + ' ' + tile.note + '\n';
        }
        for (const std::string& note : slide.notes) {
            words += note + '\n';
        }
    }
    return words;
}

std::string billTextOf(const Evaluation& evaluation) {
    return alignedText(billTable(evaluation.assessment.options[0], evaluation.design));
}

} // namespace

class TwoCurrenciesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// The 32 nodes cost $100,000 each, and a dollar is taken to be half a euro.
    static void twoDesignsAreWordedInTurnEachInItsOwnCurrency() {
        const Evaluation dollars = roundDesignIn("USD", 1);
        const Evaluation euros = roundDesignIn("EUR", 0.5);
        for (int turn = 0; turn < 2; ++turn) {
            const std::string inDollars = slideWordsOf(dollars) + billTextOf(dollars);
            const std::string inEuros = slideWordsOf(euros) + billTextOf(euros);
            VERIFY_CONTAINS(inDollars, "$3,200,000");
            VERIFY_CONTAINS(inDollars, "$3.86M");
            VERIFY_CONTAINS(inEuros, "€1,600,000");
            VERIFY_CONTAINS(inEuros, "€1.93M");
            QVERIFY2(!testing::contains(inDollars, "€"), inDollars.c_str());
            QVERIFY2(!testing::contains(inEuros, "$"), inEuros.c_str());
        }
    }

    static void aChartKeepsItsCurrencyAfterItsDesignIsGone() {
        const auto chartsIn = [](const std::string& currency) {
            const auto [design, assessment] = roundDesignIn(currency, 1);
            const Formatter format(design);
            return std::pair(std::get<Plot>(ownOrRentPassages(assessment, assessment.options[0], format).front()),
                             capitalChart(assessment, design.limits, format));
        };
        const auto [euroPlot, euroBars] = chartsIn("EUR");
        const auto [poundPlot, poundBars] = chartsIn("GBP");
        QCOMPARE(euroPlot.y.label(2.5), "€2.50");
        QCOMPARE(poundPlot.y.label(2.5), "£2.50");
        QCOMPARE(roundedText(2e6, euroBars.unit), "€2M");
        QCOMPARE(roundedText(2e6, poundBars.unit), "£2M");
    }
};

REGISTER_TEST(TwoCurrenciesTest);

} // namespace scalewright

#include "TwoCurrenciesTest.moc"
