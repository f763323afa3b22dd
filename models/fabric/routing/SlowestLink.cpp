#include "models/fabric/routing/SlowestLink.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace scalewright {
namespace {

/// Appends the levels of the greatest of `count` loads that each have these, with their chances times `weight`.
void addGreatest(std::span<const LoadLevel> ascending, double count, double weight, std::vector<LoadLevel>& levels) {
    double whole = 0;
    std::ranges::for_each(ascending, [&](const LoadLevel& level) { whole += level.chance; });
    double atMost = 0;
    double allBelow = 0;
    for (const LoadLevel& level : ascending) {
        atMost += level.chance;
        const double allAtMost = std::pow(atMost / whole, count);
        if (constexpr double negligible = 1e-10; (allAtMost - allBelow) * weight > negligible) {
            levels.push_back({level.load, (allAtMost - allBelow) * weight});
        }
        allBelow = allAtMost;
    }
}

/// Those of the busiest link of one set, ascending, as if all its links were as busy.
std::vector<LoadLevel> levelsOfSet(const LikeLinks& like) {
    const LinkHashing& hashing = like.hashing;
    const std::vector<LoadLevel> others = levelsOf(like.besides);
    std::vector<LoadLevel> levels;
    for (const LoadLevel& first : levelsOf(like.traffic)) {
        for (const LoadLevel& second : others) {
            const LoadLevel both{first.load + second.load, first.chance * second.chance};
            if (hashing.flowsEach > 0 && both.load > 0) {
                const double flows = std::max(1.0, both.load * hashing.flowsEach);
                addGreatest(levelsOf(binomialLoad(flows, hashing.chance) * (both.load * hashing.choices / flows)),
                            hashing.links, both.chance, levels);
            } else {
                levels.push_back(both);
            }
        }
    }
    std::ranges::sort(levels, {}, &LoadLevel::load);
    return levels;
}

double sumSlowest(std::span<const LikeLinks> links, double least) {
    // Each chance here is that of a kind's slowest link's taking that time, given that it takes no longer.
    std::vector<LoadLevel> times;
    for (const LikeLinks& like : links) {
        std::vector<LoadLevel> greatest;
        addGreatest(levelsOfSet(like), like.count, 1, greatest);
        double atMost = 0;
        for (const LoadLevel& level : greatest) {
            atMost += level.chance;
            times.push_back({level.load * like.pace, level.chance / atMost});
        }
    }
    std::ranges::sort(times, std::greater(), &LoadLevel::load);
    double noneIsSlower = 1;
    double beyond = 0;
    for (const LoadLevel& time : times) {
        beyond += std::max(0.0, time.load - least) * noneIsSlower * time.chance;
        noneIsSlower *= 1 - time.chance;
    }
    return least + beyond;
}

struct KnownSlowest {
    std::vector<LikeLinks> links;
    double least = 0;
    double slowest = 0;
};

} // namespace

double expectedSlowest(std::span<const LikeLinks> links, double least) {
    // The sum takes microseconds, and the plans of a search ask for the same few again and again.
    constexpr int slotBits = 12;
    thread_local std::vector<KnownSlowest> known(1U << slotBits);
    auto hash = std::bit_cast<std::uint64_t>(least);
    for (const LikeLinks& like : links) {
        for (const double argument : {like.count, like.traffic.mean, like.hashing.flowsEach, like.pace}) {
            constexpr std::uint64_t goldenRatio = 0x9E3779B97F4A7C15;
            hash = std::rotl(hash ^ std::bit_cast<std::uint64_t>(argument), 32) * goldenRatio;
        }
    }
    KnownSlowest& slot = known[hash >> (64 - slotBits)];
    if (slot.least != least || !std::ranges::equal(slot.links, links)) {
        slot = {{links.begin(), links.end()}, least, sumSlowest(links, least)};
    }
    return slot.slowest;
}

} // namespace scalewright
