#include "models/demand/service/RunService.h"

#include "models/calibration/serving/ServingPredictor.h"
#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/demand/timeline/Ask.h"
#include "models/design/cluster/Faults.h"
#include "models/design/demand/DemandPlan.h"
#include "models/fabric/generate/InferSpec.h"
#include "models/workload/serving/ReplicaShapes.h"

#include <numeric>

namespace scalewright {
namespace {

bool hasOwnPrefillNodes(const Design& design, const Option& option) {
    const ServingPlan& plan = option.serving;
    return serviceOf(design, option)->isLanguage() && plan.isDisaggregated() && !plan.prefillNode.empty() &&
           plan.prefillNode != nodeTypeOf(option.cluster, design.catalog)->id;
}

/// So many prefill nodes: on one switch if they fit, and otherwise on the drawing's kind of network.
Result<SizedCluster> prefillClusterOf(const Design& design, const Option& option, Count nodes) {
    FabricSpec spec = withNodeType(specOf(option.cluster, design.catalog), option.serving.prefillNode, design.catalog);
    const Count step = orderStepOf(option, findById(design.catalog.nodes, spec.nodeType)->scaleUpNodes);
    spec.nodes = step * divideRoundingUp(nodes, step);
    spec.storageType.clear();
    if (const SwitchType* type = findById(design.catalog.switches, spec.switchType);
        type != nullptr && spec.nodes * partOf(GroupKind::Node, spec.nodeType, design.catalog).ports <= type->ports) {
        spec.topology = Topology::FatTree;
        spec.tiers = 0;
    }
    const auto refusal = [](const std::string& cause) { return fail("The prefill pool cannot be built: {}", cause); };
    auto cluster = generate(spec, design.catalog);
    if (!cluster) {
        return refusal(cluster.error().message);
    }
    CompiledCluster compiled = compile(*cluster, design.catalog);
    if (const Problem* error = firstError(compiled.problems)) {
        return refusal(error->message);
    }
    return SizedCluster{std::move(*cluster), std::move(compiled)};
}

/// The fabrics that a service's replicas are timed on, and the setups that refer to them.
class FleetFabrics {
public:
    /// A cluster that grows to its fleet is taken at the size that the widest replica needs, or at `leastNodes`.
    static Result<FleetFabrics> of(const Design& design, const Option& option, ClusterSizes& sizes,
                                   Count leastNodes = 0) {
        const auto nodesOfWidest = [&](const FabricModel& fabric) {
            return fabric.nodesFor(widestReplicaOf(option.serving, fabric, design.profile.serving));
        };
        const SizedCluster* held = &sizes.drawn();
        if (serviceOf(design, option)->isLanguage() && growsToFleet(design, option) && !hasFaults(option.cluster)) {
            held = sizes.holding(std::max(leastNodes, nodesOfWidest(*held->compiled.fabric))).value_or(held);
        }
        FleetFabrics fabrics(design, option, *held->compiled.fabric);
        if (!hasOwnPrefillNodes(design, option)) {
            return fabrics;
        }
        if (!growsToFleet(design, option) || option.terms.tenure == Tenure::OwnAndBurst) {
            return fail("A prefill pool of another node type needs a service that has the cluster to itself, bought or "
                        "rented at once. Set its node to the drawn one.");
        }
        const NodeType& node = *findById(design.catalog.nodes, option.serving.prefillNode);
        return prefillClusterOf(design, option,
                                nodesOfWidest({.gpusPerNode = node.gpus, .scaleUpNodes = node.scaleUpNodes}))
            .map([&](const SizedCluster& own) {
                fabrics.m_prefill = adjusted(*own.compiled.fabric, option.whatIf, option.placement);
                return fabrics;
            });
    }

    /// It must not outlive this, or the service.
    ServiceSetup setup(const Service& service, const Correction& links, const ServingCorrection& replica) const {
        const ServingPlan& plan = m_option->serving;
        const ServiceSetup own(service, plan, *findById(m_design->catalog.engines, engineIdOf(plan)), m_design->profile,
                               links, m_drawn, replica);
        return m_prefill ? own.withPrefillOn(*m_prefill) : own;
    }

    BytesPerSecond rateAcross() const { return rateAcrossCluster(m_drawn, m_design->profile, noCorrection); }

private:
    FleetFabrics(const Design& design, const Option& option, const FabricModel& fabric)
        : m_design(&design), m_option(&option), m_drawn(adjusted(fabric, option.whatIf, option.placement)) {}

