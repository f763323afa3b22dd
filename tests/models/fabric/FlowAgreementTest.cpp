#include "models/core/RandomStream.h"
#include "models/fabric/collectives/GroupPaths.h"
#include "models/workload/flows/HaloTransfers.h"
#include "models/workload/halo/HaloTime.h"
#include "tests/support/Flows.h"
#include "tests/support/Testing.h"

#include <algorithm>

using namespace scalewright;
using testing::FlowMachine;

namespace {

std::vector<FlowMachine> agreementTrees() {
    return {
        {8, 8, 32, {.nodes = 64}},
        {8, 8, 32, {.nodes = 128, .oversubscription = 3}},
        {4, 4, 32, {.topology = Topology::FatTree, .nodes = 64}},
        {2, 2, 16, {.topology = Topology::FatTree, .nodes = 256, .oversubscription = 3, .spineOversubscription = 3}},
        {4, 4, 16, {.topology = Topology::RailOnly, .nodes = 128, .oversubscription = 3}},
        {4, 4, 16, {.topology = Topology::MultiPlane, .nodes = 64}},
        {4, 4, 32, {.topology = Topology::RackScale, .nodes = 64, .oversubscription = 2}, 8}};
}

std::vector<FlowMachine> agreementDragonflies() {
    return {{1, 1, 16, {.topology = Topology::Dragonfly, .nodes = 256}},
            {4, 4, 32, {.topology = Topology::Dragonfly, .nodes = 256, .oversubscription = 2}}};
}

std::vector<FlowMachine> agreementTori() {
    return {{1, 6, 2, {.topology = Topology::Torus, .nodes = 256, .torusShape = {8, 8, 4}}},
            {4, 4, 2, {.topology = Topology::Torus, .nodes = 64, .torusShape = {8, 8}}}};
}

enum class Damage { None, SlowCable, Failure };

/// A tree loses a switch of its top tier, and the other shapes a cable.
void damage(Cluster& cluster, Damage kind) {
    Bundle& top = cluster.bundles.back();
    if (kind == Damage::Failure && !runsAlongDimension(top.wiring)) {
        cluster.groups.back().failed = {{0, 0}};
    } else if (kind != Damage::None) {
        top.degraded = {{1, 1}};
        top.degradedTo = kind == Damage::Failure ? 0 : 0.5;
    }
}

struct AgreementCase {
    RankGroup group;
    TrafficPattern pattern = TrafficPattern::Ring;
};

/// Rings of the whole cluster, of half of it, of a data axis and of far-apart ranks; a pipeline; and alltoalls of the
/// whole, of half and of four domains. Scattered, every ring is like the first.
std::vector<AgreementCase> usualCases(const FabricModel& fabric) {
    const Count gpus = fabric.gpus();
    const Count each = fabric.gpusPerNode;
    using enum TrafficPattern;
    std::vector<AgreementCase> cases{{{gpus, gpus, 1}, Ring},
                                     {{gpus, 4, gpus / 4}, Shift},
                                     {{gpus, gpus, 1}, AllToAll},
                                     {{gpus / 2, gpus / 2, 1}, AllToAll},
                                     {{gpus, 4 * each * fabric.scaleUpNodes, 1}, AllToAll}};
    if (fabric.placement.nodes == NodeOrder::Packed) {
        cases.insert(cases.end(), {{{gpus / 2, gpus / 2, 1}}, {{gpus, gpus / 4 / each, each}}, {{gpus, 4, gpus / 4}}});
    }
    return cases;
}

/// Enough for the mean to be good to about 3%. The busiest link varies less where many transfers share each, and where
/// the time is already a mean over hashes.
Count placementsFor(const AgreementCase& each, const FabricModel& fabric) {
    if (fabric.placement.nodes == NodeOrder::Packed) {
        return 1;
    }
    if (each.pattern == TrafficPattern::AllToAll && each.group.size > 8 * fabric.gpusPerNode * fabric.scaleUpNodes) {
        return fabric.isDirect || fabric.gpus() % each.group.jobRanks != 0 ? 4 : 1;
    }
    if (fabric.cuts.back().shape == CutShape::Switched) {
        return 6;
    }
    return fabric.routing == Routing::Static && !fabric.isDirect ? 16 : 48;
}

/// The mean over placements of the time that `route` gives. Empty if that fails, or finds nothing to send.
template <class Route>
std::optional<Seconds> meanSimulated(const FabricModel& fabric, const LinkGraph& graph, Count ranks, Count placements,
                                     Route route) {
    Seconds mean;
    for (Count seed = 0; seed < placements; ++seed) {
        FreeDomains free(graph, fabric, fabric.placement.nodes, static_cast<std::uint64_t>(seed));
        const Result<RoutedTransfers> routed =
            route(fabric.placement.nodes == NodeOrder::Packed ? free.take(ranks) : free.takeAmongOthers(ranks));
        if (!routed || routed->time.value == 0) {
            return std::nullopt;
        }
        mean += routed->time / real(placements);
    }
    return mean;
}

/// The formulas' time of a transfer over the simulation's.
std::optional<double> ratioOf(const AgreementCase& each, const FabricModel& fabric, const LinkGraph& graph) {
    const auto route = [&](const NodePlaces& places) { return routeGroups(graph, places, each.group, each.pattern); };
    const auto simulated = meanSimulated(fabric, graph, each.group.jobRanks, placementsFor(each, fabric), route);
    if (!simulated) {
        return std::nullopt;
    }
    const GroupPaths paths =
        pathsOf(fabric, each.group, each.pattern == TrafficPattern::Shift ? PathRates::OnlyShift : PathRates::All);
    return Bytes(1) / (each.pattern == TrafficPattern::AllToAll ? paths.allToAll : paths.ring).rate() / *simulated;
}

std::optional<double> ratioOf(const HaloGrid& grid, Count ranks, const FabricModel& fabric, const LinkGraph& graph) {
    const HaloLayout layout = layOutHalo(grid, fabric, ranks, ranks);
    const Transfers faces = transfersOf(layout, fabric);
    const auto route = [&](const NodePlaces& places) { return routeTransfers(graph, places, faces); };
    const auto simulated = meanSimulated(fabric, graph, ranks, divideRoundingUp(placementsFor({}, fabric), 2), route);
    if (!simulated) {
        return std::nullopt;
    }
    return std::ranges::max(timeHalo(layout, fabric, {}, noCorrection).cutBusy) / *simulated;
}

/// docs/accuracy.md gives the figures that this prints.
void verifyAgreement(std::span<const double> ratios, double shareWithinTenth) {
    const double within = real(std::ranges::count_if(ratios, [](double ratio) { return std::abs(ratio - 1) <= 0.1; })) /
                          real(std::ssize(ratios));
    const auto [least, most] = std::ranges::minmax(ratios);
    const std::string found =
        fmt::format("{} cases, {:.1f}% within 10%, from {:.2f} to {:.2f}", ratios.size(), 100 * within, least, most);
    qInfo("%s", found.c_str());
    QVERIFY2(within >= shareWithinTenth && least > 0.5 && most < 2, found.c_str());
}

/// Each routing with its flows a connection. A torus has only the first two.
constexpr std::array<std::pair<Routing, Count>, 4> everyRouting{
    {{Routing::Adaptive, 1}, {Routing::Static, 1}, {Routing::Static, 16}, {Routing::Sprayed, 1}}};

void verifyEveryCase(std::vector<FlowMachine> machines, std::size_t routings = everyRouting.size()) {
    std::vector<double> ratios;
    const auto addRatios = [&](const FlowMachine& machine) {
        const LinkGraph graph = machine.graph();
        for (const NodeOrder order : {NodeOrder::Packed, NodeOrder::Scattered}) {
            const FabricModel fabric = adjusted(machine.fabric(), {}, {.nodes = order});
            for (const AgreementCase& each : usualCases(fabric)) {
                ratios.push_back(ratioOf(each, fabric, graph).value_or(0));
            }
            ratios.push_back(ratioOf({2048, 2048, 2048}, fabric.gpus(), fabric, graph).value_or(0));
        }
    };
    for (FlowMachine& sound : machines) {
        for (const auto& rule : std::span(everyRouting).first(routings)) {
            std::tie(sound.cluster.routing, sound.cluster.flowsPerConnection) = rule;
            for (const Damage kind : {Damage::None, Damage::SlowCable, Damage::Failure}) {
                FlowMachine machine = sound;
                damage(machine.cluster, kind);
                addRatios(machine);
            }
        }
    }
    verifyAgreement(ratios, 1);
}

/// A cluster of 48 to 247 nodes with any taper and routing, sound or with one fault anywhere, and a plan for it.
class DrawnCase {
public:
    DrawnCase(std::span<const Topology> topologies, std::uint64_t seed) : m_random(seed, 0) {
        const Topology topology = topologies[m_random() % topologies.size()];
        const bool isTorus = topology == Topology::Torus;
        const Count gpus = oneOf({4, 8});
        const Count domain = topology == Topology::RackScale ? oneOf({4, 9}) : 1;
        const Count nics = isTorus ? oneOf({4, 6, 8}) : gpus;
        const Count radix = oneOf({32, 48, 64});
        const FabricSpec spec{.topology = topology,
                              .nodes = (48 + below(200)) / domain * domain,
                              .oversubscription = isTorus ? 1 : real(oneOf({1, 2, 3, 7}))};
        FlowMachine machine(gpus, nics, radix, spec, domain);
        std::tie(machine.cluster.routing, machine.cluster.flowsPerConnection) =
            everyRouting.at(m_random() % (isTorus ? 2 : everyRouting.size()));
        addFault(machine);
        const NodeOrder order = below(3) == 0 ? NodeOrder::Scattered : NodeOrder::Packed;
        m_fabric = adjusted(machine.fabric(), {}, {.nodes = order});
        m_graph = machine.graph();
    }

