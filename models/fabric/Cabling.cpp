#include "models/fabric/Cabling.h"

#include "models/design/Ids.h"
#include "models/design/QuantityText.h"

#include <algorithm>

namespace scalewright {
namespace {

constexpr Count mostSlots = 4 * maxGpus;
constexpr Count mostCableRuns = 12 * maxGpus;

/// The offsets, in a group's numbering, of every combination of the chosen dimensions. The last runs fastest.
std::vector<Count> offsetsAlong(const Group& group, const std::vector<std::string>& chosen) {
    std::vector<Count> offsets{0};
    for (const std::string& name : chosen) {
        const Dimension* dimension = findById(group.dimensions, name);
        Count stride = 1;
        for (const Dimension* later = dimension + 1; later <= &group.dimensions.back(); ++later) {
            stride *= later->size;
        }
        std::vector<Count> longer;
        longer.reserve(offsets.size() * static_cast<std::size_t>(dimension->size));
        for (const Count offset : offsets) {
            for (Count index = 0; index < dimension->size; ++index) {
                longer.push_back(offset + index * stride);
            }
        }
        offsets = std::move(longer);
    }
    return offsets;
}

std::vector<std::string> unmatched(const Group& group, const Bundle& bundle) {
    std::vector<std::string> names;
    for (const Dimension& dimension : group.dimensions) {
        if (std::ranges::find(bundle.match, dimension.id) == bundle.match.end()) {
            names.push_back(dimension.id);
        }
    }
    return names;
}

/// The far end of a member's first link. Its other links take the ends that follow, unless it is wired in blocks.
Count firstEnd(const Bundle& bundle, Count member, Count members, Count ends) {
    switch (bundle.wiring) {
    case Wiring::Rails:
        return member * (ends / bundle.links) / members * bundle.links;
    case Wiring::Blocks:
        return member * ends / members;
    case Wiring::Spread:
        break;
    }
    return member * bundle.links % ends;
}

Count distinctEnds(const Bundle& bundle, Count ends) {
    return bundle.wiring == Wiring::Blocks ? 1 : std::min(bundle.links, ends);
}

} // namespace

Result<Count> endsInReach(const Bundle& bundle, const Group& from, const Group& to) {
    Count ends = to.slotCount();
    for (const std::string& name : bundle.match) {
        const Dimension* near = findById(from.dimensions, name);
        const Dimension* far = findById(to.dimensions, name);
        if (!near || !far) {
            return fail("it stays within each '{}', but {} has no such dimension", name, labelOf(near ? to : from));
        }
        if (near->size != far->size) {
            return fail("'{}' is {} in {} and {} in {}; make them equal", name, countText(near->size), labelOf(from),
                        countText(far->size), labelOf(to));
        }
        if (std::ranges::count(bundle.match, name) > 1) {
            return fail("it names the dimension '{}' twice", name);
        }
        ends /= far->size;
    }
    if (bundle.wiring == Wiring::Rails && ends % bundle.links != 0) {
        return fail("{} need a multiple of {} in {}, not {}; change either, or spread the links evenly",
                    counted(bundle.links, "rail"), countText(bundle.links), labelOf(to), countText(ends));
    }
    return ends;
}

std::vector<CableRun> layCables(const Bundle& bundle, const Group& from, const Group& to, Vertex firstFrom,
                                Vertex firstTo) {
    const std::vector<Count> fromBlocks = offsetsAlong(from, bundle.match);
    const std::vector<Count> toBlocks = offsetsAlong(to, bundle.match);
    const std::vector<Count> members = offsetsAlong(from, unmatched(from, bundle));
    const std::vector<Count> ends = offsetsAlong(to, unmatched(to, bundle));
    const Count distinct = distinctEnds(bundle, std::ssize(ends));
    const Count fromCount = from.count();
    const Count toCount = to.count();

    std::vector<CableRun> runs;
    runs.reserve(static_cast<std::size_t>(fromCount * distinct));
    for (std::size_t block = 0; block < fromBlocks.size(); ++block) {
        for (Count member = 0; member < std::ssize(members); ++member) {
            const Count source = fromBlocks[block] + members[member];
            const Count first = firstEnd(bundle, member, std::ssize(members), std::ssize(ends));
            for (Count link = 0; link < distinct && source < fromCount; ++link) {
                const Count target = toBlocks[block] + ends[(first + link) % std::ssize(ends)];
                const Count cables = bundle.links / distinct + (link < bundle.links % distinct ? 1 : 0);
                if (target < toCount) {
                    runs.push_back({firstFrom + static_cast<Vertex>(source), firstTo + static_cast<Vertex>(target),
                                    static_cast<std::uint32_t>(cables)});
                }
            }
        }
    }
    return runs;
}

Result<WiredCluster> wire(const Cluster& cluster, const Catalog& catalog) {
    WiredCluster wired;
    Count slots = 0;
    for (const Group& group : cluster.groups) {
        slots += group.slotCount();
        if (slots > mostSlots) {
            return fail("The cluster has more than {} parts, the most that can be evaluated.", countText(mostSlots));
        }
        wired.firstVertex.push_back(wired.vertices);
        wired.vertices += static_cast<Vertex>(group.count());
    }
    Count runs = 0;
    for (const Bundle& bundle : cluster.bundles) {
        const Group& from = *findById(cluster.groups, bundle.from);
        const Group& to = *findById(cluster.groups, bundle.to);
        WiredBundle& laid = wired.bundles.emplace_back(WiredBundle{
            .fromGroup = static_cast<std::size_t>(&from - cluster.groups.data()),
            .toGroup = static_cast<std::size_t>(&to - cluster.groups.data()),
            .speed = std::min({bundle.speed, partOf(from, catalog).portSpeed, partOf(to, catalog).portSpeed})});
        const auto ends = endsInReach(bundle, from, to);
        if (!ends) {
            continue;
        }
        runs += from.count() * distinctEnds(bundle, *ends);
        if (runs > mostCableRuns) {
            return fail("The cluster has more than {} links, the most that can be evaluated.",
                        countText(mostCableRuns));
        }
        laid.runs = layCables(bundle, from, to, wired.firstVertex[laid.fromGroup], wired.firstVertex[laid.toGroup]);
        for (const CableRun& run : laid.runs) {
            laid.cables += run.cables;
        }
    }
    return wired;
}

} // namespace scalewright
