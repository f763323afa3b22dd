#include "models/demand/service/FleetCache.h"

namespace scalewright {

Result<std::shared_ptr<const FleetOutlook>> FleetCache::outlookOf(const ServiceSetup& setup,
                                                                  const ByHour<double>& shares, TimeSpread spread,
                                                                  const std::stop_token& stop) {
    constexpr std::size_t mostKept = 64;
    Inputs inputs{setup.service, setup.plan,       setup.engine, setup.profile, setup.linkCorrection,
                  setup.fabric,  setup.correction, shares,       spread};
    const auto known = std::ranges::find_if(m_recent, [&](const auto& each) { return each.first == inputs; });
    if (known != m_recent.end()) {
        m_recent.splice(m_recent.begin(), m_recent, known);
        return known->second;
    }
    return outlookOfFleet(setup, shares, spread, {stop}).map([&](FleetOutlook&& outlook) {
        if (m_recent.size() == mostKept) {
            m_recent.pop_back();
        }
        return m_recent.emplace_front(std::move(inputs), std::make_shared<const FleetOutlook>(std::move(outlook)))
            .second;
    });
}

} // namespace scalewright