    /// Its data, expert-data, pipeline and expert axes, an alltoall along the whole data axis, and a halo.
    void addRatios(std::vector<double>& ratios) {
        const Count each = m_fabric.gpusPerNode * m_fabric.scaleUpNodes;
        const Count experts = oneOf({2, 4, 8});
        const Count stages = oneOf({1, 2, 4});
        const Count tensor = oneOf({1, m_fabric.gpusPerNode});
        const Count replicas = m_fabric.gpus() / each * oneOf({2, 3, 3}) / 3 / stages / experts;
        const Count stage = replicas * experts * each;
        const Count ranks = stage * stages;
        using enum TrafficPattern;
        for (const AgreementCase& axis :
             std::vector<AgreementCase>{{{ranks, stage / tensor, tensor}, Ring},
                                        {{ranks, replicas, experts * each}, Ring},
                                        {{ranks, stages, stage}, Shift},
                                        {{ranks, experts * each / tensor, tensor}, AllToAll},
                                        {{ranks, stage / tensor, tensor}, AllToAll}}) {
            if (const auto ratio = replicas > 0 ? ratioOf(axis, m_fabric, m_graph) : std::nullopt) {
                ratios.push_back(*ratio);
            }
        }
        const HaloGrid grid{.cellsX = oneOf({1024, 4096}),
                            .cellsY = 2048,
                            .cellsZ = oneOf({1, 2048, 2048}),
                            .isPeriodic = below(2) == 0,
                            .followsFabric = below(2) == 0};
        if (const auto ratio = replicas > 0 ? ratioOf(grid, ranks, m_fabric, m_graph) : std::nullopt) {
            ratios.push_back(*ratio);
        }
    }

private:
    Count below(Count limit) { return static_cast<Count>(m_random() % static_cast<std::uint64_t>(limit)); }
    Count oneOf(const std::vector<Count>& choices) { return choices[m_random() % choices.size()]; }

