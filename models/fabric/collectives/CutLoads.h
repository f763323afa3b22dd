#pragma once

#include "models/fabric/collectives/GroupPaths.h"
#include "models/fabric/routing/SlowestLink.h"

#include <boost/container/static_vector.hpp>

namespace scalewright {

/// Sets of links that are alike: those that leave each of some domains, or that join each of some pairs.
struct LinkSets {
    double count = 1;
    /// The flows that one byte of their traffic is hashed as. Zero if it is spread evenly.
    double flowsEach = 0;
    /// 2 if the flows are hashed afresh onto the links' other direction.
    double ways = 1;
};

/// Gathers what one pattern of traffic puts on the links of each cut, in bytes for each byte of its size. The transfer
/// waits for the slowest link of all.
class CutLoads {
public:
    explicit CutLoads(CutRates& rates) : m_rates(rates) {}

    void add(std::size_t cut, double load, BytesPerSecond rate) { m_rates.limit(cut, rate / load); }

    /// `rate` is that of one set.
    void add(std::size_t cut, const LikeLinks& links, BytesPerSecond rate) {
        if (!links.isCertain()) {
            addByChance(cut, links, rate);
        } else if (links.count > 0) {
            add(cut, links.traffic.mean + links.besides.mean, rate);
        }
    }

    /// Each set has the links of `run`.
    void add(std::size_t cut, const DomainRun& run, const LinkSets& sets, const ChanceLoad& traffic,
             const ChanceLoad& besides = {}) {
        if (sets.flowsEach > 0 && run.links > run.exits) {
            addHashed(cut, run, sets, {sets.count, traffic, besides});
        } else {
            add(cut, {sets.count, traffic, besides}, run.egress);
        }
    }

    /// Limits the rates by the loads that chance decides. The narrowest cut also bears the chance that another is
    /// slower.
    void finish() {
        if (!m_links.empty()) {
            settleChances();
        }
    }

private:
    static constexpr std::size_t mostKinds = 32;

    void addByChance(std::size_t cut, LikeLinks links, BytesPerSecond rate);
    void addHashed(std::size_t cut, const DomainRun& run, const LinkSets& sets, LikeLinks links);
    void settleChances();

    CutRates& m_rates;
    /// A pace of 1 is that of this rate.
    BytesPerSecond m_unitRate;
    /// These two run in parallel, in the order of the cuts.
    boost::container::static_vector<LikeLinks, mostKinds> m_links;
    boost::container::static_vector<std::size_t, mostKinds> m_cuts;
};

} // namespace scalewright
