#include "reports/content/evidence/ReferenceContent.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "reports/wording/OptionWording.h"
#include "reports/wording/ReferenceWording.h"

#include <fmt/ranges.h>

namespace scalewright {
namespace {

constexpr double listPlotMargin = 1.6;
constexpr double gigaflopsPerWatt = 1e9;
/// An efficiency that is this far from HPL over power is not of the same run.
constexpr double otherRunGap = 0.02;
constexpr const char* notListed = "not given";

template <Unit U>
Cell listedCell(Quantity<U> figure) {
    return figure.value > 0 ? quantityCell(figure) : Cell{noFigure};
}

Cell listedShareCell(double share) {
    return share > 0 ? shareCell(share) : Cell{noFigure};
}

Cell perWattCell(double flopsPerWatt) {
    return flopsPerWatt > 0 ? numberCell(flopsPerWatt / gigaflopsPerWatt, Unit::None) : Cell{noFigure};
}

/// A whole description is too long for a row, so an entry with no name goes by its model.
std::string shortLabel(const RankingEntry& entry) {
    return entry.name.empty() ? entry.computer.substr(0, entry.computer.find(',')) : entry.name;
}

std::string orNotListed(const std::string& words) {
    return words.empty() ? notListed : words;
}

std::string acceleratorLine(const RankingEntry& entry) {
    if (entry.accelerator.empty()) {
        return "none named";
    }
    const ListedAccelerators listed = entry.accelerators.value_or(ListedAccelerators());
    if (listed.count == 0) {
        return entry.accelerator;
    }
    return fmt::format("{}{} × {}", listed.isEstimate ? "about " : "", countText(listed.count), entry.accelerator);
}

std::string nodeLine(const RankingEntry& entry) {
    const ListedAccelerators listed = entry.accelerators.value_or(ListedAccelerators());
    const std::string model = entry.computer.substr(0, entry.computer.find(','));
    if (entry.accelerator.empty() || listed.count == 0 || entry.sockets() == 0) {
        return orNotListed(model);
    }
    const double each = toDigits(real(listed.count) / real(entry.sockets()), 2);
    return fmt::format("{}{}{:g} accelerator{} for each processor", model, model.empty() ? "" : "; ", each,
                       each == 1 ? "" : "s");
}

Table entryHardwareTable(const RankingEntry& entry) {
    std::vector<std::string> place{entry.site, entry.country,
                                   entry.installedYear > 0 ? std::to_string(entry.installedYear) : ""};
    std::erase(place, "");
    Table table{{{"Part"}, {"As listed"}}};
    table.add({"Site", orNotListed(fmt::format("{}", fmt::join(place, ", ")))});
    table.add({"Node", nodeLine(entry)});
    table.add({"Processors", entry.sockets() > 0 && !entry.processor.empty()
                                 ? fmt::format("{} × {}", countText(entry.sockets()), entry.processor)
                                 : orNotListed(entry.processor)});
    table.add({"Accelerators", acceleratorLine(entry)});
    table.add({"Interconnect", orNotListed(entry.interconnect)});
    return table;
}

Table entryFigureTable(const RankingEntry& entry, const RankingList& list) {
    const auto median = [&](double (RankingEntry::*figure)() const) { return listMedian(list, figure); };
    Table table{{{"Figure"}, {"This entry", true}, {"The list's median", true}}};
    table.add({"Peak (Rpeak)", listedCell(entry.peak)});
    table.add({"HPL (Rmax)", listedCell(entry.hpl)});
    table.add(
        {"HPL over peak", listedShareCell(entry.hplOverPeak()), listedShareCell(median(&RankingEntry::hplOverPeak))});
    table.add({"HPCG", listedCell(entry.hpcg)});
    table.add(
        {"HPCG over HPL", listedShareCell(entry.hpcgOverHpl()), listedShareCell(median(&RankingEntry::hpcgOverHpl))});
    table.add({"Power", listedCell(entry.power)});
    table.add({"Energy efficiency, GFLOP/s a watt", perWattCell(entry.efficiency()),
               perWattCell(median(&RankingEntry::efficiency))});
    return table;
}

Readout entryReadout(const RankingEntry& entry, double x) {
    Readout readout{
        x, {fmt::format("{}. {}", entry.rank, shortLabel(entry)), "HPL " + text(entry.hpl)}, entry.hpl.value};
    if (entry.power.value > 0) {
        readout.lines.push_back(fmt::format("{}, {}", text(entry.power), efficiencyText(entry.efficiency())));
    }
    return readout;
}

void fitListAxes(Plot& plot) {
    std::vector<QPointF> points;
    for (const Series& series : plot.series) {
        points.insert(points.end(), series.points.begin(), series.points.end());
    }
    const auto [left, right] = std::ranges::minmax(points, {}, &QPointF::x);
    const auto [low, high] = std::ranges::minmax(points, {}, &QPointF::y);
    plot.x.min = left.x() / listPlotMargin;
    plot.x.max = right.x() * listPlotMargin;
    plot.y.min = low.y() / listPlotMargin;
    plot.y.max = high.y() * listPlotMargin;
}

/// Options that share a marker share its tag.
void tagOption(Plot& plot, PointTag tag) {
    const auto shared = std::ranges::find(plot.tags, tag.point, &PointTag::point);
    if (shared == plot.tags.end()) {
        plot.tags.push_back(std::move(tag));
    } else {
        shared->label += "; " + tag.label;
        shared->isMinor = shared->isMinor && tag.isMinor;
    }
}

/// HPL against power or, for a list that gives no power, against the place by HPL.
Plot placementPlot(std::span<const PlacedOption> options, const std::string& featuredId, const RankingList& list,
                   const std::string& title, const RankingEntry* marked) {
    const bool hasPower = listMedian(list, &RankingEntry::hplPerWatt) > 0;
    const auto across = [&](const RankingEntry& entry) {
        const auto isAhead = [&](const RankingEntry& other) { return other.hpl > entry.hpl; };
        return hasPower ? entry.power.value : real(1 + std::ranges::count_if(list.entries, isAhead));
    };
    Plot plot{.x = {.title = hasPower ? "Power" : "Place by HPL",
                    .label = [hasPower](double at) { return hasPower ? text(Watts(at)) : fmt::format("{:g}", at); }},
              .y = {.title = "HPL, FP64", .label = [](double rate) { return text(FlopsPerSecond(rate)); }},
              .scale = PlotScale::Decades};
    constexpr std::size_t fewEntries = 60;
    Series entries{.look = {title, Mark::Dots, Ink::Text}, .dotSize = list.entries.size() <= fewEntries ? 9.0 : 5.0};
    for (const RankingEntry& entry : list.entries) {
        if (const double x = across(entry); x > 0) {
            entries.points.emplace_back(x, entry.hpl.value);
            plot.readouts.push_back(entryReadout(entry, x));
        }
    }
    if (entries.points.size() < list.entries.size()) {
        entries.look.label += fmt::format(": the {} with a power", countText(std::ssize(entries.points)));
    }
    plot.series.push_back(std::move(entries));
    if (marked != nullptr && across(*marked) > 0) {
        plot.series.push_back(
            {{shortLabel(*marked), Mark::Rings, Ink::Second}, {{across(*marked), marked->hpl.value}}});
    }
    Series modelled{.look = {"Options, modelled", Mark::Diamonds, Ink::Accent}, .dotSize = 12};
    for (const PlacedOption& option : options) {
        const ListPlacement placed = option.placement.value_or(ListPlacement());
        if (const double x = hasPower ? placed.power.value : real(placed.placeByHpl); x > 0) {
            tagOption(plot, {modelled.points.emplace_back(x, placed.hpl.value), option.name, option.id != featuredId});
            plot.readouts.push_back(
                {x,
                 {option.name, "HPL " + text(placed.hpl) + ", modelled", text(placed.power) + ", rated"},
                 placed.hpl.value});
        }
    }
    if (!modelled.points.empty()) {
        plot.series.push_back(std::move(modelled));
    }
    std::ranges::stable_sort(plot.tags, {}, &PointTag::isMinor);
    std::ranges::stable_sort(plot.readouts, {}, &Readout::x);
    fitListAxes(plot);
    return plot;
}

std::string hplRangeText(const ListPlacement& placed) {
    const double unit = displayScaleOf(placed.highHpl.value, Unit::WorkRate);
    return fmt::format("{} to {}", roundedText(placed.lowHpl.value / unit, Unit::None), text(placed.highHpl));
}

std::string placeAmong(Count place, Count entries) {
    if (place == 0) {
        return noFigure;
    }
    return place > entries ? "below all" : fmt::format("{} of {}", ordinalText(place), countText(entries + 1));
}

/// One table of rates and one of power, with what they rest on. Empty if no option has a place.
Passages placementTables(std::span<const PlacedOption> options, const RankingList& list) {
    const Count withEfficiency =
        std::ranges::count_if(list.entries, [](const RankingEntry& entry) { return entry.efficiency() > 0; });
    Table rates{{{"Modelled"}, {"HPL", true}, {"80% range", true}, {"Place", true}}};
    Table power{{{"Modelled"}, {"FP64 peak", true}, {"Rated power", true}, {"GFLOP/s a watt", true}, {"Place", true}}};
    std::vector<std::string> peers;
    for (const PlacedOption& option : options) {
        if (option.placement) {
            const ListPlacement& placed = *option.placement;
            rates.add({option.name, listedCell(placed.hpl), hplRangeText(placed),
                       placeAmong(placed.placeByHpl, std::ssize(list.entries))});
            peers.push_back(fmt::format("for {}, {}", quotedName(option.name), peersText(placed)));
            power.add({option.name, listedCell(placed.peak), listedCell(placed.power), perWattCell(placed.efficiency()),
                       placeAmong(placed.placeByEfficiency, withEfficiency)});
        }
    }
    return rates.rows.empty()
               ? Passages()
               : Passages{std::move(rates), std::move(power),
                          Prose{ProseRole::Caption, fmt::format("The entries on which each estimate is based: {}.",
                                                                fmt::join(peers, "; "))}};
}

} // namespace

Table entryTable(const RankingList& list, std::string_view words) {
    // In the order of RankingKind.
    constexpr std::array<const char*, 3> headings{"HPL", "GFLOP/s a watt", "HPCG"};
    const auto kind = static_cast<std::size_t>(list.kind);
    Table table{{{"Rank", true}, {"System"}, {headings.at(kind), true}}};
    for (const RankingEntry& entry : list.entries) {
        if (matchesWords(entry, words)) {
            const std::array figures{listedCell(entry.hpl), perWattCell(entry.efficiency()), listedCell(entry.hpcg)};
            table.add({countCell(entry.rank), shortLabel(entry), figures.at(kind)}).path = std::to_string(entry.rank);
        }
    }
    return table;
}

Passages listPassages(const RankingList& list, const std::string& title, std::size_t mostEntries) {
    Table table{{{"Rank", true},
                 {"System"},
                 {"HPL", true},
                 {"Of peak", true},
                 {"HPCG/HPL", true},
                 {"Power", true},
                 {"GFLOP/s/W", true}}};
    for (const RankingEntry& entry : std::span(list.entries).first(std::min(mostEntries, list.entries.size()))) {
        table.add({countCell(entry.rank), shortLabel(entry), listedCell(entry.hpl),
                   listedShareCell(entry.hplOverPeak()), listedShareCell(entry.hpcgOverHpl()), listedCell(entry.power),
                   perWattCell(entry.efficiency())});
    }
    const Count withPower = std::ranges::count_if(list.entries, [](const auto& each) { return each.power.value > 0; });
    return {Prose{ProseRole::Finding,
                  fmt::format("{}: {}, {} of them with their power", title,
                              counted(std::ssize(list.entries), "entry", "entries"), countText(withPower))},
            std::move(table)};
}

Passages worksheetPassages(const RankingEntry& entry, const RankingList& list, const std::string& title) {
    const bool hasOtherRank = list.kind != RankingKind::Top500 && entry.top500Rank > 0;
    Passages passages{
        Prose{ProseRole::Finding,
              fmt::format("{} is {} in {}{}", shortLabel(entry), ordinalText(entry.rank), title,
                          hasOtherRank ? fmt::format(", and {} in the TOP500", ordinalText(entry.top500Rank)) : "")},
        entryHardwareTable(entry), entryFigureTable(entry, list)};
    if (entry.power.value > 0 && std::abs(entry.efficiency() / entry.hplPerWatt() - 1) > otherRunGap) {
        passages.emplace_back(
            Prose{ProseRole::Caption,
                  fmt::format("HPL over power is {}. The list's efficiency is of another run{}.",
                              efficiencyText(entry.hplPerWatt()),
                              entry.powerSource == ListedPower::Optimized ? ", which was tuned for it" : "")});
    }
    passages.emplace_back(Prose{ProseRole::Finding, "What the list cannot tell"});
    for (const std::string& unknown : unknownsOf(entry, list)) {
        passages.emplace_back(Prose{ProseRole::Body, unknown});
    }
    return passages;
}

Passages placementPassages(std::span<const PlacedOption> options, const std::string& featuredId,
                           const RankingList& list, const std::string& title, const RankingEntry* marked) {
    Plot plot = placementPlot(options, featuredId, list, title, marked);
    const PlacedOption* featured = findById(options, featuredId);
    plot.title = featured != nullptr ? placementFinding(*featured, list) : title;
    Passages passages{std::move(plot)};
    if (Passages tables = placementTables(options, list); !tables.empty()) {
        append(passages, std::move(tables));
        passages.emplace_back(
            Prose{ProseRole::Caption,
                  fmt::format(
                      "The options are modelled, and no HPL run stands behind them. Each option's HPL rate is its "
                      "GPUs' FP64 peak times the median share that entries of {} reach. That peak counts matrix units, "
                      "so it can be twice an entry's Rpeak. An option's power is the rating of all its hardware, while "
                      "an entry's is what it drew during HPL, so the option's energy efficiency is understated.",
                      title)});
    }
    for (const PlacedOption& option : options) {
        if (!option.placement) {
            passages.emplace_back(Prose{ProseRole::Caption, placementFinding(option, list) + "."});
        }
    }
    return passages;
}

} // namespace scalewright
