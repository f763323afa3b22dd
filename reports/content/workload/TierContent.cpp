#include "reports/content/workload/TierContent.h"

#include "models/core/QuantityText.h"
#include "models/workload/training/TierTraffic.h"
#include "reports/content/workload/ActivityContent.h"

#include <algorithm>

namespace scalewright {
namespace {

/// Parallel to trafficActivities.
constexpr std::array trafficInks{Ink::First, Ink::Muted, Ink::Fourth, Ink::Third, Ink::Second};

struct NamedTier {
    std::string name;
    TierBytes bytes;
};

std::vector<NamedTier> namedTiers(const TrainedOption& trained) {
    const TierTraffic traffic = trafficByTier(trained.detail, trained.fabric);
    std::vector<NamedTier> tiers{{"Inside scale-up domains", traffic.scaleUp}};
    for (std::size_t cut = 0; cut < traffic.cuts.size(); ++cut) {
        const Count nodes = std::ranges::max(trained.fabric.cuts[cut].runs, {}, &DomainRun::nodesEach).nodesEach;
        if (cut == 0) {
            tiers.push_back({"Through the NICs", traffic.cuts[cut]});
        } else if (nodes > trained.fabric.scaleUpNodes) {
            tiers.push_back({"Between blocks of " + counted(nodes, "node"), traffic.cuts[cut]});
        }
    }
    return tiers;
}

std::string tierFinding(const std::vector<NamedTier>& tiers, double ranks) {
    const Bytes inside = tiers.front().bytes.total();
    const Bytes outside = tiers.size() > 1 ? tiers[1].bytes.total() : Bytes();
    const std::string sent = text((inside + outside) / ranks);
    if (outside.value == 0) {
        return fmt::format("Each GPU sends {} a step, and none of it reaches the network", sent);
    }
    return fmt::format("Each GPU sends {} a step, and {} of it reaches the network", sent,
                       percentText(outside / (inside + outside)));
}

} // namespace

TierFigures tierFigures(const TrainedOption& trained) {
    if (trained.detail.traffic.empty()) {
        return {.note = "This job sends nothing between GPUs."};
    }
    const std::vector<NamedTier> tiers = namedTiers(trained);
    const double ranks = real(trained.detail.ranks);
    TierFigures figures{
        {.title = tierFinding(tiers, ranks), .unit = Unit::Data},
        {{{"A step, for each GPU"}}},
        "Payload sent in one step. A block is the set of nodes that one tier of the fabric joins, so traffic between "
        "blocks is also counted through the NICs. Gathers and reductions are counted as rings."};
    for (const NamedTier& tier : tiers) {
        figures.chart.rows.push_back({tier.name, {}, text(tier.bytes.total() / ranks)});
        figures.table.add({tier.name});
    }
    for (std::size_t kind = 0; kind < trafficActivities.size(); ++kind) {
        if (std::ranges::none_of(tiers, [&](const NamedTier& tier) { return tier.bytes.byKind.at(kind).value > 0; })) {
            continue;
        }
        const std::string title(titleOf(trafficActivities.at(kind)));
        figures.chart.legend.push_back({title, Mark::Fill, trafficInks.at(kind)});
        figures.table.columns.push_back({title, true});
        for (std::size_t row = 0; row < tiers.size(); ++row) {
            const Bytes bytes = tiers[row].bytes.byKind.at(kind) / ranks;
            figures.table.rows[row].cells.push_back(bytes.value > 0 ? quantityCell(bytes) : Cell{"none", Ink::Muted});
            if (std::vector<BarSegment>& segments = figures.chart.rows[row].segments; bytes.value > 0) {
                const double from = segments.empty() ? 0 : segments.back().to;
                segments.push_back({from, from + bytes.value, trafficInks.at(kind)});
            }
        }
    }
    figures.table.columns.push_back({"All GPUs", true});
    for (std::size_t row = 0; row < tiers.size(); ++row) {
        figures.table.rows[row].cells.push_back(quantityCell(tiers[row].bytes.total()));
    }
    return figures;
}

} // namespace scalewright
