#include "models/cost/SettleFleets.h"
#include "models/decision/risk/Risk.h"
#include "models/design/inputs/Parameters.h"
#include "models/design/json/DesignJson.h"
#include "reports/wording/acceptance/TestPlanWording.h"
#include "reports/wording/findings/CaveatWording.h"
#include "tests/models/decision/DecisionTexts.h"
#include "tests/support/Measured.h"
#include "tests/support/Services.h"
#include "tests/support/Testing.h"

namespace scalewright {
namespace {

/// As `vllm bench serve` prints a run of 1,000 tokens in and 300 out. `clients` is zero for an open load.
QByteArray vllmReport(Count requests, Count clients, double requestsPerSecond, double firstTokenMs, double perTokenMs) {
    return QByteArray::fromStdString(
        fmt::format("============ Serving Benchmark Result ============\nSuccessful requests: {}\n{}Benchmark duration "
                    "(s): {}\nTotal input tokens: {}\nTotal generated tokens: {}\n"
                    "Request throughput (req/s): {}\nOutput token throughput (tok/s): {}\n---------------Time to First "
                    "Token----------------\nMean TTFT (ms): {}\nP99 TTFT (ms): {}\n"
                    "-----Time per Output Token (excl. 1st token)------\nMean TPOT (ms): {}\nP99 TPOT (ms): "
                    "{}\n==================================================\n",
                    requests, clients > 0 ? fmt::format("Maximum request concurrency: {}\n", clients) : "",
                    real(requests) / requestsPerSecond, 1000 * requests, 300 * requests, requestsPerSecond,
                    300 * requestsPerSecond, firstTokenMs, 3 * firstTokenMs, perTokenMs, 1.5 * perTokenMs));
}

const LimitCheck& checkOfKind(const OptionAssessment& option, LimitKind kind) {
    return *std::ranges::find(option.limits, kind, &LimitCheck::kind);
}

std::string firstFaultWith(const std::vector<std::pair<std::string, std::string>>& settings) {
    Design design = testing::chatDesign();
    for (const auto& [path, value] : settings) {
        if (const auto set = setParameter(design, "workloads.workload." + path, value); !set) {
            return set.error().message;
        }
    }
    const Assessment assessment = testing::assessed(design);
    const Problem* error = firstError(assessment.options[0].problems);
    return error ? error->message : "none";
}

} // namespace

class ServiceDecisionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theClusterGrowsToTheFleetAndPassesIfConfirmed() {
        const Design design = testing::chatDesign();
        const Assessment assessment = testing::assessed(design);
        const OptionAssessment& option = assessment.options[0];
        const FleetSize& size = option.work.service()->size();
        QCOMPARE(option.cost.bill.lines.front().quantity, divideRoundingUp(size.gpus(), 8));
        QVERIFY(size.nodes() > 1);

        const std::vector<TestPlanLine> tests = testPlanLines(option.review);
        QCOMPARE(std::ranges::find(tests, 3, &TestPlanLine::step)->what,
                 fmt::format("Each of {} nodes alone", size.nodes()));
        QCOMPARE(option.outcome(), Outcome::PassIfConfirmed);
        VERIFY_CONTAINS(verdictText(design, assessment),
                        "buy 16 GPUs. It meets the latency targets at peak load, even with a node down.");
        VERIFY_CONTAINS(verdictText(design, assessment), "To confirm it, load-test with 262,742 requests");
        VERIFY_CONTAINS(std::ranges::find(tests, 4, &TestPlanLine::step)->expected, "99% of the unquantised");
        VERIFY_CONTAINS(std::next(std::ranges::find(tests, 4, &TestPlanLine::step))->command,
                        "--request-rate 50 --num-prompts 262742");
    }

    static void oneReplicaFewerFailsAndTheVerdictSaysHowManyItTakes() {
        Design design = testing::chatDesign();
        const FleetSize size = testing::assessed(design).options[0].work.service()->size();
        design.options[0].serving.tensor = size.shape().tensor;
        design.options[0].serving.replicas = size.replicas.back() - 1;
        const Assessment assessment = testing::assessed(design);
        QCOMPARE(assessment.options[0].outcome(), Outcome::Fail);
        VERIFY_CONTAINS(verdictText(design, assessment),
                        fmt::format("with a node down. It would take {} replicas", size.replicas.back()));
        design.options[0].serving.replicas = 1;
        VERIFY_CONTAINS(testing::verdictTextOf(design), "left with no replica with a node down");
    }

