#include "reports/content/topology/WiringContent.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/design/cluster/Layout.h"
#include "models/fabric/Cabling.h"
#include "reports/content/topology/TopologyDiagram.h"
#include "reports/content/topology/WiringPages.h"

#include <array>
#include <map>
#include <tuple>

namespace scalewright {
namespace {

constexpr std::size_t mostSheetMembers = 400;
/// A bundle with more runs than this takes too long to lay while the user waits.
constexpr double mostRunsLaid = 1 << 22;
/// Neighbours differ in lightness as well as hue.
constexpr std::array railInks{Ink::Compute, Ink::Latency, Ink::Storage,   Ink::Serial,
                              Ink::Muted,   Ink::Bubble,  Ink::Bandwidth, Ink::Fourth};

Ink railInk(Count rail) {
    return railInks.at(static_cast<std::size_t>(rail) % railInks.size());
}

NodeInside insideOf(const NodeType& node, const Catalog& catalog) {
    const Accelerator& gpu = *findById(catalog.accelerators, node.accelerator);
    const std::string domain =
        node.scaleUpNodes > 1 ? fmt::format(", in a domain of {}", node.gpus * node.scaleUpNodes) : "";
    return {node.gpus, node.nics, node.interconnect,
            fmt::format("{}: {} each{}", labelOf(gpu), text(gpu.scaleUpRate), domain),
            fmt::format("{} × {}", node.nics, labelOf(*findById(catalog.nics, node.nic)))};
}

WireState stateOf(const CableRun& run) {
    if (run.health == 0) {
        return WireState::Down;
    }
    return run.health < 1 ? WireState::Degraded : WireState::Healthy;
}

/// Collects the cables of the members from `first` to `last`, and the members at their far ends.
class SheetBuilder {
public:
    SheetBuilder(const Cluster& cluster, const Group& group, Count first, Count last)
        : m_cluster(cluster), m_group(group), m_first(first), m_last(last), m_tiers(tiersOf(cluster, false)) {
        for (Count member = first; member <= last; ++member) {
            memberAt({SheetRow::Own, &group, member});
        }
    }

    void add(const Bundle& bundle) {
        const Group& from = *findById(m_cluster.groups, bundle.from);
        const Group& to = *findById(m_cluster.groups, bundle.to);
        const bool isOfNodes = bundle.network == Network::Compute && &from != &to &&
                               (from.kind == GroupKind::Node || to.kind == GroupKind::Node);
        const Ink plain = &from == &to ? railInk(m_directBundles++) : Ink::Muted;
        if (&from == &to) {
            m_legend.push_back(
                {bundle.along.empty() ? "Within the group" : "Along " + bundle.along, Mark::Line, plain});
        }
        const CableRun* before = nullptr;
        Count link = 0;
        for (const CableRun& run : layCables(bundle, from, to)) {
            // A member's links are laid in the order of its rails, and a partly degraded one as several runs.
            link = before && before->from == run.from ? link + (before->to == run.to ? 0 : 1) : 0;
            before = &run;
            if (!isOwn(from, run.from) && !isOwn(to, run.to)) {
                continue;
            }
            const bool isRail = bundle.wiring == Wiring::Rails;
            const Count leaf = to.kind == GroupKind::Node ? run.from : run.to;
            const Ink ofLeaf = isOfNodes ? railInk(leaf) : plain;
            addRun({keyOf(from, run.from, bundle), keyOf(to, run.to, bundle), run, isRail ? railInk(link) : ofLeaf},
                   isRail ? std::optional(link) : std::nullopt);
        }
    }

    void finish(WiringSheet& sheet) {
        std::map<Key, std::size_t> indices;
        for (auto& [key, member] : m_members) {
            indices[key] = sheet.members.size();
            sheet.members.push_back(std::move(member));
        }
        for (const KeyedRun& each : m_runs) {
            const bool startsHere = std::get<SheetRow>(each.from) == SheetRow::Own;
            sheet.wires.push_back({indices[startsHere ? each.from : each.to], indices[startsHere ? each.to : each.from],
                                   each.run.cables, each.ink, stateOf(each.run)});
        }
        for (Count rail = 0; rail < std::min(m_rails, std::ssize(railInks)); ++rail) {
            const bool repeats = rail + std::ssize(railInks) < m_rails;
            sheet.legend.push_back({fmt::format("Rail {}{}", rail, repeats ? "…" : ""), Mark::Line, railInk(rail)});
        }
        sheet.legend.insert(sheet.legend.end(), m_legend.begin(), m_legend.end());
        if (std::ranges::count(sheet.wires, WireState::Degraded, &SheetWire::state) > 0) {
            sheet.legend.push_back({"Degraded", Mark::Dashes, Ink::Text});
        }
        if (std::ranges::any_of(sheet.members, &SheetMember::isDown)) {
            sheet.legend.push_back({"Down", Mark::Fill, Ink::Error});
        }
        if (m_cablesLeftOut > 0) {
            sheet.note += fmt::format("There is no room to draw {} more. ", counted(m_cablesLeftOut, "cable"));
        }
    }

private:
    /// Groups are elements of one list, so their addresses are in the cluster's order.
    using Key = std::tuple<SheetRow, const Group*, Count>;

