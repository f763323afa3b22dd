#include "reports/wording/ReferenceWording.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/evidence/input/Fields.h"
#include "models/project/BuiltIn.h"
#include "reports/wording/OptionWording.h"

#include <fmt/ranges.h>

#include <array>

namespace scalewright {
namespace {

constexpr std::size_t longestEntryOptionName = 40;
constexpr std::string_view undercountNote =
    "Its HPL rate is above the FP64 peak of that many accelerators, so it may have more than its cores suggest.";

std::string powerUnknown(const RankingEntry& entry) {
    if (entry.power.value == 0) {
        return "Its power: this file gives none for it.";
    }
    if (entry.powerSource == ListedPower::Derived) {
        return "Its measured power: the list's authors estimated this figure.";
    }
    return "The power of the whole site: the figure is of an HPL run, and may leave out storage and cooling.";
}

std::string acceleratorsNote(const RankingEntry& entry, const ListedAccelerators& listed) {
    if (entry.accelerator.empty()) {
        return fmt::format("The list's {} cores make {} processors.", countText(entry.cores), countText(listed.count));
    }
    if (entry.acceleratorCores > 0) {
        return fmt::format("The list's {} accelerator cores, at {} each, make {}{} of {}.",
                           countText(entry.acceleratorCores), listed.coresEach, listed.isEstimate ? "about " : "",
                           countText(listed.count), entry.accelerator);
    }
    return fmt::format("The file gives only all {} cores together, from which {} of {} are estimated.",
                       countText(entry.cores), countText(listed.count), entry.accelerator);
}

std::string networkNote(const RankingEntry& entry, const EntryCluster& drawn, const NodeType& node) {
    const NicType& nic = *findById(drawn.catalog.nics, node.nic);
    std::string note = entry.interconnect.empty() ? "The list names no interconnect."
                                                  : fmt::format("The list's interconnect is {}.", entry.interconnect);
    if (drawn.listed.protocol == Protocol::Unstated ||
        (drawn.listed.protocol == Protocol::Proprietary && nic.protocol != Protocol::Proprietary)) {
        note += " InfiniBand is used in its place.";
    } else if (drawn.listed.speed.value > 0 && drawn.listed.speed != nic.portSpeed) {
        note += fmt::format(" The catalog has no NIC of {} for it, so the links run at {}.", text(drawn.listed.speed),
                            text(nic.portSpeed));
    }
    return note;
}

} // namespace

std::string listTitle(const RankingList& list, ListEdition edition) {
    return fmt::format("{}, {}", titleOf(list.kind), edition.title());
}

std::string efficiencyText(double flopsPerWatt) {
    return text(FlopsPerSecond(flopsPerWatt)) + " a watt";
}

std::string ordinalText(Count place) {
    constexpr std::array<std::string_view, 4> endings{"th", "st", "nd", "rd"};
    const bool isRegular = place % 10 > 3 || place % 100 / 10 == 1;
    return fmt::format("{}{}", countText(place), endings.at(isRegular ? 0 : static_cast<std::size_t>(place % 10)));
}

std::vector<std::string> unknownsOf(const RankingEntry& entry, const RankingList& list) {
    std::vector<std::string> unknowns{
        "How many nodes it has, and how a node's accelerators are joined. The list counts only the cores of the run.",
        networkOf(entry).rails > 0 ? "The network's topology and oversubscription."
                                   : "The network's topology and oversubscription, and how many links each node has.",
        "Its speed in training or serving. HPL and HPCG are FP64, and HPL asks little of the network.",
        "Its price, storage, failure rate and utilisation.", powerUnknown(entry)};
    if (isUndercounted(entry, builtInLibrary().catalog)) {
        unknowns.push_back(fmt::format("Whether the count of accelerators is right. {}", undercountNote));
    }
    if (entry.peak.value == 0) {
        unknowns.emplace_back("Its peak: this file has no Rpeak. The TOP500 spreadsheet of the same edition has.");
    } else if (!entry.accelerator.empty()) {
        unknowns.emplace_back("Whether Rpeak counts matrix units, and at which clock. Submitters differ, so HPL over "
                              "peak compares poorly between makers.");
    }
    if (entry.hpcg.value == 0) {
        unknowns.emplace_back(listMedian(list, &RankingEntry::hpcgOverHpl) > 0
                                  ? "Its HPCG rate: none was submitted."
                                  : "Its HPCG rate: this file has none. TOP500 spreadsheets have them from June 2017.");
    } else {
        unknowns.emplace_back("Whether HPCG ran on as many nodes as HPL.");
    }
    return unknowns;
}

std::string entryOptionName(const RankingEntry& entry) {
    const std::string_view label = entry.label();
    return fmt::format("Like {}", label.empty() ? "a listed system"
                                                : clipped(label.substr(0, label.find(',')), longestEntryOptionName));
}

std::string entryClusterNote(const RankingEntry& entry, const std::string& title, const EntryCluster& drawn) {
    const FabricSpec& spec = drawn.spec;
    const NodeType& node = *findById(drawn.catalog.nodes, spec.nodeType);
    std::vector<std::string> assumed{
        fmt::format("{} of the catalog's “{}”", counted(spec.nodes, "node"),
                    labelOf(*findById(drawn.catalog.nodes, drawn.baseNodeType))),
        fmt::format("{} × “{}” in each", node.nics, labelOf(*findById(drawn.catalog.nics, node.nic))),
        spec.topology == Topology::Torus
            ? "a torus of three dimensions"
            : fmt::format("a {} network of “{}” with no oversubscription", generatorOf(spec.topology).name,
                          labelOf(*findById(drawn.catalog.switches, spec.switchType)))};
    if (!spec.storageType.empty()) {
        assumed.emplace_back("storage for the project's work");
    }
    return fmt::format("Started from {}, rank {} of {}. {}{} {} Assumed: {}; and the catalog's prices and power.",
                       entry.label(), entry.rank, title,
                       acceleratorsNote(entry, entry.accelerators.value_or(ListedAccelerators())),
                       isUndercounted(entry, builtInLibrary().catalog) ? fmt::format(" {}", undercountNote) : "",
                       networkNote(entry, drawn, node), fmt::join(assumed, "; "));
}

std::string placementFinding(const PlacedOption& option, const RankingList& list) {
    if (!option.placement) {
        return fmt::format("{} cannot be ranked among the entries: {}", quotedName(option.name),
                           option.placement.error().message);
    }
    const Count entries = std::ssize(list.entries);
    const Count place = option.placement->placeByHpl;
    return fmt::format(
        "As modelled, {} would reach {} in HPL, {}", quotedName(option.name), text(option.placement->hpl),
        place > entries ? fmt::format("below all {}", counted(entries, "entry", "entries"))
                        : fmt::format("{}, ahead of {} of the {}", ordinalText(place), countText(entries + 1 - place),
                                      counted(entries, "entry", "entries")));
}

std::string peersText(const ListPlacement& placement) {
    // In the order of HplPeers.
    constexpr std::array<std::string_view, 4> kinds{"with this GPU", "of its architecture", "with any GPU",
                                                    "of any kind"};
    return fmt::format("{} {}", countText(placement.peerCount), kinds.at(static_cast<std::size_t>(placement.peers)));
}

} // namespace scalewright
