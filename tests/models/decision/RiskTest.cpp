#include "models/decision/risk/Risk.h"

#include "models/decision/risk/Sampling.h"
#include "models/design/inputs/Parameters.h"
#include "models/project/Evaluator.h"
#include "models/project/files/ProjectFiles.h"
#include "reports/content/decision/RiskContent.h"
#include "reports/json/AssessmentJson.h"
#include "reports/wording/review/ClaimWording.h"
#include "reports/wording/review/ReviewWording.h"
#include "reports/wording/review/RiskWording.h"
#include "tests/support/Designs.h"
#include "tests/support/Evaluated.h"
#include "tests/support/Explored.h"
#include "tests/support/Testing.h"

namespace scalewright {
namespace {

OptionRisk firstRiskOf(const Design& design) {
    return testing::withRisk({design}).assessment.risk->options.front().value();
}

} // namespace

class RiskTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void anyNumberOfThreadsDrawsTheSameSimulations() {
        AssessCache cache;
        const Evaluation evaluation = evaluate(openProject(":/sample_projects/train-70b.json")->project, cache).value();
        Scenario scenario(evaluation.design, evaluation.assessment, cache.fabrics());
        const std::vector<MovableInput> inputs = scenario.rangedInputs();
        QVERIFY(!inputs.empty());
        const std::vector<SampledOutcome> alone = sampleOutcomes(scenario, inputs, 200, {.threads = 1});
        const std::vector<SampledOutcome> shared = sampleOutcomes(scenario, inputs, 200, {.threads = 7});
        for (std::size_t option = 0; option < alone.size(); ++option) {
            QCOMPARE(shared[option].spend.p90, alone[option].spend.p90);
            QCOMPARE(shared[option].finish.p50, alone[option].finish.p50);
            QCOMPARE(shared[option].wins, alone[option].wins);
            QCOMPARE(shared[option].chances, alone[option].chances);
        }
    }

    static void crossingAFlipPointFlipsTheVerdict() {
        for (const char* sample : {":/sample_projects/train-70b.json", ":/sample_projects/nightly-var.json"}) {
            const Project project = openProject(sample)->project;
            const Assessment assessment = testing::withRisk(project).assessment;
            AssessCache cache;
            QVERIFY(assessment.risk->flips.size() > 1);
            for (const FlipPoint& flip : assessment.risk->flips) {
                const auto choiceAt = [&](double past) {
                    Project moved = project;
                    Design& design = moved.design;
                    setUnchecked(*findParameter(design, flip.input.path),
                                 flip.value * (1 + (flip.isAbove() ? past : -past)));
                    return evaluate(moved, cache)->assessment.verdict.choice;
                };
                const std::string said = flipText(flip, assessment, Formatter(project.design));
                QVERIFY2(flip.input.isModelError() || choiceAt(1e-3) == flip.choice, said.c_str());
                QVERIFY2(flip.input.isModelError() || choiceAt(-1e-3) == assessment.verdict.choice, said.c_str());
                QVERIFY(flip.choice != assessment.verdict.choice);
            }
        }
    }

    static void owningWinsAboveTheUtilisationAtWhichItsHourCostsTheRent() {
        Design design = testing::roundDesign(32);
        design.economics.utilisation = 0.2;
        design.options.push_back({.id = "b",
                                  .name = "B",
                                  .workload = "job",
                                  .cluster = testing::roundCluster(32),
                                  .terms = {.tenure = Tenure::OnDemand, .rentPerGpuHour = Money(4)}});
        const Assessment assessment = testing::withRisk({design}).assessment;
        const auto flip = std::ranges::find(assessment.risk->flips, "economics.utilisation",
                                            [](const FlipPoint& each) { return each.input.path; });
        QVERIFY(flip != assessment.risk->flips.end());
        VERIFY_NEAR(flip->value, assessment.options[0].cost.capital.value / (256 * 8760 * 4), 1e-5);
        VERIFY_CONTAINS(flipText(*flip, assessment, Formatter(design)),
                        "Owning (“A”) wins if the work would take “A” above 43% utilisation");
    }

    /// A symmetric triangle on [0, 1] has its 90th percentile at 1 − √0.05, and an eighth of its mass above 0.75.
    static void aRangeIsSampledAsATriangle() {
        Design design = testing::roundDesign(32);
        design.limits.deadline = 750 * day;
        design.economics.purchaseLeadTime = 500 * day;
        design.economics.sources["purchase_lead_time"] = {.low = 0.0, .high = (1000 * day).value};
        const OptionRisk risk = firstRiskOf(design);
        VERIFY_NEAR(risk.sampled.finish.p50 / day.value, 500.0, 0.02);
        VERIFY_NEAR(risk.sampled.finish.p90 / day.value, 1000 * (1 - std::sqrt(0.05)), 0.015);
        VERIFY_NEAR(risk.sampled.chances.at(static_cast<std::size_t>(LimitKind::Deadline)), 0.875, 0.015);
    }

