#include "models/demand/service/FleetCache.h"

#include <utility>

namespace scalewright {
namespace {

constexpr std::size_t mostTestersKept = 16;

/// Without its failures and its storage, which no replica's time depends on.
FabricModel asSeenByReplicas(FabricModel fabric) {
    fabric.nodeMtbf = {};
    fabric.failureShares = {};
    fabric.storage = {};
    return fabric;
}

} // namespace

FleetCache::Inputs FleetCache::inputsOf(const ServiceSetup& setup) {
    Inputs inputs{setup.service(), setup.plan(),           setup.engine(),
                  setup.profile(), setup.linkCorrection(), asSeenByReplicas(setup.fabric()),
                  std::nullopt,    setup.correction()};
    if (const FabricModel& prefill = setup.fabric(PoolRole::Prefill); &prefill != &setup.fabric()) {
        inputs.prefillFabric = asSeenByReplicas(prefill);
    }
    inputs.service.apiInputPrice = inputs.service.apiOutputPrice = {};
    inputs.service.sources.clear();
    return inputs;
}

ServiceSetup FleetCache::setupOf(const Inputs& inputs) {
    const ServiceSetup setup(inputs.service, inputs.plan, inputs.engine, inputs.profile, inputs.linkCorrection,
                             inputs.fabric, inputs.correction);
    return inputs.prefillFabric ? setup.withPrefillOn(*inputs.prefillFabric) : setup;
}

std::shared_ptr<const FleetTester> FleetCache::testerFor(const ServiceSetup& setup) {
    const auto known = std::ranges::find_if(m_testers, [&](const auto& tester) {
        return tester->isFor(setup.service(), setup.plan().dispatch, setup.profile().serving);
    });
    if (known != m_testers.end()) {
        m_testers.splice(m_testers.begin(), m_testers, known);
        return *known;
    }
    if (m_testers.size() == mostTestersKept) {
        m_testers.pop_back();
    }
    return m_testers.emplace_front(
        std::make_shared<const FleetTester>(setup.service(), setup.plan().dispatch, setup.profile().serving));
}

Result<std::shared_ptr<const FleetOutlook>> FleetCache::outlookOf(const ServiceSetup& setup,
                                                                  const ByHour<double>& shares, TimeSpread spread,
                                                                  const std::stop_token& stop) {
    Inputs inputs = inputsOf(setup);
    inputs.shares = shares;
    inputs.spread = spread;
    if (const auto* known = m_outlooks.find(inputs)) {
        return *known;
    }
    const bool estimates = m_estimates && setup.service().isLanguage();
    if (estimates && std::ranges::count(m_wanted, inputs) == 0) {
        m_wanted.push_back(inputs);
    }
    if (const auto* known = estimates ? m_estimated.find(inputs) : nullptr) {
        return *known;
    }
    return outlookOfFleet(setup, shares, spread,
                          {*testerFor(setup), {stop}, estimates ? Effort::Estimate : Effort::AllSeeds})
        .map([&](FleetOutlook&& outlook) {
            return (estimates ? m_estimated : m_outlooks)
                .keep(std::move(inputs), std::make_shared<const FleetOutlook>(std::move(outlook)));
        });
}

Result<FleetSize> FleetCache::sizeOf(const ServiceSetup& setup, const std::stop_token& stop) {
    Inputs inputs = inputsOf(setup);
    if (const FleetSize* known = m_sizes.find(inputs)) {
        return *known;
    }
    if (m_estimates && setup.service().isLanguage()) {
        if (std::ranges::count(m_wantedSizes, inputs) == 0) {
            m_wantedSizes.push_back(std::move(inputs));
        }
        return sizeFleet(setup, {*testerFor(setup), {stop}, Effort::Estimate});
    }
    return sizeFleet(setup, {*testerFor(setup), {stop}}).map([&](FleetSize&& size) {
        return m_sizes.keep(std::move(inputs), std::move(size));
    });
}

void FleetCache::startEstimating() {
    m_estimates = true;
    m_wanted.clear();
    m_wantedSizes.clear();
}

bool FleetCache::stopEstimating() {
    m_estimates = false;
    return !m_wanted.empty() || !m_wantedSizes.empty();
}

void FleetCache::simulateEstimated(const std::stop_token& stop) {
    std::vector<std::shared_ptr<const FleetTester>> testers;
    testers.reserve(m_wanted.size() + m_wantedSizes.size());
    for (const std::vector<Inputs>* wanted : {&m_wanted, &m_wantedSizes}) {
        for (const Inputs& inputs : *wanted) {
            testers.push_back(testerFor(setupOf(inputs)));
        }
    }
    std::vector<Result<FleetOutlook>> outlooks(m_wanted.size(), cancelled());
    std::vector<Result<FleetSize>> sizes(m_wantedSizes.size(), cancelled());
    parallelFor(testers.size(), {stop}, [&](std::size_t index) {
        const FleetTrialRunner runner{*testers[index], {stop}};
        if (index < outlooks.size()) {
            const Inputs& inputs = m_wanted[index];
            outlooks[index] = outlookOfFleet(setupOf(inputs), inputs.shares, inputs.spread, runner);
        } else {
            const std::size_t size = index - outlooks.size();
            sizes[size] = sizeFleet(setupOf(m_wantedSizes[size]), runner);
        }
    });
    for (std::size_t index = 0; index < sizes.size(); ++index) {
        if (sizes[index]) {
            m_sizes.keep(m_wantedSizes[index], std::move(*sizes[index]));
        }
    }
    m_wantedSizes.clear();
    for (std::size_t index = 0; index < outlooks.size(); ++index) {
        if (outlooks[index]) {
            m_outlooks.keep(m_wanted[index], std::make_shared<const FleetOutlook>(std::move(*outlooks[index])));
        }
    }
    m_wanted.clear();
}

} // namespace scalewright
