#include "models/demand/service/RunService.h"

#include "models/calibration/serving/ServingPredictor.h"
#include "models/core/Ids.h"
#include "models/design/cluster/Faults.h"
#include "models/diagnosis/acceptance/LoadProof.h"
#include "models/workload/serving/QueryCount.h"
#include "models/workload/serving/replica/RequestStream.h"

#include <numeric>

namespace scalewright {
namespace {

/// A measured run stands for the design's requests if they are no more than this share longer.
constexpr double likeLengths = 0.1;

ServiceSetup setupOf(const Design& design, const Option& option, const FabricModel& fabric,
                     const ServingCorrection& correction) {
    return {*serviceOf(design, option),
            option.serving,
            *findById(design.catalog.engines, engineIdOf(option.serving)),
            design.profile,
            fabric,
            correction};
}

/// A load generator's arrivals are taken to be Poisson, which proves nothing about bursts.
bool proves(const MeasuredServing& measured, const Study& study, const ServiceResult& serving) {
    const StoredResult& stored = *study.results[measured.result];
    const ServingResult& run = stored.source->servingResults[stored.index];
    const Service& service = serving.service;
    const FleetOutlook& fleet = *serving.fleet;
    const bool isLikeLoad = (service.load.arrivals == Arrivals::Poisson || service.load.arrivals == Arrivals::Even) &&
                            measured.openRequestsPerSecond * offeredOverServed(run) * real(fleet.degraded.replicas) >=
                                service.load.requestsPerSecond &&
                            measured.size.promptTokens * (1 + likeLengths) >= fleet.request.promptTokens &&
                            measured.size.outputTokens * (1 + likeLengths) >= fleet.request.outputTokens;
    return isLikeLoad && measured.shape == fleet.size.shape &&
           run.requests >= real(queriesToProve(service.percentile)) && metTargets(run, service);
}

} // namespace

Result<ServiceResult> assessService(const ServingSite& site, const Option& option) {
    const Design& design = site.design;
    const FabricModel fabric = adjusted(*site.sizes.drawn().compiled.fabric, option.whatIf, option.placement);
    const ServingCalibration* calibration =
        design.calibrate == Calibrate::Off ? nullptr : site.study.serving.find(calibrationKeyOf(design, option));
    const ServiceSetup setup =
        setupOf(design, option, fabric, calibration ? calibration->correction : ServingCorrection());
    const TimeSpread spread = setup.service.isLanguage()
                                  ? spreadOf(setup.replica({}), throughputFigure,
                                             calibration ? std::optional(calibration->miss) : std::nullopt)
                                  : TimeSpread{design.profile.computeLow, design.profile.computeHigh};
    const ByHour<double> shares = hourlyShares(*findById(design.workloads, option.workload));
    return site.fleets.outlookOf(setup, shares, spread, site.stop)
        .map([&](std::shared_ptr<const FleetOutlook>&& fleet) {
            ServiceResult serving{setup.service, option.serving, std::move(fleet),
                                  std::reduce(shares.begin(), shares.end()) / hoursInDay};
            if (calibration) {
                serving.measuredRuns = std::ssize(calibration->runs);
                serving.correction = calibration->correction;
                serving.isProven = std::ranges::any_of(
                    calibration->runs, [&](const MeasuredServing& run) { return proves(run, site.study, serving); });
            }
            return serving;
        });
}

Result<const SizedCluster*> houseFleet(ServiceResult& serving, const Option& option, ClusterSizes& sizes) {
    const FabricModel& drawn = *sizes.drawn().compiled.fabric;
    const Count nodes = option.tenants.empty() ? serving.size().nodes() : drawn.nodes;
    serving.paidGpus = nodes * drawn.gpusPerNode;
    serving.drawnGpus = drawn.gpus();
    // A grown cluster has no faults, so growing must not stand in for the nodes that are down.
    if (nodes > drawn.nodes && hasFaults(option.cluster)) {
        return fail("The fleet needs {}, and the drawing has {} working. Draw more, or repair the faults.",
                    counted(nodes, "node"), countText(drawn.nodes));
    }
    return sizes.holding(nodes).map_error([&](const Error& error) {
        return Error{
            fmt::format("The fleet needs {} nodes, and the drawing cannot grow to them: {}.", nodes, error.message)};
    });
}

Money costPerMillionOf(const ServiceResult& serving, Money gpuHour) {
    const FleetOutlook& fleet = *serving.fleet;
    const ServiceLoad& load = serving.service.load;
    const double requestsPerSecond = load.arrivals == Arrivals::ClosedLoop
                                         ? fleet.whole.requestsPerSecond
                                         : std::min(load.requestsPerSecond, fleet.offlineRequestsPerSecond);
    const double anHour = requestsPerSecond * serving.meanShare * hour.value * fleet.request.outputTokens;
    return gpuHour * real(fleet.size.nodes() * fleet.size.packing.gpusPerNode) / (anHour / 1e6);
}

double busyReplicas(const Design& design, const Option& option, const ServiceResult& serving,
                    const FabricModel& fabric) {
    const ServiceSetup setup = setupOf(design, option, fabric, serving.correction);
    const Service& service = setup.service;
    const double capacity =
        service.isLanguage()
            ? offline(ReplicaModel(setup.replica(serving.size().shape)), meanRequestOf(service)).requestsPerSecond
            : batchedTimes(service, setup.plan).offlineRequestsPerSecond;
    return (service.load.arrivals == Arrivals::ClosedLoop ? real(service.load.clients)
                                                          : service.load.requestsPerSecond) /
           capacity;
}

} // namespace scalewright
