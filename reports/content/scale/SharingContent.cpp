#include "reports/content/scale/SharingContent.h"

#include "models/core/QuantityText.h"
#include "reports/wording/FleetWording.h"

#include <algorithm>
#include <array>

namespace scalewright {
namespace {

template <Unit U>
Cell usedAmountCell(Quantity<U> amount) {
    return amount.value > 0 ? quantityCell(amount) : Cell{noFigure};
}

Table peakTable(const SharingResult& sharing) {
    Table table{{{"At the peak of"}, {"GPUs", true}, {"GPU memory", true}, {"Fabric", true}, {"Storage", true}}};
    const auto add = [&](const std::string& label, const ResourceUse& use) -> Row& {
        return table.add({label, countCell(use.gpus), usedAmountCell(use.memory), usedAmountCell(use.fabric),
                          usedAmountCell(use.storage)});
    };
    for (const TenantDay& tenant : sharing.asked.tenants) {
        add(tenant.name, mostOf(tenant.hours));
    }
    add("Each by itself, added up", sumOfPeaks(sharing.asked));
    add("All together", sharing.asked.peak).isStressed = !sharing.queues;
    if (sharing.queued.nodes < sharing.asked.nodes || sharing.queues) {
        add("All together, with batch work queued", sharing.queued.peak).isStressed = sharing.queues;
    }
    add("What is drawn", sharing.capacity);
    return table;
}

std::string queueingText(const SharingResult& sharing, const BillOfMaterials& bill, Formatter format) {
    const Count saved = sharing.asked.nodes - sharing.queued.nodes;
    if (saved == 0) {
        const bool anyWaits = std::ranges::any_of(
            sharing.asked.tenants, [](const TenantDay& tenant) { return tenant.waitingJob.has_value(); });
        return anyWaits ? "Queueing the batch work would save no node."
                        : "No job is marked as able to wait, so queueing saves nothing.";
    }
    const Money capital = bill.capital() * real(saved * sharing.gpusPerNode) / real(sharing.capacity.gpus);
    return fmt::format(
        "Queueing the batch work {} {} of {}, or about {} of capital. It moves {} of that work to a later hour.",
        sharing.queues ? "saves" : "would save", countText(saved), counted(sharing.asked.nodes, "node"),
        format.money(capital), percentText(sharing.queued.delayedShare));
}

} // namespace

Plot sharedDayPlot(const SharingResult& sharing) {
    constexpr std::array inks{Ink::First, Ink::Second, Ink::Third, Ink::Fourth, Ink::Muted, Ink::Variance};
    const SharedDay& shared = sharing.judged();
    const double drawn = real(sharing.capacity.gpus);
    Plot plot{.title = fmt::format("The workloads peak at {} together, and at {} apart",
                                   counted(shared.peak.gpus, "GPU"), countText(sumOfPeaks(sharing.asked).gpus)),
              .x = {"Hour of the day",
                    0,
                    hoursInDay,
                    [](double at) { return hourText(static_cast<std::size_t>(at)); },
                    {0, 4, 8, 12, 16, 20, hoursInDay}},
              .y = {"GPUs", 0, 1.05 * std::max(drawn, real(shared.peak.gpus)),
                    [](double gpus) { return roundedText(gpus, Unit::None); }},
              .scale = PlotScale::Linear};
    ByHour<double> below{};
    for (std::size_t at = 0; at < hoursInDay; ++at) {
        plot.readouts.push_back({static_cast<double>(at) + 0.5,
                                 {fmt::format("{}, {}", hourText(at), counted(shared.hours.at(at).gpus, "GPU"))}});
    }
    for (const TenantDay& tenant : shared.tenants) {
        Series band{{tenant.name, Mark::Fill, inks.at(plot.series.size() % inks.size())}};
        for (std::size_t at = 0; at < hoursInDay; ++at) {
            const auto from = static_cast<double>(at);
            band.lower.insert(band.lower.end(), {{from, below.at(at)}, {from + 1, below.at(at)}});
            below.at(at) += real(tenant.hours.at(at).gpus);
            band.points.insert(band.points.end(), {{from, below.at(at)}, {from + 1, below.at(at)}});
            plot.readouts[at].lines.push_back(fmt::format("{} {}", tenant.name, countText(tenant.hours.at(at).gpus)));
        }
        plot.series.push_back(std::move(band));
    }
    plot.levels = {{{"Drawn, " + countText(sharing.capacity.gpus), Mark::Dashes, Ink::Text}, drawn}};
    return plot;
}

Passages sharingPassages(const SharingResult& sharing, const BillOfMaterials& bill, Formatter format) {
    return {sharedDayPlot(sharing), Prose{ProseRole::Body, queueingText(sharing, bill, format)}, peakTable(sharing),
            Prose{ProseRole::Caption,
                  "Each resource is at its own busiest hour. Traffic is a mean over the hour. A "
                  "service is sized for each hour's load, and jobs are taken to pack without gaps."}};
}

} // namespace scalewright