    static void theVerdictSaysWhenMoreReplicasWillNotHelp() {
        Design design = testing::chatDesign();
        design.workloads[0].service.firstToken = 5 * millisecond;
        VERIFY_CONTAINS(testing::verdictTextOf(design),
                        "over the target for the time to first token. More replicas will not help");
    }

    static void aMillionTokensCostTheRentOverTheDaysTokens() {
        Design design = testing::chatDesign();
        design.options[0].terms = {.tenure = Tenure::OnDemand, .rentPerGpuHour = Money(3)};
        design.workloads[0].service.output = {200};
        design.workloads[0].dailyProfile = {0.5, 1};
        const OptionAssessment option = testing::assessed(design).options[0];
        const FleetOutlook& fleet = *option.work.service()->fleet;
        const double gpus =
            4 * real(footprintOf(fleet.size.pools, fleet.hourlyReplicas.front()).nodes + fleet.size.nodes());
        VERIFY_NEAR(costPerMillionOf(*option.work.service(), option.score->tco.run).value,
                    3 * gpus / (0.75 * 50 * 3600 * 200 / 1e6), 1e-9);
        VERIFY_NEAR(option.score->tco.run.value, 3 * gpus * 8760, 1e-9);
    }

    static void aPriceIsChangedWithoutSimulatingAgain() {
        Design design = testing::chatDesign();
        AssessCache cache;
        const Assessment before = assess(design, {}, cache).value();
        design.catalog.nodes[0].price = Money(1e6);
        QCOMPARE(assess(design, {}, cache)->options[0].work.service()->fleet, before.options[0].work.service()->fleet);
        design.catalog.accelerators[0].memoryRate = BytesPerSecond(2e12);
        QVERIFY(assess(design, {}, cache)->options[0].work.service()->fleet != before.options[0].work.service()->fleet);
    }

    static void theRiskHasTheRealFleetAtEachEndOfTheLoadsRange() {
        Design design = testing::chatDesign();
        design.options[0].terms = {.tenure = Tenure::OnDemand, .rentPerGpuHour = Money(3)};
        ServiceLoad& load = design.workloads[0].service.load;
        load.requestsPerSecond = 200;
        load.sources["requests_per_second"] = {.low = 5, .high = 4000};
        AssessCache cache;
        const Assessment assessment = assess(design, {}, cache).value();
        const Swing swing = assessRisk(design, assessment, cache)->options[0]->swings.front();
        QCOMPARE(swing.input.path, "workloads.workload.service.load.requests_per_second");
        load.sources.clear();
        for (const auto& [end, rate] : {std::pair{0, 5}, std::pair{1, 4000}}) {
            load.requestsPerSecond = rate;
            VERIFY_NEAR(swing.runCost.at(end).value, testing::assessed(design).options[0].score->tco.run.value, 1e-9);
        }
    }

    static void aKeptFleetMissesItsTargetsInTheDrawsWhereASimulationDoes() {
        Design design = testing::chatDesign();
        design.workloads[0].service.load.requestsPerSecond = 100;
        design.options[0].serving.pooling = Pooling::Aggregated;
        const ServiceResult open = *testing::assessed(design).options[0].work.service();
        design.options[0].serving = planOf(open.size(), open.plan);
        const OptionAssessment kept = testing::assessed(design).options[0];
        const double room = *kept.work.service()->fleet->loadWithNodesDown;
        QVERIFY(room > 1.1);
        for (const double factor : {0.93, 1.07}) {
            Design loaded = design;
            loaded.workloads[0].service.load.requestsPerSecond *= room * factor;
            QCOMPARE(testing::assessed(loaded).options[0].work.service()->fleet->degraded.passes(), factor < 1);
            OptionFigures drawn = kept.figures;
            drawn.needs[0].need.fleet->load = room * factor;
            drawn = settledFleets(drawn);
            QCOMPARE(std::ranges::all_of(drawn.needs[0].need.fleet->latencies, &LimitValue::passes), factor < 1);
        }
    }