    const Design* m_design;
    const Option* m_option;
    FabricModel m_drawn;
    std::optional<FabricModel> m_prefill;
};

const FleetSize* sizeIn(const Result<FleetSize>& size) {
    return size ? &*size : nullptr;
}

const FleetSize* sizeIn(const Result<std::shared_ptr<const FleetOutlook>>& outlook) {
    return outlook ? &(*outlook)->size : nullptr;
}

/// A fleet whose KV caches cross a tier that only its own size brings, and that is thinner, is sized again on that.
template <class Size>
auto sizedOnItsNetwork(const RunSite& site, const Option& option, const Service& service,
                       const Corrections& corrections, Size size) {
    const ServingCorrection correction = corrections.replica.value_or(MeasuredReplica()).correction;
    return FleetFabrics::of(site.design, option, site.sizes).and_then([&](const FleetFabrics& first) {
        auto sized = size(first.setup(service, corrections.step, correction));
        const FleetSize* fleet = sizeIn(sized);
        if (fleet == nullptr || !fleet->isDisaggregated()) {
            return sized;
        }
        const auto grown = FleetFabrics::of(site.design, option, site.sizes, fleet->nodes());
        return grown && grown->rateAcross() < first.rateAcross()
                   ? size(grown->setup(service, corrections.step, correction))
                   : sized;
    });
}

Result<FleetSize> sizeOfService(const RunSite& site, const Option& option, const Service& service,
                                const Corrections& corrections) {
    return sizedOnItsNetwork(site, option, service, corrections,
                             [&](const ServiceSetup& setup) { return site.cache.fleets.sizeOf(setup, site.stop); });
}

/// Sizes the fleet again for the load at which the entry ends, if that is higher.
Result<> addGrownFleet(ServiceResult& result, const RunSite& site, std::size_t entry, const Option& option,
                       const Corrections& corrections) {
    const double load = mostGrowthOf(site.design, option, entry, site.workStart);
    if (load <= 1 || !result.size().atPeak) {
        return {};
    }
    const auto tooLarge = [&] {
        return fail("Its load grows {}-fold, which takes more than the {} that a cluster may have. Lower its growth.",
                    roundedText(load, Unit::None), counted(maxGpus, "GPU"));
    };
    // A fleet grows about as fast as its load, so there is no need to simulate one that is far too large.
    if (load * real(footprintOf(result.size().pools, result.size().byThroughput).gpus) > real(maxGpus)) {
        return tooLarge();
    }
    Service service = result.service;
    if (service.load.arrivals == Arrivals::ClosedLoop) {
        service.load.clients = std::llround(real(service.load.clients) * load);
    } else {
        service.load.requestsPerSecond *= load;
    }
    auto size = sizeOfService(site, option, service, corrections);
    if (!size) {
        return passOn(size);
    }
    const std::optional<ReplicaCounts> working = size->atPeak;
    if (!working) {
        return tooLarge();
    }
    size->replicas = size->withCover(*working);
    const bool isHeld = !result.fleet->loadWithNodesDown && growsWithLoad(site.design, option);
    result.grown = GrownFleet{load, std::move(service), std::move(*size), isHeld};
    return {};
}

} // namespace

Result<ServiceResult> runService(const RunSite& site, std::size_t entry, const Option& option,
                                 const Corrections& corrections) {
    const Design& design = site.design;
    const MeasuredReplica measured = corrections.replica.value_or(MeasuredReplica());
    const std::optional<double> miss = corrections.replica ? std::optional(measured.miss) : std::nullopt;
    const ByHour<double> shares = hourlyShares(*findById(design.workloads, option.workload));
    const Service& service = *serviceOf(design, option);
    auto fleet = sizedOnItsNetwork(site, option, service, corrections, [&](const ServiceSetup& setup) {
        const TimeSpread spread = setup.service().isLanguage()
                                      ? spreadOf(setup.replica({}), throughputFigure, miss)
                                      : TimeSpread{design.profile.computeLow, design.profile.computeHigh};
        return site.cache.fleets.outlookOf(setup, shares, spread, site.stop);
    });
    if (!fleet) {
        return passOn(fleet);
    }
    ServiceResult result{.service = service,
                         .plan = option.serving,
                         .fleet = std::move(*fleet),
                         .shares = shares,
                         .meanShare = std::reduce(shares.begin(), shares.end()) / hoursInDay,
                         .measuredRuns = measured.runs,
                         .correction = measured.correction};
    if (const Result<> grown = addGrownFleet(result, site, entry, option, corrections); !grown) {
        return passOn(grown);
    }
    if (const Count nodes = result.heldSize().footprint().otherNodes; nodes > 0) {
        auto own = prefillClusterOf(design, option, nodes);
        if (!own) {
            return passOn(own);
        }
        result.prefillCluster = std::make_shared<const SizedCluster>(std::move(*own));
    }
    return result;
}

Result<FleetSize> sizeService(const RunSite& site, const Option& option, const Corrections& corrections) {
    return sizeOfService(site, option, *serviceOf(site.design, option), corrections);
}

std::optional<double> pressureOn(const ServiceResult& serving, const Design& design, const Option& option,
                                 ClusterSizes& sizes) {
    // Where the estimate finds that hardly any load meets the targets, this share of the capacity stands for it.
    constexpr double leastUtilisation = 0.05;
    constexpr double precision = 1e-5;
    const auto fabrics = FleetFabrics::of(design, option, sizes);
    if (!fabrics) {
        return std::nullopt;
    }
    const ServiceSetup setup = fabrics->setup(*serviceOf(design, option), noCorrection, serving.correction);
    const FleetSize& size = serving.size();
    const Service& service = setup.service();
    const bool fits = std::ranges::all_of(size.pools, [&](const Pool& pool) {
        return pool.shape.gpus() <= setup.fabric(pool.role).gpus() &&
               (!service.isLanguage() || ReplicaModel(setup.replica(pool.shape, pool.role)).holds(1));
    });
    if (!fits) {
        return std::nullopt;
    }
    const FleetTimes times = setup.timesOf(size.pools);
    const ReplicaCounts replicas = size.atPeak.value_or(size.replicas);
    const FleetTester tester(service, setup.plan().dispatch, design.profile.serving);
    const double utilisation = peakLoadOf(service) / tester.capacity(times, replicas);
    if (!service.isLanguage() || service.load.arrivals == Arrivals::ClosedLoop) {
        return utilisation;
    }
    const FleetTrialRunner runner{tester, {}, Effort::Estimate};
    const double largest =
        FleetSearch(runner, times)
            .largestLoad(replicas, runner.passes({times, replicas}, Effort::Estimate), Effort::Estimate, precision);
    return 1 / std::max(largest, leastUtilisation / utilisation);
}

} // namespace scalewright
