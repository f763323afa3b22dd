#pragma once

#include "models/core/RecentResults.h"
#include "models/workload/serving/FleetOutlook.h"

#include <memory>

namespace scalewright {

/// Keeps the fleets and the simulations of recent evaluations. An edit to a price or a limit then sizes nothing, and
/// one to a cluster simulates only the replicas whose times it changes. Not thread-safe.
class FleetCache {
public:
    /// As outlookOfFleet.
    Result<std::shared_ptr<const FleetOutlook>> outlookOf(const ServiceSetup& setup, const ByHour<double>& shares,
                                                          TimeSpread spread, const std::stop_token& stop);

    /// As sizeFleet.
    Result<FleetSize> sizeOf(const ServiceSetup& setup, const std::stop_token& stop);

    /// From now on, a language fleet that is not known yet is only estimated.
    void startEstimating();
    bool isEstimating() const { return m_estimates; }
    /// Ends that, and returns whether any fleet was.
    bool stopEstimating();
    /// Sizes those fleets in full, side by side.
    void simulateEstimated(const std::stop_token& stop);

private:
    struct Inputs {
        Service service;
        ServingPlan plan;
        EngineProfile engine;
        Profile profile;
        Correction linkCorrection;
        FabricModel fabric;
        std::optional<FabricModel> prefillFabric;
        ServingCorrection correction;
        ByHour<double> shares{};
        TimeSpread spread;

        bool operator==(const Inputs&) const = default;
    };

    static Inputs inputsOf(const ServiceSetup& setup);
    static ServiceSetup setupOf(const Inputs& inputs);
    std::shared_ptr<const FleetTester> testerFor(const ServiceSetup& setup);

    RecentResults<Inputs, std::shared_ptr<const FleetOutlook>> m_outlooks;
    RecentResults<Inputs, FleetSize> m_sizes;
    /// The most recently used first.
    std::list<std::shared_ptr<const FleetTester>> m_testers;
    bool m_estimates = false;
    /// Options that differ only in their terms share these.
    RecentResults<Inputs, std::shared_ptr<const FleetOutlook>> m_estimated;
    /// The fleets that were estimated since startEstimating.
    std::vector<Inputs> m_wanted;
    /// The same for those of which only the size was asked.
    std::vector<Inputs> m_wantedSizes;
};

} // namespace scalewright