    static void theModelsOwnErrorSpansItsRange() {
        Design design = testing::roundDesign(32);
        design.profile.computeLow = 0.8;
        design.profile.computeHigh = 1.5;
        const Evaluation evaluation = testing::withRisk({design});
        const Rung& target = evaluation.assessment.options[0].work.ladder()->target;
        const Percentiles& run = evaluation.assessment.risk->options[0]->sampled.run;
        VERIFY_NEAR(run.p10, target.shortestRun().value, 0.02);
        VERIFY_NEAR(run.p90, target.longestRun().value, 0.02);
    }

    static void aRangeOnTheJobOrAPriceReachesTheFigures() {
        Design design = testing::roundDesign(32);
        design.workloads[0].sources["steps"] = {.low = 500.0, .high = 1500.0};
        design.catalog.nodes[0].sources["price"] = {.low = 100e3, .high = 110e3};
        const OptionRisk risk = firstRiskOf(design);
        QCOMPARE(risk.swings.at(0).input.path, "catalog.nodes.node.price");
        VERIFY_NEAR((risk.swings[0].presentValue[1] - risk.swings[0].presentValue[0]).value, 32 * 10e3, 1e-9);
        QCOMPARE(risk.swings.at(1).input.path, "workloads.job.steps");
        VERIFY_NEAR(risk.swings[1].finish[1] / risk.swings[1].finish[0], 3.0, 0.01);
        VERIFY_NEAR(risk.sampled.run.p90 / risk.sampled.run.p50, 1.5 - std::sqrt(0.05), 0.02);
        // A triangle that falls from 0 to 1 has its median at 1 − √0.5.
        VERIFY_NEAR(risk.sampled.capital.p50 - testing::assessed(design).options[0].cost.capital.value,
                    32 * 10e3 * (1 - std::sqrt(0.5)), 0.04);
    }

    /// The GPUs have 25.6 TB, and nine tenths of this triangle lie above that.
    static void anInputThatBreaksAnOptionFailsItAndMovesNoFigure() {
        Design design = testing::roundDesign(32);
        design.workloads[0].memory = Bytes(25e12);
        design.workloads[0].sources["memory"] = {.low = 24e12, .high = 50e12};
        design.rules.decision.examplePriceError = 0;
        const OptionRisk risk = firstRiskOf(design);
        QVERIFY(risk.sampled.passes > 0 && risk.sampled.passes < 0.5);
        QVERIFY(std::ranges::all_of(risk.swings, [](const Swing& swing) { return swing.input.isModelError(); }));
    }

    static void aChanceInATableKeepsItsNumber() {
        const Evaluation evaluation = testing::withRisk({testing::roundDesign(32)});
        const Cell wins = riskTable(evaluation.design, evaluation.assessment).rows.at(0).cells.at(1);
        QCOMPARE(wins.text, "over 99%");
        QCOMPARE(wins.number.value().value, 1.0);
    }

    static void aRangeOnOneInputLeavesTheSamplesOfAnother() {
        Design design = testing::roundDesign(32);
        design.economics.purchaseLeadTime = 50 * day;
        design.economics.sources["purchase_lead_time"] = {.low = 0.0, .high = (100 * day).value};
        const double finish = firstRiskOf(design).sampled.finish.p50;
        design.economics.sources["pue"] = {.high = 2.0};
        QCOMPARE(firstRiskOf(design).sampled.finish.p50, finish);
    }

    static void aRunThatJustOutlastsItsTermFlipsIfItIsFaster() {
        Design design = testing::roundDesign(32);
        design.workloads[0].steps = 1'000'000;
        design.options[0].terms = {.tenure = Tenure::OnDemand, .rentPerGpuHour = Money(3)};
        const Seconds run = testing::assessed(design).options[0].score->finish;
        design.options.push_back(design.options[0]);
        design.options[1].id = std::string("b");
        design.options[1].terms = {.tenure = Tenure::Committed, .rentPerGpuHour = Money(2), .commitment = run * 0.9};
        const Assessment assessment = testing::withRisk({design}).assessment;
        VERIFY_CONTAINS(assessment.options[1].problems.at(0).message, "outlasts the term");
        const auto faster = std::ranges::find_if(
            assessment.risk->flips, [](const FlipPoint& flip) { return flip.input.isModelError() && !flip.isAbove(); });
        QVERIFY(faster != assessment.risk->flips.end() && faster->choice == "b");
        VERIFY_NEAR(faster->value, 0.9, 1e-5);
    }

    static void theSameDesignGivesTheSameSimulations() {
        const Project project = openProject(":/sample_projects/nightly-var.json")->project;
        QCOMPARE(assessmentJson(project.design, testing::withRisk(project).assessment),
                 assessmentJson(project.design, testing::withRisk(project).assessment));
    }

