#include "models/fabric/routing/SlowestLink.h"

#include "models/core/KnownResults.h"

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
        // (1 − x)^n < exp(−n x), so the power can often be skipped.
        const double allAtMost = (1 - atMost / whole) * count > 20 ? 0 : std::pow(atMost / whole, count);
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
            if (constexpr double negligible = 1e-5; both.chance * std::max(1.0, like.count) < negligible) {
                continue;
            }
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

} // namespace

double expectedSlowest(std::span<const LikeLinks> links, double least) {
    // The sum takes microseconds, and the plans of a search ask for the same few again and again.
    using Asked = std::pair<std::vector<LikeLinks>, double>;
    static KnownResults<Asked, double> known;
    auto hash = std::bit_cast<std::uint64_t>(least);
    for (const LikeLinks& like : links) {
        for (const double argument : {like.count, like.traffic.mean + like.besides.mean, like.traffic.variance,
                                      like.hashing.flowsEach + like.hashing.links, like.pace}) {
            constexpr std::uint64_t goldenRatio = 0x9E3779B97F4A7C15;
            hash = std::rotl(hash ^ std::bit_cast<std::uint64_t>(argument), 32) * goldenRatio;
        }
    }
    return known.get(
        hash, [&](const Asked& asked) { return asked.second == least && std::ranges::equal(asked.first, links); },
        [&] { return std::pair(Asked({links.begin(), links.end()}, least), sumSlowest(links, least)); });
}

} // namespace scalewright
