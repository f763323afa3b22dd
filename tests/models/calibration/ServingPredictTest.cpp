#include "models/calibration/serving/ServingFit.h"
#include "tests/support/Services.h"
#include "tests/support/Testing.h"

namespace scalewright {
namespace {

const std::string servingHeadings = "engine,accelerator,tp,layers,hidden,heads,kv_heads,ffn_hidden,vocab,precision,"
                                    "input_tokens,output_tokens,concurrency,itl_ms\n";

/// A row for Llama 3.1 8B. `rest` holds the cells from the precision on.
std::string servingRow(const std::string& start, const std::string& rest = "fp8,1000,300,32,") {
    return fmt::format("{},32,4096,32,8,14336,128256,{}\n", start, rest);
}

Result<ServingPredictor> servingPredictorFor(const std::string& table) {
    return TextTable::read(sourceOf(table), {servingKeyColumn}).and_then([](const TextTable& read) {
        return ServingPredictor::make(read, builtInLibrary());
    });
}

} // namespace

class ServingPredictTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void thePublishedRunsArePredicted() {
        const ServingPredictor predictor = servingPredictorFor(resourceText("measured/serving.csv")).value();
        const std::vector<ServingPrediction> predictions = predictor.predict(predictor.design());
        QVERIFY(scoreOf(predictor.cases(), predictions, throughputFigure).median < 0.07);
        QVERIFY(scoreOf(predictor.cases(), predictions, throughputFigure).covered > 0.8);
        QVERIFY(scoreOf(predictor.cases(), predictions, betweenTokensFigure).median < 0.07);
        QVERIFY(scoreOf(predictor.cases(), predictions, firstTokenFigure).median < 0.25);
        // NIM's rows come first.
        QVERIFY(scoreOf(predictor.cases().first(16), predictions, firstTokenFigure).median < 0.15);
    }

    static void theManualStatesTheScoreOfRunsThatTheFitNeverSaw() {
        const ServingPredictor blind = servingPredictorFor(resourceText("measured/serving_blind.csv")).value();
        const ServingPredictor fitted = servingPredictorFor(resourceText("measured/serving.csv")).value();
        for (const ServingCase& run : blind.cases()) {
            QCOMPARE(std::ranges::count(fitted.cases(), run.source, &ServingCase::source), 0);
        }
        const std::vector<ServingPrediction> made = blind.predict(blind.design());
        std::string row = fmt::format("| Blind | {} |", made.size());
        for (const ServingFigure& figure : {betweenTokensFigure, throughputFigure, firstTokenFigure}) {
            const Score score = scoreOf(blind.cases(), made, figure);
            row +=
                fmt::format(" {:.0f}% ({:.0f}%), {:.0f}% |", 100 * score.median, 100 * score.p90, 100 * score.covered);
        }
        VERIFY_CONTAINS(testing::readFile(testing::sourcePath("docs/accuracy.md")).toStdString(), row);
    }

    static void simulatedTailsAgreeWithPublishedPoissonSweeps() {
        const ServingPredictor sweeps = servingPredictorFor(resourceText("measured/serving_poisson.csv")).value();
        const std::vector<ServingPrediction> made = sweeps.predict(sweeps.design());
        QVERIFY(std::ranges::none_of(made, &ServingPrediction::isOverloaded));
        QVERIFY(scoreOf(sweeps.cases(), made, betweenTokensFigure).median < 0.12);
        QVERIFY(scoreOf(sweeps.cases(), made, firstTokenFigure).median < 0.2);
        QVERIFY(scoreOfTails(sweeps.cases(), made).median < 0.35);
    }

    static void theStoredConstantsAreThoseOfTheFit() {
        const ServingPredictor predictor = servingPredictorFor(resourceText("measured/serving.csv")).value();
        const std::vector<Prior> priors =
            readPriors(sourceOf(resourceText("measured/serving_priors.csv")), predictor.design()).value();
        const std::vector<FittedConstant> stored = constantsIn(predictor.design(), priors);
        const std::vector<FittedConstant> fitted =
            constantsIn(fitConstants(predictor.design(), fitProblemOf(predictor, priors)).value(), priors);
        for (std::size_t index = 0; index < stored.size(); ++index) {
            QVERIFY2(testing::isNear(stored[index].value, fitted[index].value, 0.02), stored[index].path.c_str());
        }
    }

    static void anUnknownEngineOrGpuHasAWiderRange() {
        const ServingPredictor predictor =
            servingPredictorFor(servingHeadings + servingRow("vLLM 0.11,h100-sxm-80gb,1") +
                                servingRow("homegrown,h100-sxm-80gb,1") + servingRow("vllm,l40s,1"))
                .value();
        const std::vector<ServingPrediction> made = predictor.predict(predictor.design());
        const auto width = [&](std::size_t index) { return made[index].perToken.high / made[index].perToken.low; };
        QCOMPARE(made[0].engine, "vllm");
        QCOMPARE(made[1].engine, "generic");
        QVERIFY(width(1) > width(0) && width(2) > width(0));
    }