    static void rackScaleNodesAreBoughtByTheRackAndRentedByTheNode() {
        Design design = testing::chatDesign();
        Option& option = design.options[0];
        option.cluster =
            generate({Topology::RackScale, "gb200-tray", "qm9700", "infiniband", 1}, builtInLibrary().catalog).value();
        adoptParts(design, builtInLibrary().catalog);
        const OptionAssessment bought = testing::assessed(design).options[0];
        QCOMPARE(bought.gpus.billed, 72);
        option.terms.tenure = Tenure::Committed;
        const OptionAssessment rented = testing::assessed(design).options[0];
        QCOMPARE(rented.gpus.billed, 4 * rented.work.service()->size().nodes());
        QVERIFY(rented.gpus.billed < 72);
    }

    static void aMeanThatARecordOverridesIsPointedOut() {
        Design design = testing::chatDesign();
        Service& service = design.workloads[0].service;
        service.load = {.arrivals = Arrivals::Recorded,
                        .requestsPerSecond = 2,
                        .recorded = {{Seconds(0), 400, 200}, {Seconds(1), 600, 400}}};
        const std::vector<Problem> problems = testing::assessed(design).options[0].problems;
        QCOMPARE(problems.size(), 1U);
        VERIFY_CONTAINS(problems[0].message, "a mean of 500 tokens, so the 1,000 given here are not used");
    }

    static void aRangeOnATargetMovesTheFleet() {
        Design design = testing::chatDesign();
        Service& service = design.workloads[0].service;
        service.load.requestsPerSecond = 2000;
        service.betweenTokens = 20 * millisecond;
        service.sources["between_tokens"] = {.low = 0.01, .high = 0.04};
        AssessCache cache;
        const Assessment assessment = assess(design, {}, cache).value();
        const std::vector<Swing> swings = assessRisk(design, assessment, cache)->options[0]->swings;
        const auto swing = std::ranges::find(swings, "workloads.workload.service.between_tokens",
                                             [](const Swing& each) { return each.input.path; });
        QVERIFY(swing != swings.end());
        const Money assessed = assessment.options[0].score->tco.run;
        QVERIFY(swing->runCost[0] > assessed && swing->runCost[1] < assessed);
    }

    static void atTheBreakEvenLoadTheApiCostsWhatTheFleetDoes() {
        Design design = testing::chatDesign();
        Service& service = design.workloads[0].service;
        service.apiInputPrice = Money(1);
        service.apiOutputPrice = Money(2);
        design.workloads[0].dailyProfile = {0.5, 1};
        const auto compared = [&] {
            const OptionAssessment option = testing::assessed(design).options[0];
            return std::pair(compareWithApi(*option.work.service(), option.score->tco.run).value(),
                             option.score->tco.run);
        };
        const auto [api, aYear] = compared();
        const double requests = 50 * api.breakEvenLoad * 0.75 * year.value;
        VERIFY_NEAR(requests * (1000 * 1 + 300 * 2) / 1e6, aYear.value, 1e-6);
        QVERIFY(api.isWithinReach);
        service.apiInputPrice = service.apiOutputPrice = Money(0.001);
        QVERIFY(!compared().first.isWithinReach);
    }

