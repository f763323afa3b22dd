#include "models/decision/search/DesignSearch.h"

#include "models/design/inputs/Parameters.h"
#include "tests/support/Designs.h"
#include "tests/support/SearchDesigns.h"
#include "tests/support/Services.h"
#include "tests/support/Testing.h"

namespace scalewright {
namespace {

using TimeAndCost = std::pair<double, double>;

Design smallSpace() {
    Design design = testing::presetTraining("Llama 3.1 8B", testing::h100Cluster(64), 256, 4096);
    design.economics.purchaseLeadTime = 30 * day;
    design.limits.budget = Money(12e6);
    design.space = {{"dgx-b200"}, 64, 384, true, {"rail-optimized"}, {1, 4}, {Tenure::Own, Tenure::OnDemand}};
    return design;
}

/// Renting starts sooner than owning, and costs more.
Design fleetSpace() {
    Design design = testing::chatDesign();
    design.economics.purchaseLeadTime = 30 * day;
    design.space = {{"dgx-b200"}, 0, 0, true, {"rail-optimized"}, {1}, {Tenure::Own, Tenure::OnDemand}};
    return design;
}

Result<SearchProgress> searched(const Design& design, const SearchSettings& settings = {}) {
    return searchDesigns(design, design.options.front(), Study(), builtInLibrary().catalog, settings);
}

/// Every cluster, on every terms, is drawn as an option and goes through the whole assessment.
std::vector<TimeAndCost> frontierByBruteForce(const Design& design) {
    const Catalog offered = offeredParts(design, builtInLibrary().catalog);
    std::vector<TimeAndCost> passing;
    for (const auto choices = clustersToTry(design, design.options.front(), offered).value();
         const ClusterChoice& choice : choices) {
        Design alone = design;
        alone.options.clear();
        for (const Tenure tenure : design.space.tenures) {
            if (addClusterOption(alone, design.options.front(), choice, {tenure}, offered)) {
                alone.options.back().replanning = Replanning::EverySize;
            }
        }
        for (const OptionAssessment& option :
             alone.options.empty() ? std::vector<OptionAssessment>() : testing::assessed(alone).options) {
            if (option.passes()) {
                // Fleets are ranked by how soon they could start.
                const Seconds time = option.work.service() ? option.score->tco.leadTime : option.score->finish;
                passing.emplace_back(time.value, option.score->tco.presentValue.value);
            }
        }
    }
    std::ranges::sort(passing);
    std::vector<TimeAndCost> frontier;
    std::ranges::copy_if(passing, std::back_inserter(frontier), [&](const TimeAndCost& point) {
        return frontier.empty() || point.second < frontier.back().second;
    });
    return frontier;
}

} // namespace

class DesignSearchTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aServiceIsSearchedAsByBruteForce() {
        const Design design = fleetSpace();
        const std::vector<TimeAndCost> expected = frontierByBruteForce(design);
        const SearchProgress progress = searched(design).value();
        QCOMPARE(expected.size(), 2U);
        QCOMPARE(progress.timed, 4);
        QCOMPARE(progress.frontier.size(), expected.size());
        for (std::size_t index = 0; index < expected.size(); ++index) {
            const FoundDesign& found = progress.frontier[index];
            QCOMPARE(found.score.finish.value, expected[index].first);
            VERIFY_NEAR(found.score.tco.presentValue.value, expected[index].second, 1e-9);
        }
    }

    static void aFoundFleetIsSizedAfreshWhateverTheOptionSets() {
        Design design = fleetSpace();
        design.options.front().serving.replicas = 1;
        const FoundDesign found = searched(design).value().frontier.at(0);
        VERIFY_CONTAINS(found.name, "Rented ");
        QVERIFY(found.fleet->replicas.back() > 1);
        VERIFY_OK(addFoundOption(design, Option(design.options.front()), found, builtInLibrary().catalog));
        const OptionAssessment option = testing::assessed(design).options.back();
        QVERIFY(option.passes());
        QCOMPARE(option.work.service()->size().replicas, found.fleet->replicas);
    }

    static void aFleetOutsideTheGivenSizesIsLeftOut() {
        Design design = fleetSpace();
        // A node is down, so no fleet has only one.
        design.space.mostGpus = 8;
        QVERIFY(searched(design)->frontier.empty());
        design.space.mostGpus = 0;
        design.space.leastGpus = 4096;
        QVERIFY(searched(design)->frontier.empty());
    }