    static void aRowIsTheReplicaOfTheSameServiceInADesign() {
        const ServingPredictor predictor =
            servingPredictorFor(servingHeadings + servingRow("vllm,h100-sxm-80gb,2", "fp8,1000,300,1,")).value();
        Design design = testing::chatDesign();
        design.workloads[0].service.prompt = {1000};
        design.workloads[0].service.output = {300};
        design.options[0].serving.tensor = 2;
        design.options[0].serving.pooling = Pooling::Aggregated;
        const FleetLatency alone = testing::assessed(design).options[0].work.service()->size().alone;
        const ServingPrediction row = predictor.predict(predictor.design())[0];
        // The front end's delay is random, and 750 requests give its mean to 4%. It is a quarter of the whole.
        VERIFY_NEAR(row.firstToken.value.value, alone.latencies[Latency::FirstToken].mean.value.value, 0.02);
        VERIFY_NEAR(row.betweenTokens.value.value, alone.latencies[Latency::BetweenTokens].mean.value.value, 0.005);
    }

    static void aMeasuredRowCorrectsItsOwnEngineAlone() {
        const std::string rest =
            servingRow("vllm,h100-sxm-80gb,1", "fp8,1000,300,2,") + servingRow("sglang,h100-sxm-80gb,1");
        const ServingPredictor predictor =
            servingPredictorFor(servingHeadings + servingRow("vllm,h100-sxm-80gb,1", "fp8,1000,300,1,6") + rest)
                .value();
        const std::vector<ServingPrediction> before = predictor.predict(predictor.design());
        const std::vector<ServingPrediction> after = predictor.predictCalibrated();
        VERIFY_NEAR(after[0].betweenTokens.value / millisecond, 6, 0.02);
        QVERIFY(after[1].betweenTokens.value > 1.15 * before[1].betweenTokens.value);
        QCOMPARE(after[2].betweenTokens.value, before[2].betweenTokens.value);
    }

    static void anOpenLoadHasATailOrIsOverloaded() {
        const std::string headings = "request_rate,replicas," + servingHeadings;
        const auto rowAt = [](const char* load) {
            return servingRow(fmt::format("{},vllm,h100-sxm-80gb,1", load), "fp8,1000,300,,");
        };
        const ServingPredictor predictor =
            servingPredictorFor(headings + rowAt("10,1") + rowAt("100,1") + rowAt("100,10")).value();
        const std::vector<ServingPrediction> made = predictor.predict(predictor.design());
        QVERIFY(!made[0].isOverloaded && made[0].firstTokenTail->value > made[0].firstToken.value);
        VERIFY_NEAR(1 / made[0].perToken.value.value, 10 * 300, 0.02);
        QVERIFY(made[1].isOverloaded && !made[1].firstTokenTail);
        VERIFY_NEAR(made[2].betweenTokens.value.value, made[0].betweenTokens.value.value, 0.05);
        // The fit stands on the mean values, so they must be the simulation's.
        const ServingMeans means = predictor.means(predictor.design())[0];
        VERIFY_NEAR(means.betweenTokens->value, made[0].betweenTokens.value.value, 0.05);
        VERIFY_NEAR(means.firstToken->value, made[0].firstToken.value.value, 0.15);

        VERIFY_FAILS_WITH(servingPredictorFor(headings + servingRow("10,1,vllm,l40s,1")),
                          "either a concurrency or a request_rate");
        VERIFY_FAILS_WITH(servingPredictorFor("date," + servingHeadings + servingRow("3/4/26,vllm,l40s,1")),
                          "date: '3/4/26'");
        VERIFY_FAILS_WITH(servingPredictorFor("prefill_tp," + servingHeadings + servingRow("1,vllm,l40s,1")),
                          "prefill_workers is empty");
    }

    static void aDateThatASpreadsheetRewroteGivesTheSameEngine() {
        const auto timeOn = [](const std::string& date) {
            const ServingPredictor predictor =
                servingPredictorFor("date," + servingHeadings + servingRow(date + ",vllm,l40s,1")).value();
            return predictor.predict(predictor.design())[0].betweenTokens.value;
        };
        QVERIFY(timeOn("2025-01-28") > timeOn("2026-01-28"));
        for (const char* written : {"1/28/2025", "28.01.2025", "28 Jan 2025"}) {
            QCOMPARE(timeOn(written), timeOn("2025-01-28"));
        }
    }

    static void aBadRowNamesItsLineAndCause() {
        VERIFY_FAILS_WITH(servingPredictorFor(servingHeadings + servingRow("vllm,h100-sxm-80gb,16")),
                          "line 2: tp: 16 GPUs do not fit one scale-up domain of 8");
        VERIFY_FAILS_WITH(servingPredictorFor(servingHeadings + servingRow("vllm,h900,1")),
                          "line 2: accelerator: 'h900'");
        VERIFY_FAILS_WITH(servingPredictorFor(servingHeadings + servingRow("vllm,l40s,1", "fp3,1,1,1,")), "precision");
        VERIFY_FAILS_WITH(servingPredictorFor(servingHeadings + servingRow("vllm,l40s,1", "fp8,1000,0,1,")),
                          "output_tokens");
    }
};

REGISTER_TEST(ServingPredictTest);

} // namespace scalewright

#include "ServingPredictTest.moc"