    static void aPrefillPoolOfOtherNodesIsTimedAndBilledAsThose() {
        Design design = testing::chatDesign();
        design.workloads[0].service.load.requestsPerSecond = 2000;
        design.options[0].serving.pooling = Pooling::Disaggregated;
        const FleetSize alike = testing::assessed(design).options[0].work.service()->size();
        design.options[0].serving.prefillNode = "dgx-b200";
        adoptParts(design, builtInLibrary().catalog);
        const OptionAssessment option = testing::assessed(design).options[0];
        const FleetSize& size = option.work.service()->size();
        const auto gpusOf = [](const FleetSize& fleet, std::size_t pool) {
            return fleet.replicas[pool] * fleet.pools[pool].shape.gpus();
        };
        QVERIFY(gpusOf(size, 0) < gpusOf(alike, 0));
        std::vector<std::pair<std::string, Count>> nodes;
        for (const BillLine& line : option.cost.bill.lines) {
            if (line.category == CostCategory::Nodes) {
                nodes.emplace_back(line.pricePath, line.quantity);
            }
        }
        QCOMPARE(nodes, (std::vector<std::pair<std::string, Count>>{
                            {"catalog.nodes.dgx-h100.price", divideRoundingUp(gpusOf(size, 1), 8)},
                            {"catalog.nodes.dgx-b200.price", divideRoundingUp(gpusOf(size, 0), 8)}}));
        QCOMPARE(option.gpus.billed, 8 * size.nodes());
        VERIFY_NEAR(option.score->tco.capital().value, option.cost.bill.capital().value, 1e-9);

        design.options[0].terms.tenure = Tenure::Existing;
        VERIFY_CONTAINS(firstError(testing::assessed(design).options[0].problems)->message,
                        "has the cluster to itself");
    }