    static void halfAndDoubleAreThoseOfTheSameDesignDrawnSo() {
        Design design = testing::roundDesign(32);
        design.workloads[0].phases[1].size = Bytes(500e9);
        design.catalog.accelerators[0].scaleUpRate = BytesPerSecond(4e12);
        const OptionRisk risk = firstRiskOf(design);
        const Seconds run = testing::assessed(design).options[0].score->finish;
        Design other = design;
        other.options[0].whatIf.bandwidth = 2;
        const auto network =
            std::ranges::find(risk.doublings, ClusterResource::NetworkBandwidth, &DoubledResource::resource);
        QVERIFY(network != risk.doublings.end());
        VERIFY_NEAR(network->saving, 1 - testing::assessed(other).options[0].score->finish / run, 1e-6);
        design.options[0].cluster = testing::roundCluster(16);
        const OptionAssessment half = testing::assessed(design).options[0];
        VERIFY_NEAR(risk.half->run.value, half.score->finish.value, 0.01);
        VERIFY_NEAR(risk.half->score.tco.capital().value, half.cost.capital.value, 0.02);
    }

    static void aDoubledNetworkSavesWhatFasterNicsDoWithTheirBestPlan() {
        Design design = openProject(":/sample_projects/moe-nvl72-vs-hgx.json")->project.design;
        design.options = {design.options.at(1)};
        const OptionRisk risk = firstRiskOf(design);
        const Rung before = testing::assessed(design).options[0].work.ladder()->target;
        // Its PCIe links carry only 504 of these 800 Gb/s.
        design = testing::withInput(design, "options.hgx.cluster.nic_speed", 800e9).value();
        const Rung after = testing::assessed(design).options[0].work.ladder()->target;
        QVERIFY(after.plan != before.plan);
        const auto network =
            std::ranges::find(risk.doublings, ClusterResource::NetworkBandwidth, &DoubledResource::resource);
        QVERIFY(network != risk.doublings.end());
        // Other switches fail at another rate.
        VERIFY_NEAR(network->saving, 1 - after.run.wallTime / before.run.wallTime, 0.02);
    }

    static void aDoubledNetworkIsWorthNothingToANodeAtItsInjectionLimit() {
        Design design = testing::roundDesign(32);
        design.workloads[0].phases[1].size = Bytes(500e9);
        design.catalog.accelerators[0].scaleUpRate = BytesPerSecond(4e12);
        const auto helps = [&] {
            return std::ranges::any_of(firstRiskOf(design).doublings, [](const DoubledResource& each) {
                return each.resource == ClusterResource::NetworkBandwidth && each.saving > 1e-9;
            });
        };
        QVERIFY(helps());
        design.catalog.nodes[0].injectionLimit = BytesPerSecond(20e9);
        QVERIFY(!helps());
    }

    static void theReviewPutsTheWorstFirst() {
        Design design = testing::roundDesign(32);
        design.limits.deadline = year;
        design.limits.power = kilowatt;
        design.economics.utilisation = 1;
        design.options[0].terms.rentPerGpuHour = Money(0.86); // half of what an owned hour costs
        const Evaluation evaluation = testing::withRisk({design});
        const std::vector<ReviewPoint> points =
            reviewOption(design, evaluation.assessment, evaluation.assessment.options[0]);
        const auto titleOfPoint = [&](const ReviewPoint& point) {
            return reviewText(point, design, evaluation.assessment.options[0]).title;
        };
        QCOMPARE(std::get<MissedLimit>(points.at(0).finding).check.kind, LimitKind::Power);
        VERIFY_NEAR(std::get<LowUtilisation>(points.at(1).finding).onDemand.value, 0.86, 1e-12);
        QCOMPARE(titleOfPoint(points.at(0)), "It exceeds the power limit");
        QCOMPARE(titleOfPoint(points.at(1)), "It is too idle to beat renting");
        VERIFY_NEAR(points[1].damage->value, evaluation.assessment.options[0].cost.capital.value - 256 * 8760 * 0.86,
                    1e-6);
        QCOMPARE(titleOfPoint(points.back()), "No lead time is counted");
    }

    static void aClaimIsWorkedOutFromItsAnswers() {
        VERIFY_CONTAINS(claimSummary(reviewClaim({}, 0.5)), "8 questions are open");
        VendorClaim claim{"c",
                          "",
                          48,
                          ClaimRung::Application,
                          "",
                          ClaimScaling::Strong,
                          ClaimBaseline::Smaller,
                          8,
                          512,
                          ClaimAnswer::Yes,
                          ClaimAnswer::Yes,
                          1,
                          ClaimRun::Median,
                          5};
        VERIFY_NEAR(reviewClaim(claim, 0.5).efficiency.value(), 0.75, 1e-12);
        VERIFY_CONTAINS(claimSummary(reviewClaim(claim, 0.5)), "It stands every question");
        claim.shareOfJob = 0.6;
        VERIFY_NEAR(reviewClaim(claim, 0.8).wholeJobSpeedup.value(), 1 / (0.4 + 0.6 / 48), 1e-12);
        VERIFY_CONTAINS(claimSummary(reviewClaim(claim, 0.8)), "2 answers weaken it");
    }
};

REGISTER_TEST(RiskTest);

} // namespace scalewright

#include "RiskTest.moc"
