#include "models/decision/whatif/BoundaryMap.h"

#include "models/decision/whatif/MovableInputs.h"
#include "tests/support/Explored.h"
#include "tests/support/Plans.h"
#include "tests/support/Testing.h"

#include <rapidcheck.h>

#include <set>

namespace scalewright {
namespace {

const MapAxisChoice ranksAxis{"options.a.ranks", "8", "2048"};
const MapAxisChoice bandwidthAxis{"options.a.what_if.bandwidth", "0.0625", "4"};
const MapAxisChoice domainAxis{"catalog.nodes.dgx-h100.scale_up_nodes", "1", "4"};
const MapAxisChoice layersAxis{"workloads.train.phases.model.model.layers", "8", "512"};

/// Option "b" is "a", rented.
Design ownedOrRented() {
    Design design = testing::smallTraining();
    testing::addCopy(design, "b").terms.tenure = Tenure::OnDemand;
    return design;
}

Result<MapRequest> requestOf(const Design& design, const MapChoice& choice, std::size_t steps,
                             MapSpacing spacing = MapSpacing::Even) {
    return mapRequestOf(design, design.options[0], choice, steps, spacing);
}

BoundaryMap mapOf(const Design& design, const MapChoice& choice, std::size_t steps,
                  MapSpacing spacing = MapSpacing::Even) {
    return drawMap(design, std::make_shared<const Study>(), requestOf(design, choice, steps, spacing).value(),
                   builtInLibrary().catalog)
        .value();
}

/// As `--set` does it: a rule first, and then the rest.
Result<Design> designAt(const Design& design, const MapRequest& request, std::size_t column, std::size_t row) {
    std::array settings{std::pair{&request.x, column}, std::pair{&request.y, row}};
    std::ranges::stable_partition(settings, [](const auto& each) { return each.first->parameter->isComputed; });
    Result<Design> changed = design;
    for (const auto& [axis, index] : settings) {
        changed = changed ? testing::withInput(*changed, axis->path, axis->values[index]) : changed;
    }
    return changed;
}

} // namespace

class BoundaryMapTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void everyCellIsTheDesignEvaluatedThere() {
        const std::vector<MapAxisChoice> axes{ranksAxis,
                                              bandwidthAxis,
                                              domainAxis,
                                              layersAxis,
                                              {"options.a.cluster.nic_speed", "50 Gb/s", "3200 Gb/s"},
                                              {"options.a.cluster.nodes", "2", "32"},
                                              {"options.a.plan.tensor", "1", "16"},
                                              {"economics.electricity_price", "0.01", "10"},
                                              {"limits.efficiency_target", "10%", "90%"}};
        const Design design = ownedOrRented();
        QVERIFY(rc::check([&] {
            const auto first = *rc::gen::inRange<std::size_t>(0, axes.size());
            const auto second =
                *rc::gen::distinctFrom(rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, axes.size())), first);
            const auto colour = *rc::gen::element<std::string>("bottleneck", "winner", "efficiency", "step_time",
                                                               "present_value", "knee_ranks");
            const BoundaryMap map = mapOf(design, {axes[first], axes[second], colour}, 3);
            const auto column = *rc::gen::element<std::size_t>(0, 1, 2);
            const auto row = *rc::gen::element<std::size_t>(0, 1, 2);
            const MapCell& cell = map.at(column, row);

            const Result<Design> there = designAt(design, map.request, column, row);
            const Assessment assessment = there ? testing::assessed(*there) : Assessment{.options = {{}}};
            const OptionAssessment& option = assessment.options[0];
            RC_ASSERT(cell.runs() == option.isSound());
            RC_ASSERT(cell.winner == (colour == "winner" ? assessment.verdict.choice : ""));
            if (cell.runs()) {
                const Rung& target = option.work.ladder()->target;
                RC_ASSERT(cell.scaling->step.value == target.step.total().value);
                RC_ASSERT(cell.scaling->efficiency == target.efficiency);
                RC_ASSERT(cell.scaling->efficiencyTarget == there->limits.efficiencyTarget);
                RC_ASSERT(cell.scaling->bottleneck == target.bottleneck);
                const Metric* metric = map.request.metric();
                RC_ASSERT(cell.figure.value_or(-1) == (metric ? metric->read(option)->value : -1));
            }
        }));
    }

    static void everyWinnerIsTheVerdictThere_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("low");
        QTest::addColumn<QString>("high");
        QTest::newRow("its network") << "options.a.what_if.bandwidth" << "0.0625" << "4";
        QTest::newRow("a rival's") << "options.b.terms.rent" << "0.01" << "100";
        QTest::newRow("its terms") << "options.a.terms.rent" << "0.01" << "100";
    }

    static void everyWinnerIsTheVerdictThere() {
        QFETCH(const QString, path);
        QFETCH(const QString, low);
        QFETCH(const QString, high);
        Design design = ownedOrRented();
        design.options[0].terms.tenure = Tenure::OnDemand;
        for (Option& option : design.options) {
            option.terms.rentPerGpuHour = Money(2);
        }
        const MapAxisChoice across{path.toStdString(), low.toStdString(), high.toStdString()};
        const BoundaryMap map = mapOf(design, {across, {"options.a.what_if.latency", "0.1", "10"}, "winner"}, 4);
        std::set<std::string> winners;
        for (std::size_t index = 0; index < map.cells.size(); ++index) {
            const Design there = designAt(design, map.request, index % 4, index / 4).value();
            QCOMPARE(map.cells[index].winner, testing::assessed(there).verdict.choice);
            winners.insert(map.cells[index].winner);
        }
        QCOMPARE(winners, (std::set<std::string>{"a", "b"}));
    }

    static void eachPassKeepsWhatTheLastFoundAndFillsTheRest() {
        const Design design = testing::smallTraining();
        const MapChoice choice{{"options.a.what_if.latency", "0.1", "10"}, bandwidthAxis, "step_time"};
        MapSampler sampler(design, std::make_shared<const Study>(), requestOf(design, choice, 13).value(),
                           builtInLibrary().catalog);
        std::vector<std::size_t> distinct;
        while (sampler.sharpen()) {
            std::set<double> steps;
            for (std::size_t index = 0; index < sampler.map().cells.size(); ++index) {
                steps.insert(sampler.map().at(index % 13, index / 13).figure.value());
            }
            distinct.push_back(steps.size());
        }
        QCOMPARE(distinct, (std::vector<std::size_t>{16, 49, 169}));
    }

    static void evenValuesHaveBothEndsAndTidyOnesRun() {
        Design design = testing::smallTraining();
        const MapChoice choice{{"options.a.ranks", "16", "256"}, bandwidthAxis, "bottleneck"};
        QCOMPARE(requestOf(design, choice, 5)->x.values, (std::vector<double>{16, 32, 64, 128, 256}));
        design.workloads[0].phases[0].batchTolerance = 0;
        QVERIFY(!std::ranges::all_of(mapOf(design, choice, 12).cells, &MapCell::runs));
        const BoundaryMap tidy = mapOf(design, choice, 12, MapSpacing::Tidy);
        QVERIFY(std::ranges::all_of(tidy.cells, &MapCell::runs));
        QCOMPARE(tidy.request.x.values, (std::vector<double>{16, 32, 64, 128, 256}));
        QCOMPARE(std::ranges::count(tidy.request.y.values, 1.0), 1);
    }

    static void aKeptCellIsAnOptionWithItsFiguresAndChangesNoOther() {
        for (const MapChoice& choice : {MapChoice{ranksAxis, bandwidthAxis, "bottleneck"},
                                        {layersAxis, domainAxis, "bottleneck"},
                                        {{"options.a.cluster.nic_speed", "100 Gb/s", "400 Gb/s"},
                                         {"catalog.accelerators.h100-sxm-80gb.scale_up_rate", "100 GB/s", "400 GB/s"},
                                         "bottleneck"}}) {
            const Design design = testing::smallTraining();
            const BoundaryMap map = mapOf(design, choice, 3);
            Design kept = design;
            VERIFY_OK(keepCell(kept, map.request, 1, 1).and_then([&] {
                return settleEdit(design, kept, builtInLibrary().catalog);
            }));
            const Assessment assessment = testing::assessed(kept);
            QCOMPARE(assessment.options.at(1).work.ladder()->target.step.total(), map.at(1, 1).scaling->step);
            QCOMPARE(assessment.options.at(0).work.ladder()->target.step.total(),
                     testing::firstLadderOf(design).target.step.total());
        }
        Design design = testing::smallTraining();
        const MapRequest ofLimit =
            requestOf(design, {ranksAxis, {"limits.efficiency_target", "10%", "90%"}, "bottleneck"}, 3).value();
        VERIFY_FAILS_WITH(keepCell(design, ofLimit, 1, 1), "cannot have its own Efficiency target");
    }

    static void growingTheBaselineOptionDoesNotGrowTheWork() {
        Design design = ownedOrRented();
        design.economics.utilisation = 0.5;
        const BoundaryMap map =
            mapOf(design, {{"options.a.cluster.nodes", "8", "32"}, bandwidthAxis, "present_value"}, 2);
        const Design before = design;
        VERIFY_OK(keepCell(design, map.request, 1, 1).and_then([&] {
            return settleEdit(before, design, builtInLibrary().catalog);
        }));
        QCOMPARE(map.at(1, 1).figure.value(), testing::assessed(design).options.back().score->tco.presentValue.value);
    }

    static void aBadAxisIsRefusedWithItsCause() {
        const Design design = testing::smallTraining();
        const auto withX = [&](const MapAxisChoice& x) {
            return requestOf(design, {x, bandwidthAxis, "bottleneck"}, 4);
        };
        VERIFY_FAILS_WITH(withX({"options.a.name"}), "is not a number");
        VERIFY_FAILS_WITH(withX({"options.a.rank"}), "has no input 'rank'");
        VERIFY_FAILS_WITH(withX({"workloads.train.steps"}), "would change no option's figures");
        VERIFY_FAILS_WITH(withX({"options.a.ranks", "512", "64"}), "must rise from above zero");
        VERIFY_FAILS_WITH(withX({"options.a.ranks", "few", "64"}), "Ranks: ");
        VERIFY_FAILS_WITH(withX({"options.b.ranks"}), "not an input of the option that is mapped");
        VERIFY_FAILS_WITH(withX(bandwidthAxis), "two different inputs");
        VERIFY_FAILS_WITH(requestOf(design, {ranksAxis, bandwidthAxis, "red"}, 4), "no colour 'red'");
    }

    static void theChoiceFollowsTheOptionInViewAndOutlivesItsInputs() {
        const Design design = ownedOrRented();
        const MapChoice chosen =
            mapChoiceFor(design, design.options[1], {bandwidthAxis, {"workloads.gone.steps", "1", "2"}});
        QCOMPARE(chosen.x.path, "options.b.what_if.bandwidth");
        QCOMPARE(chosen.x.low, bandwidthAxis.low);
        QVERIFY(chosen.y == MapAxisChoice{"options.b.ranks"});
    }

    static void everyMovableInputHasASliderWithinItsBounds() {
        const Design design = ownedOrRented();
        const std::vector<std::string> paths = movablePaths(design, design.options[1]);
        QCOMPARE(paths.front(), "options.b.ranks");
        for (const std::string& path : paths) {
            const ParameterView view = findMovable(design, path).value();
            const std::vector<double> values = sliderValuesOf(view, effectiveValueOf(design, view));
            QVERIFY2(values.size() > 1, path.c_str());
            for (const double value : {values.front(), values[values.size() / 2], values.back()}) {
                Design changed = design;
                VERIFY_OK(setValue(changed, path, value));
            }
        }
    }
};

REGISTER_TEST(BoundaryMapTest);

} // namespace scalewright

#include "BoundaryMapTest.moc"