    static void aLoadTestOfKeptPoolsProvesThem() {
        Design design = testing::chatDesign();
        design.options[0].serving.pooling = Pooling::Disaggregated;
        const ServiceResult open = *testing::assessed(design).options[0].work.service();
        const QByteArray report = vllmReport(
            262'742, 0, 50, 250, open.fleet->whole.latencies[Latency::BetweenTokens].mean.value / millisecond);
        testing::MeasuredProject unset(design);
        unset.add(report);
        VERIFY_CONTAINS(caveatText(unset.result().comparison), "set both pools' shapes and replicas");

        design.workloads[0].service.nodesDown = 0;
        design.options[0].serving = planOf(open.size(), open.plan);
        testing::MeasuredProject kept(design);
        kept.add(report);
        QCOMPARE(kept.assessed().work.service()->measuredRuns, 1);
        QCOMPARE(checkOfKind(kept.assessed(), LimitKind::FirstToken).outcome(), Outcome::Pass);
    }

    static void aFirstEstimateSimulatesNothingAndIsNeverKept() {
        const Design design = testing::chatDesign();
        AssessCache cache;
        FleetCache& fleets = cache.runs().fleets;
        fleets.startEstimating();
        const FleetOutlook first = *assess(design, {}, cache)->options[0].work.service()->fleet;
        QVERIFY(fleets.stopEstimating() && first.isEstimate);
        QCOMPARE(first.degraded.requests, 0);
        const FleetOutlook final = *assess(design, {}, cache)->options[0].work.service()->fleet;
        QVERIFY(!final.isEstimate && final.degraded.requests > 0);
        QCOMPARE(first.size.nodes(), final.size.nodes());
        fleets.startEstimating();
        QVERIFY(!assess(design, {}, cache)->options[0].work.service()->fleet->isEstimate && !fleets.stopEstimating());
    }

    static void aSlowBenchmarkCorrectsTheReplicaAndGrowsTheFleet() {
        Design design = testing::chatDesign();
        design.options[0].serving.tensor = 1;
        design.workloads[0].service.load.requestsPerSecond = 400;
        testing::MeasuredProject project(design);
        const OptionAssessment before = project.assessed();
        project.add(vllmReport(100, 1, 1000 / (40 + 299 * 7.0), 40, 7));
        project.add(vllmReport(1000, 64, 64'000 / (300 + 299 * 16.0), 300, 16));
        const OptionAssessment after = project.assessed();
        QCOMPARE(after.work.service()->measuredRuns, 2);
        VERIFY_NEAR(after.work.service()->size().alone.latencies[Latency::BetweenTokens].mean.value / millisecond, 7,
                    0.05);
        QVERIFY(after.work.service()->size().replicas > before.work.service()->size().replicas);
        QVERIFY(after.work.need->range.high < before.work.need->range.high);
        project.design().calibrate = Calibrate::Off;
        QCOMPARE(project.assessed().work.service()->size().replicas, before.work.service()->size().replicas);
    }

    static void aResultOfUnknownShapeOrImpossibleSpeedCorrectsNothing() {
        testing::MeasuredProject open(testing::chatDesign());
        open.add(vllmReport(100, 1, 0.5, 40, 7));
        VERIFY_CONTAINS(caveatText(open.result().comparison), "Enter the GPUs of the replica");
        QCOMPARE(open.assessed().work.service()->measuredRuns, 0);

        testing::MeasuredProject fast(testing::chatDesign());
        fast.design().options[0].serving.tensor = 1;
        fast.add(vllmReport(100, 1, 3.2, 10, 1));
        QCOMPARE(testing::kindsOf(fast.result()), "other_system");
        QCOMPARE(fast.assessed().work.service()->measuredRuns, 0);
    }

    static void onlyEnoughQueriesAtThePeakProveThePercentile() {
        for (const auto& [requests, rate, outcome] :
             {std::tuple{262'742, 10.0, Outcome::Pass}, std::tuple{262'741, 10.0, Outcome::PassIfConfirmed},
              std::tuple{262'742, 9.0, Outcome::PassIfConfirmed}}) {
            testing::MeasuredProject project(testing::chatDesign());
            project.design().options[0].serving.tensor = 1;
            // Five are left with a node down.
            project.design().options[0].serving.replicas = 13;
            project.add(vllmReport(requests, 0, rate, 60, 8));
            QCOMPARE(checkOfKind(project.assessed(), LimitKind::FirstToken).outcome(), outcome);
        }
    }

    static void badInputNamesItsCause() {
        VERIFY_CONTAINS(firstFaultWith({{"service.first_token", "0"}, {"service.between_tokens", "0"}}),
                        "no latency target");
        VERIFY_CONTAINS(firstFaultWith({{"service.prompt.longest", "10"}}), "is below the mean of 1,000");
        VERIFY_CONTAINS(firstFaultWith({{"service.load.arrivals", "bursty"}, {"service.load.burst_length", "2 min"}}),
                        "cannot come every");
        VERIFY_CONTAINS(firstFaultWith({{"service.load.arrivals", "recorded"}}), "at least two requests");
        VERIFY_CONTAINS(firstFaultWith({{"service.load.arrivals", "recorded"}, {"service.load.recorded", "2, 1"}}),
                        "not in the order");
        VERIFY_CONTAINS(firstFaultWith({{"service.load.arrivals", "recorded"}, {"service.load.recorded", "1:5:5, 2"}}),
                        "Only some");
        VERIFY_CONTAINS(firstFaultWith({{"service.kind", "batched"}, {"service.whole_request", "1 s"}}),
                        "no batch times");
        VERIFY_CONTAINS(firstFaultWith({{"service.kind", "batched"}, {"service.batch_times", "8:12"}}),
                        "write it like 8:12ms");
        VERIFY_CONTAINS(firstFaultWith({{"daily_profile", "10%, 20%, 30%, 40%, 50%"}}), "do not divide 24 hours");
        VERIFY_CONTAINS(firstFaultWith({{"daily_profile", "100%, 1e-320%"}}), "under 0.01% of the peak");
        VERIFY_CONTAINS(firstFaultWith({{"service.load.requests_per_second", "1e9"}}), "Lower the load");
    }

    static void aServiceIsWrittenAndReadBack() {
        Design design = testing::chatDesign();
        design.workloads[0].dailyProfile = {0.125, 1};
        Service& service = design.workloads[0].service;
        service.batchTimes = {{1, 250 * microsecond}, {2048, Seconds(1500)}};
        service.load.arrivals = Arrivals::Recorded;
        service.load.recorded = {{Seconds(0), 10, 2}, {Seconds(1e-7), 5, 5}, {Seconds(1'700'000'000.25), 2000, 1}};
        const auto read = readDesign(writeDesign(design), builtInLibrary());
        VERIFY_OK(read);
        QVERIFY(read->workloads == design.workloads && read->options == design.options);
    }
};

REGISTER_TEST(ServiceDecisionTest);

} // namespace scalewright

#include "ServiceDecisionTest.moc"
