#include "models/fabric/collectives/CutLoads.h"

#include <algorithm>

namespace scalewright {

[[gnu::noinline]] void CutLoads::addByChance(std::size_t cut, LikeLinks links, BytesPerSecond rate) {
    if (links.count <= 0) {
        return;
    }
    m_unitRate = m_links.empty() ? rate : m_unitRate;
    links.pace = m_unitRate / rate;
    const double count = links.count;
    for (std::size_t left = m_links.size(); left > 0 && m_cuts[left - 1] == cut; --left) {
        if (links.count = m_links[left - 1].count; m_links[left - 1] == links) {
            m_links[left - 1].count += count;
            return;
        }
    }
    links.count = count;
    if (m_links.size() == mostKinds) {
        add(cut, expectedSlowest({&links, 1}), m_unitRate);
    } else {
        m_links.push_back(links);
        m_cuts.push_back(cut);
    }
}

[[gnu::noinline]] void CutLoads::addHashed(std::size_t cut, const DomainRun& run, const LinkSets& sets,
                                           LikeLinks links) {
    // Each exit hashes its own flows onto its own links.
    const double flowsEach = sets.flowsEach / real(run.exits);
    const double choices = real(run.links) / real(run.exits);
    const BytesPerSecond soundRate = run.egress * run.crowding / run.slowest;
    const auto addKind = [&](Count count, double crowding, double health) {
        if (count > 0) {
            links.hashing = {flowsEach, choices, std::min(1.0, crowding / choices), real(count) * sets.ways};
            addByChance(cut, links, soundRate * health);
        }
    };
    addKind(run.links - run.slowLinks - run.crowdedLinks, 1, 1);
    addKind(run.slowLinks, 1, run.slowest);
    addKind(run.crowdedLinks, run.crowding, 1);
    // Independent links could all be idle, but a flow takes some link, whole.
    if (links.traffic.variance <= 0) {
        const double mean = links.traffic.mean;
        add(cut, mean * std::max(1.0, choices / std::max(1.0, mean * flowsEach)), soundRate);
    }
}

[[gnu::noinline]] void CutLoads::settleChances() {
    const double least = m_unitRate / m_rates.rate();
    const std::span<const LikeLinks> all(m_links.data(), m_links.size());
    const double slowest = expectedSlowest(all, least);
    for (std::size_t first = 0; first < all.size();) {
        const std::size_t cut = m_cuts[first];
        const auto kinds = static_cast<std::size_t>(std::ranges::count(m_cuts, cut));
        add(cut, expectedSlowest(all.subspan(first, kinds), m_unitRate / m_rates.at(cut)), m_unitRate);
        first += kinds;
    }
    add(m_rates.narrowest(), slowest, m_unitRate);
}

} // namespace scalewright