    struct KeyedRun {
        Key from;
        Key to;
        CableRun run;
        Ink ink;
    };

    bool isOwn(const Group& group, Count member) const {
        return &group == &m_group && member >= m_first && member <= m_last;
    }

    /// Switches of a higher tier are above a switch. A node has its compute network above, and its storage below.
    Key keyOf(const Group& group, Count member, const Bundle& bundle) const {
        const auto tierOf = [&](const Group& each) { return m_tiers[&each - m_cluster.groups.data()]; };
        const bool isAbove = m_group.kind == GroupKind::Switch
                                 ? group.kind == GroupKind::Switch && tierOf(group) >= tierOf(m_group)
                                 : m_group.kind == GroupKind::Storage || bundle.network == Network::Compute;
        const SheetRow side = isAbove ? SheetRow::Above : SheetRow::Below;
        return {isOwn(group, member) ? SheetRow::Own : side, &group, member};
    }

    SheetMember& memberAt(const Key& key) {
        const auto [found, isNew] = m_members.try_emplace(key);
        if (const auto& [row, group, number] = key; isNew) {
            found->second = {group->id,
                             number,
                             row,
                             labelOf(*group),
                             number < std::ssize(group->memberNames) ? group->memberNames[number] : "",
                             group->kind == GroupKind::Switch ? Ink::Muted : inkOf(group->kind),
                             covers(group->failed, number)};
        }
        return found->second;
    }

    void addRun(const KeyedRun& each, std::optional<Count> rail) {
        const bool needsRoom = !m_members.contains(each.from) || !m_members.contains(each.to);
        if ((needsRoom && m_members.size() >= mostSheetMembers) || real(std::ssize(m_runs)) >= 4 * wiresPerSheet) {
            m_cablesLeftOut += each.run.cables;
            return;
        }
        m_runs.push_back(each);
        memberAt(each.from);
        SheetMember& end = memberAt(each.to);
        if (rail) {
            end.rail = rail;
            end.ink = each.ink;
            m_rails = std::max(m_rails, *rail + 1);
        }
    }

    const Cluster& m_cluster;
    const Group& m_group;
    Count m_first;
    Count m_last;
    std::vector<int> m_tiers;
    std::map<Key, SheetMember> m_members;
    std::vector<KeyedRun> m_runs;
    std::vector<LegendEntry> m_legend;
    Count m_rails = 0;
    Count m_directBundles = 0;
    Count m_cablesLeftOut = 0;
};

} // namespace

WiringSheet wiringSheet(const Cluster& cluster, const Catalog& catalog, const Group& group, Count member) {
    const Count each = membersPerSheet(cluster, group);
    WiringSheet sheet{.pages = std::max<Count>(1, divideRoundingUp(group.count(), each))};
    sheet.page = std::clamp<Count>(member / each, 0, sheet.pages - 1);
    const Count first = sheet.page * each;
    const Count last = std::min(first + each, group.count()) - 1;
    sheet.title = sheetTitle(group, first, last);
    SheetBuilder builder(cluster, group, first, last);
    for (const Bundle& bundle : cluster.bundles) {
        if (const double runs = runsAtGroup(cluster, bundle, group); runs > mostRunsLaid) {
            sheet.note += fmt::format("The bundle '{}' has too many cables to draw. ", bundle.id);
        } else if (runs > 0) {
            builder.add(bundle);
        }
    }
    builder.finish(sheet);
    if (group.kind == GroupKind::Node) {
        sheet.inside = insideOf(*findById(catalog.nodes, group.part), catalog);
    }
    return sheet;
}

std::string sheetMemberText(const WiringSheet& sheet, std::size_t index) {
    const SheetMember& member = sheet.members[index];
    Count cables = 0;
    Count degraded = 0;
    for (const SheetWire& wire : sheet.wires) {
        const Count own = wire.from == index || wire.to == index ? wire.cables : 0;
        cables += own;
        degraded += wire.state == WireState::Degraded ? own : 0;
    }
    return fmt::format("{}, no. {}{}{}{}: {}{}{}", member.groupName, member.number,
                       member.name.empty() ? "" : fmt::format(" ({})", member.name),
                       member.rail ? fmt::format(", rail {}", *member.rail) : "", member.isDown ? ", down" : "",
                       counted(cables, "cable"), member.row == SheetRow::Own ? "" : " on this page",
                       degraded > 0 ? fmt::format(", {} degraded", countText(degraded)) : "");
}

} // namespace scalewright
