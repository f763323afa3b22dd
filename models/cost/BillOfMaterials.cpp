#include "models/cost/BillOfMaterials.h"

#include "models/design/Ids.h"
#include "models/design/QuantityText.h"

#include <algorithm>

namespace scalewright {
namespace {

CostCategory categoryOf(GroupKind kind) {
    constexpr std::array byKind{CostCategory::Nodes, CostCategory::Switches, CostCategory::Storage};
    return byKind.at(static_cast<std::size_t>(kind));
}

const LinkType* cheapestLink(const Bundle& bundle, const Catalog& catalog) {
    const auto priceOf = [](const LinkType& link) { return link.cablePrice + 2 * link.transceiverPrice; };
    const LinkType* cheapest = nullptr;
    for (const LinkType& link : catalog.links) {
        if (link.speed >= bundle.speed && link.reach >= bundle.length &&
            (cheapest == nullptr || priceOf(link) < priceOf(*cheapest))) {
            cheapest = &link;
        }
    }
    return cheapest;
}

void addLine(BillOfMaterials& bill, BillLine line) {
    const auto same = std::ranges::find(bill.lines, line.pricePath, &BillLine::pricePath);
    if (same != bill.lines.end()) {
        same->quantity += line.quantity;
    } else if (line.quantity > 0) {
        bill.lines.push_back(std::move(line));
    }
}

} // namespace

std::string_view titleOf(CostCategory category) {
    constexpr std::array<std::string_view, allCostCategories.size()> titles{"Nodes", "Switches", "Cables and optics",
                                                                            "Storage"};
    return titles.at(static_cast<std::size_t>(category));
}

Money BillOfMaterials::capital() const {
    Money sum;
    for (const CostCategory category : allCostCategories) {
        sum += capital(category);
    }
    return sum;
}

Money BillOfMaterials::capital(CostCategory category) const {
    Money sum;
    for (const BillLine& line : lines) {
        sum += line.category == category ? line.total() : Money();
    }
    return sum;
}

Watts BillOfMaterials::power() const {
    Watts sum;
    for (const BillLine& line : lines) {
        sum += line.power();
    }
    return sum;
}

BillOfMaterials countParts(const SizedCluster& sized, const Catalog& catalog) {
    BillOfMaterials bill;
    for (const Group& group : sized.cluster.groups) {
        const PartFacts part = partOf(group, catalog);
        addLine(bill, {part.name, categoryOf(group.kind), group.count(), part.price, part.power, part.path + ".price"});
    }
    for (std::size_t index = 0; index < sized.cluster.bundles.size(); ++index) {
        const Bundle& bundle = sized.cluster.bundles[index];
        const LinkType* link = cheapestLink(bundle, catalog);
        if (!link) {
            bill.problems.push_back({Severity::Error,
                                     fmt::format("No cable in the catalog carries {} over {}, so these links have no "
                                                 "price. Use slower or shorter ones.",
                                                 text(bundle.speed), text(bundle.length)),
                                     "bundles." + bundle.id});
            continue;
        }
        const Count cables = sized.compiled.cables[index];
        const std::string path = "catalog.links." + link->id;
        if (link->transceiverPrice.value > 0 || link->powerPerEnd.value > 0) {
            addLine(bill, {labelOf(*link) + " transceiver", CostCategory::Links, 2 * cables, link->transceiverPrice,
                           link->powerPerEnd, path + ".transceiver_price"});
        }
        addLine(bill, {labelOf(*link) + " cable", CostCategory::Links, cables, link->cablePrice, Watts(),
                       path + ".cable_price"});
    }
    std::ranges::stable_sort(bill.lines, {}, &BillLine::category);
    return bill;
}

} // namespace scalewright
