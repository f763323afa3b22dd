#include "models/fabric/Cabling.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"

#include <algorithm>

namespace scalewright {
namespace {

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

std::vector<std::string> dimensionsExcept(const Group& group, const std::vector<std::string>& left,
                                          std::string_view along = {}) {
    std::vector<std::string> names;
    for (const Dimension& dimension : group.dimensions) {
        if (std::ranges::find(left, dimension.id) == left.end() && dimension.id != along) {
            names.push_back(dimension.id);
        }
    }
    return names;
}

/// The far end of a member's first link. Its other links take the ends that follow, unless it is wired in blocks.
Count firstEnd(const Bundle& bundle, Count member, Count members, Count ends) {
    if (bundle.wiring == Wiring::Rails) {
        return member * (ends / bundle.links) / members * bundle.links;
    }
    return bundle.wiring == Wiring::Blocks ? member * ends / members : member * bundle.links % ends;
}

Count distinctEnds(const Bundle& bundle, Count ends) {
    return bundle.wiring == Wiring::Blocks ? 1 : std::min(bundle.links, ends);
}

/// Collects runs between members that exist.
struct RunList {
    Count fromCount;
    Count toCount;
    std::vector<CableRun> runs;

    void add(Count from, Count to, Count cables) {
        if (from < fromCount && to < toCount) {
            runs.push_back({static_cast<Vertex>(from), static_cast<Vertex>(to), static_cast<std::uint32_t>(cables)});
        }
    }
};

/// How many cables recipient `nth` gets when `cables` are shared round-robin among `ways` recipients.
Count dealt(Count cables, Count ways, Count nth) {
    return cables / ways + (nth < cables % ways ? 1 : 0);
}

void layBetweenGroups(const Bundle& bundle, const Group& from, const Group& to, RunList& list) {
    const std::vector<Count> fromBlocks = offsetsAlong(from, bundle.match);
    const std::vector<Count> toBlocks = offsetsAlong(to, bundle.match);
    const std::vector<Count> members = offsetsAlong(from, dimensionsExcept(from, bundle.match));
    const std::vector<Count> ends = offsetsAlong(to, dimensionsExcept(to, bundle.match));
    const Count distinct = distinctEnds(bundle, std::ssize(ends));
    list.runs.reserve(static_cast<std::size_t>(list.fromCount * distinct));
    for (std::size_t block = 0; block < fromBlocks.size(); ++block) {
        for (Count member = 0; member < std::ssize(members); ++member) {
            const Count source = fromBlocks[block] + members[member];
            const Count first = firstEnd(bundle, member, std::ssize(members), std::ssize(ends));
            for (Count link = 0; link < distinct && source < list.fromCount; ++link) {
                list.add(source, toBlocks[block] + ends[(first + link) % std::ssize(ends)],
                         dealt(bundle.links, distinct, link));
            }
        }
    }
}

void layToNeighbours(const Bundle& bundle, const Group& group, RunList& list) {
    const std::vector<Count> places = offsetsAlong(group, {bundle.along});
    // A ring of two has one link, since the link that would close it joins the same pair.
    const std::size_t steps = places.size() - (bundle.wiring == Wiring::Ring && places.size() > 2 ? 0 : 1);
    const std::vector<Count> rows = offsetsAlong(group, dimensionsExcept(group, {}, bundle.along));
    for (const Count row : rows) {
        for (std::size_t step = 0; step < steps; ++step) {
            list.add(row + places[step], row + places[(step + 1) % places.size()], bundle.links);
        }
    }
    // A ring closes over its empty slots. Those cables come last, so that a stored fault keeps its cable's number.
    for (const Count row : rows) {
        const auto filled =
            static_cast<std::size_t>(std::ranges::lower_bound(places, list.fromCount - row) - places.begin());
        if (bundle.wiring == Wiring::Ring && filled > 2 && filled < places.size()) {
            list.add(row + places[filled - 1], row, bundle.links);
        }
    }
}

void layMesh(const Bundle& bundle, const Group& group, RunList& list) {
    const std::vector<Count> sides = offsetsAlong(group, {bundle.along});
    const std::vector<Count> members = offsetsAlong(group, dimensionsExcept(group, bundle.match, bundle.along));
    const Count distinct = std::min(bundle.links, std::ssize(members));
    // A side gives its cables to its members round-robin, one peer after another, starting with the next side.
    const auto endOf = [&](Count side, Count peer, Count link) {
        const Count peersBefore = (peer - side - 1 + std::ssize(sides)) % std::ssize(sides);
        return sides[side] + members[(peersBefore * bundle.links + link) % std::ssize(members)];
    };
    for (const Count block : offsetsAlong(group, bundle.match)) {
        for (Count near = 0; near < std::ssize(sides); ++near) {
            for (Count far = near + 1; far < std::ssize(sides); ++far) {
                for (Count link = 0; link < distinct; ++link) {
                    list.add(block + endOf(near, far, link), block + endOf(far, near, link),
                             dealt(bundle.links, distinct, link));
                }
            }
        }
    }
}

/// Splits each run into its degraded cables and its healthy ones.
std::vector<CableRun> withDegraded(const std::vector<CableRun>& runs, const Bundle& bundle) {
    std::vector<CableRun> split;
    split.reserve(runs.size());
    Count number = 0;
    for (const CableRun& run : runs) {
        const std::size_t first = split.size();
        for (std::uint32_t cable = 0; cable < run.cables; ++cable) {
            const float health = covers(bundle.degraded, number++) ? static_cast<float>(bundle.degradedTo) : 1;
            if (split.size() == first || split.back().health != health) {
                split.push_back({run.from, run.to, 0, health});
            }
            ++split.back().cables;
        }
    }
    return split;
}

Result<> checkFitAlong(const Bundle& bundle, const Group& group) {
    if (!findById(group.dimensions, bundle.along)) {
        return fail("it runs along '{}', but {} has no such dimension", bundle.along, labelOf(group));
    }
    if (bundle.wiring != Wiring::Mesh) {
        return {};
    }
    if (std::ranges::count(bundle.match, bundle.along) > 0) {
        return fail("it cannot both run along '{0}' and stay within each '{0}'", bundle.along);
    }
    return endsInReach(bundle, group, group).map([](Count) {});
}

} // namespace

Result<> checkFit(const Bundle& bundle, const Group& from, const Group& to) {
    if (bundle.wiring == Wiring::Listed) {
        const auto stray = std::ranges::find_if(bundle.listed, [&](const ListedCable& cable) {
            return cable.from >= from.slotCount() || cable.to >= to.slotCount();
        });
        if (stray != bundle.listed.end()) {
            return fail("the listed cable {} ends at a member that is not there; members are numbered from 0",
                        listedCableText(*stray));
        }
        return {};
    }
    if (runsAlongDimension(bundle.wiring) != (from.id == to.id)) {
        return from.id == to.id
                   ? fail("a group is joined to itself by a ring, a line or all to all; choose one of those")
                   : fail("a ring, a line or all to all joins a group to itself; choose another wiring");
    }
    return from.id == to.id ? checkFitAlong(bundle, from) : endsInReach(bundle, from, to).map([](Count) {});
}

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
    RunList list{from.count(), to.count()};
    if (bundle.wiring == Wiring::Listed) {
        for (const ListedCable& cable : bundle.listed) {
            list.add(cable.from, cable.to, cable.cables);
        }
    } else if (bundle.wiring == Wiring::Mesh) {
        layMesh(bundle, from, list);
    } else if (runsAlongDimension(bundle.wiring)) {
        layToNeighbours(bundle, from, list);
    } else {
        layBetweenGroups(bundle, from, to, list);
    }
    std::vector<CableRun> runs = bundle.degraded.empty() ? std::move(list.runs) : withDegraded(list.runs, bundle);
    for (CableRun& run : runs) {
        run.health = covers(from.failed, run.from) || covers(to.failed, run.to) ? 0 : run.health;
        run.from += firstFrom;
        run.to += firstTo;
    }
    return runs;
}

double mostRunsOf(const Bundle& bundle, const Group& from, const Group& to) {
    if (bundle.wiring == Wiring::Listed) {
        return real(std::ssize(bundle.listed));
    }
    if (bundle.wiring == Wiring::Mesh) {
        const Count sides = findById(from.dimensions, bundle.along)->size;
        const Count members = *endsInReach(bundle, from, from) / sides;
        return real(from.slotCount()) / real(members) * real(sides - 1) / 2 * real(std::min(bundle.links, members));
    }
    return runsAlongDimension(bundle.wiring)
               ? real(from.slotCount())
               : real(from.count()) * real(distinctEnds(bundle, *endsInReach(bundle, from, to)));
}

} // namespace scalewright
