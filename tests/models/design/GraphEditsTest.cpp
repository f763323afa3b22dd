#include "models/design/cluster/GraphEdits.h"

#include "models/design/cluster/Connect.h"
#include "models/design/cluster/Layout.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"

namespace scalewright {

class GraphEditsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void connectingBuildsANonBlockingFabricFromEitherEnd() {
        Cluster cluster{.groups = {{"n", "", GroupKind::Node, "node", {{"i", 64}}},
                                   {"leaf", "", GroupKind::Switch, "switch", {{"i", 16}}},
                                   {"spine", "", GroupKind::Switch, "switch", {{"i", 8}}},
                                   {"disk", "", GroupKind::Storage, "storage"}}};
        const Catalog catalog = testing::roundCatalog();
        VERIFY_OK(scalewright::connect(cluster, catalog, "leaf", "n"));
        VERIFY_OK(scalewright::connect(cluster, catalog, "spine", "leaf"));
        VERIFY_OK(scalewright::connect(cluster, catalog, "spine", "disk"));
        const auto summary = [&](std::size_t index) {
            const Bundle& bundle = cluster.bundles.at(index);
            return std::tuple(bundle.from, bundle.links, bundle.wiring, bundle.network);
        };
        QVERIFY(summary(0) == std::tuple("n", 8, Wiring::Rails, Network::Compute));
        QVERIFY(summary(1) == std::tuple("leaf", 32, Wiring::Spread, Network::Compute));
        QVERIFY(summary(2) == std::tuple("disk", 2, Wiring::Spread, Network::Storage));
    }

    static void phasesCannotFormALoopOrRepeatAnEdge() {
        Workload workload = testing::roundDesign(1).workloads[0];
        VERIFY_FAILS_WITH(scalewright::connect(workload, "sum", "compute"), "loop");
        VERIFY_FAILS_WITH(scalewright::connect(workload, "compute", "sum"), "already waits");
        QCOMPARE(workload.edges.size(), 1U);
    }

    static void pastingKeepsOnlyTheLinksWithinTheCopy() {
        Cluster cluster = testing::roundCluster(64);
        Cluster copy = cluster;
        keepSelected(copy.groups, copy.bundles, {{"nodes", "leaves"}, {}});
        const Selection pasted = pasteInto(cluster.groups, cluster.bundles, copy.groups, copy.bundles, {10, 20});
        QVERIFY(pasted.boxes == std::set<std::string>({"nodes-2", "leaves-2"}));
        QCOMPARE(cluster.bundles.size(), 3U);
        QCOMPARE(cluster.bundles.back().from + ">" + cluster.bundles.back().to, "nodes-2>leaves-2");
        removeSelected(cluster.groups, cluster.bundles, pasted);
        QVERIFY(cluster == testing::roundCluster(64));
    }

    static void layoutFollowsTiersAndOrder() {
        const Cluster cluster = testing::roundCluster(512);
        QVERIFY(std::ranges::is_sorted(cluster.groups, std::greater(),
                                       [](const Group& group) { return group.position.y; }));
        QVERIFY(cluster.groups.back().position.y < cluster.groups.front().position.y);

        Workload workload = testing::roundDesign(1).workloads[0];
        workload.phases.push_back(testing::computePhase("beside", Seconds(1)));
        layOut(workload);
        QVERIFY(workload.phases[0].position.x < workload.phases[1].position.x);
        QCOMPARE(workload.phases[2].position.x, workload.phases[0].position.x);
        QVERIFY(workload.phases[2].position.y > workload.phases[0].position.y);
    }
};

REGISTER_TEST(GraphEditsTest);

} // namespace scalewright

#include "GraphEditsTest.moc"