    void addFault(FlowMachine& machine) {
        const Count kind = below(4);
        const std::size_t bundle = m_random() % machine.cluster.bundles.size();
        Group& group = machine.cluster.groups[m_random() % machine.cluster.groups.size()];
        if (kind == 1 || kind == 2) {
            const Count cable = below(compile(machine.cluster, machine.catalog).cables[bundle]);
            machine.cluster.bundles[bundle].degraded = {{cable, cable}};
            machine.cluster.bundles[bundle].degradedTo = kind == 1 ? 0.5 : 0;
        } else if (const Count member = below(group.count()); kind == 3) {
            group.failed = {{member, member}};
        }
    }

    RandomStream m_random;
    FabricModel m_fabric;
    LinkGraph m_graph;
};

void verifyDrawnCases(const std::vector<Topology>& topologies, double shareWithinTenth) {
    std::vector<double> ratios;
    for (std::uint64_t seed = 1000; seed < 1060; ++seed) {
        DrawnCase(topologies, seed).addRatios(ratios);
    }
    verifyAgreement(ratios, shareWithinTenth);
}

} // namespace

class FlowAgreementTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void treesAgreeWithinATenth() { verifyEveryCase(agreementTrees()); }
    static void dragonfliesAgreeWithinATenth() { verifyEveryCase(agreementDragonflies()); }
    static void toriAgreeWithinATenth() { verifyEveryCase(agreementTori(), 2); }

    static void nearlyAllDrawnTreesDo() {
        using enum Topology;
        verifyDrawnCases({RailOptimized, FatTree, RailOnly, MultiPlane, RackScale}, 0.95);
    }
    static void mostDrawnDragonfliesDo() { verifyDrawnCases({Topology::Dragonfly}, 0.8); }
    static void mostDrawnToriDo() { verifyDrawnCases({Topology::Torus}, 0.8); }
};

REGISTER_TEST(FlowAgreementTest);
#include "FlowAgreementTest.moc"
