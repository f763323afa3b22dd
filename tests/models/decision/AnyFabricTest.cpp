#include "models/core/Ids.h"
#include "models/design/inputs/Validation.h"
#include "models/fabric/generate/Generators.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"

#include <rapidcheck.h>

namespace scalewright {
namespace {

Count anyFrom(Count least, Count most) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<Count>(least, most + 1));
}

template <class Item>
Item& anyOf(std::vector<Item>& items) {
    return items[anyFrom(0, std::ssize(items) - 1)];
}

void damage(Cluster& cluster) {
    Group& group = anyOf(cluster.groups);
    Bundle& bundle = anyOf(cluster.bundles);
    const Count first = anyFrom(0, 6);
    const std::array<std::function<void()>, 8> edits{
        [&] { group.failed.push_back({first, first + anyFrom(0, 4)}); },
        [&] { group.emptySlots = anyFrom(0, group.slotCount() - 1); },
        [&] { bundle.degraded.push_back({first, first + anyFrom(0, 40)}); },
        [&] { bundle.degradedTo = 0; },
        [&] { bundle.links = anyFrom(1, 3); },
        [&] { bundle.wiring = static_cast<Wiring>(anyFrom(0, 6)); },
        [&] { bundle.match.clear(); },
        [&] {
            cluster.bundles.push_back({.id = unusedId(cluster.bundles, "extra"),
                                       .from = group.id,
                                       .to = anyOf(cluster.groups).id,
                                       .speed = gigabitPerSecond});
        }};
    edits.at(anyFrom(0, edits.size() - 1))();
}

Design anyDesign() {
    Design design = testing::roundDesign(1);
    NodeType& node = design.catalog.nodes[0];
    node.gpus = anyFrom(1, 4);
    node.nics = 2 * anyFrom(1, 3);
    node.scaleUpNodes = anyFrom(1, 3);
    node.interconnect = static_cast<Interconnect>(anyFrom(0, 2));
    design.catalog.switches[0].ports = 8 * anyFrom(2, 4);
    design.catalog.switches[0].canReduce = true;
    const auto cluster = generate({static_cast<Topology>(anyFrom(0, std::ssize(generators()) - 1)), "node", "switch",
                                   "ideal", anyFrom(2, 40), real(anyFrom(1, 3))},
                                  design.catalog);
    RC_PRE(cluster && !cluster->bundles.empty());

    Option& option = design.options[0];
    option.cluster = *cluster;
    option.cluster.routing = static_cast<Routing>(anyFrom(0, 1));
    option.cluster.reducesInNetwork = anyFrom(0, 1) == 1;
    option.placement = {static_cast<NodeOrder>(anyFrom(0, 1)), {static_cast<ParallelAxis>(anyFrom(0, 2))}};
    for (Count edits = anyFrom(0, 4); edits > 0; --edits) {
        damage(option.cluster);
    }
    Workload& workload = design.workloads[0];
    option.plan.tensor = anyFrom(1, 3);
    option.plan.pipeline = anyFrom(1, 2);
    design.curves = {static_cast<Collective>(anyFrom(0, 6)), static_cast<Among>(anyFrom(0, 5)), 0, Overlay::Sizes};
    workload.phases[1].collective = design.curves.collective;
    workload.phases[1].among = design.curves.among;
    design.profile.algorithms = Algorithms::Fastest;
    design.profile.startUp = microsecond;
    return design;
}

bool isPositive(double value) {
    return std::isfinite(value) && value > 0;
}

void checkFabric(const FabricReport& report) {
    if (const auto& metrics = report.metrics) {
        RC_ASSERT(isPositive(metrics->bisection.value));
        RC_ASSERT(isPositive(metrics->oversubscription));
        RC_ASSERT(isPositive(metrics->meanHops));
        RC_ASSERT(metrics->meanHops <= real(metrics->diameter) + 1e-9);
        RC_ASSERT(isPositive(report.allToAll.value));
    }
    for (const double load : report.loads ? report.loads->bundles : std::vector<double>()) {
        RC_ASSERT(load >= 0);
        RC_ASSERT(load <= 1 + 1e-9);
    }
}

} // namespace

class AnyFabricTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aDamagedFabricGivesSoundFiguresOrAProblem() {
        QVERIFY(rc::check([] {
            const Design design = anyDesign();
            RC_PRE(validate(design).has_value());
            const OptionAssessment option = testing::assessed(design).options[0];
            RC_ASSERT(option.isTimed() || firstError(option.problems) != nullptr);
            for (const Rung& rung : option.isTimed() ? option.work.ladder()->rungs : std::vector<Rung>()) {
                RC_ASSERT(isPositive(rung.step.total().value));
            }
            if (!option.drawing) {
                return;
            }
            checkFabric(option.drawing->fabric);
            for (const SCurve& curve : option.drawing->curves) {
                RC_ASSERT(isPositive(curve.ceiling.value));
                RC_ASSERT(isPositive(curve.points.back().low.value));
            }
        }));
    }
};

REGISTER_TEST(AnyFabricTest);

} // namespace scalewright

#include "AnyFabricTest.moc"