    static void aModelTooLargeForOneNodeGetsMoreRoom() {
        Design design = fleetSpace();
        design.space.nodeTypes.clear();
        design.space.triesFewerNics = false;
        Service& service = design.workloads.front().service;
        // About 420 billion parameters, at two bytes each, against the 640 GB of a node.
        service.model.layers *= 60;
        service.firstToken = Seconds(60);
        service.betweenTokens = Seconds(1);
        service.load.requestsPerSecond = 1;
        design.options.front().serving.weights = NumberFormat::Bf16;
        const FoundDesign found = searched(design).value().frontier.at(0);
        QVERIFY(found.score.tco.gpus >= 16);
        QCOMPARE(found.fleet->shape().gpus(), 16);
    }

    static void givenBatchTimesAreSearchedOnlyOnTheirOwnNodes() {
        Design design = fleetSpace();
        design.workloads.front().service = testing::plainService(10, 0);
        const SearchProgress progress = searched(design).value();
        QVERIFY(!progress.frontier.empty());
        for (const FoundDesign& found : progress.frontier) {
            QCOMPARE(found.choice.spec.nodeType, design.options.front().cluster.groups.front().part);
        }
    }

    static void aRunOfFixedTimeIsSearchedForTheBaselinesSteps() {
        Design design = testing::roundDesign(4);
        design.workloads[0].runLength = RunLength::WallTime;
        design.space = {{}, 16, 16, false, {"rail-optimized"}, {1}, {Tenure::Own}};
        const SearchProgress progress = searchDesigns(design, design.options[0], Study(), design.catalog).value();
        VERIFY_NEAR(progress.frontier.at(0).score.finish / day, 2.0, 0.01);
    }

    static void thePrunedFrontierIsThatOfBruteForce() {
        const Design design = smallSpace();
        const std::vector<TimeAndCost> expected = frontierByBruteForce(design);
        QVERIFY(expected.size() > 2);
        for (const unsigned threads : {1U, 3U}) {
            SearchSettings settings;
            settings.workers.threads = threads;
            const SearchProgress progress = searched(design, settings).value();
            QVERIFY(progress.timed < progress.clusters);
            QCOMPARE(progress.frontier.size(), expected.size());
            for (std::size_t index = 0; index < expected.size(); ++index) {
                VERIFY_NEAR(progress.frontier[index].score.finish.value, expected[index].first, 1e-9);
                VERIFY_NEAR(progress.frontier[index].score.tco.presentValue.value, expected[index].second, 1e-9);
            }
        }
    }

    static void aFoundDesignKeepsItsFiguresAsAnOption() {
        const Design design = smallSpace();
        for (const SearchProgress progress = searched(design).value(); const FoundDesign& found : progress.frontier) {
            Design added = design;
            VERIFY_OK(addFoundOption(added, design.options.front(), found, builtInLibrary().catalog));
            const OptionAssessment option = testing::assessed(added).options.back();
            QVERIFY2(option.passes(), found.name.c_str());
            VERIFY_NEAR(option.score->tco.presentValue.value, found.score.tco.presentValue.value, 1e-9);
        }
    }

    static void itReportsAsItGoesAndStopsWhenAsked() {
        std::stop_source stop;
        Count done = 0;
        SearchSettings settings;
        settings.workers.stop = stop.get_token();
        settings.workers.threads = 1;
        settings.onProgress = [&](const SearchProgress& progress) {
            done = progress.done;
            stop.request_stop();
        };
        QVERIFY(!searched(smallSpace(), settings));
        QCOMPARE(done, 1);
    }

    static void settingsThatNameNothingAreRefused() {
        Design design = smallSpace();
        design.space.shapes = {"moebius"};
        VERIFY_FAILS_WITH(searched(design), "'moebius', which is no shape");
    }

    static void theShapesOnOfferAreThoseThatCanBeGenerated() {
        Design design = smallSpace();
        QVERIFY(std::ranges::equal(findParameter(design, "search.shapes")->parameter->choices, generators(), {},
                                   &Choice::key, &Generator::name));
        VERIFY_FAILS_WITH(setParameter(design, "search.shapes", "torus, moebius"), "'moebius' is not one of");
    }
};

REGISTER_TEST(DesignSearchTest);

} // namespace scalewright

#include "DesignSearchTest.moc"
