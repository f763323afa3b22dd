#include "reports/content/scale/SharingContent.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/demand/service/ServiceNeed.h"
#include "reports/content/scale/FleetContent.h"
#include "reports/content/scale/FleetPlots.h"

namespace scalewright {
namespace {

template <Unit U>
std::string textOrNone(Quantity<U> amount) {
    return amount.value > 0 ? text(amount) : noFigure;
}

Table peakTable(const SharingResult& sharing) {
    Table table{{{"At the peak of"}, {"GPUs", true}, {"GPU memory", true}, {"Fabric", true}, {"Storage", true}}};
    const auto add = [&](const std::string& label, const ResourceUse& use) -> Row& {
        return table.add(
            {label, countText(use.gpus), textOrNone(use.memory), textOrNone(use.fabric), textOrNone(use.storage)});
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

std::string queueingText(const OptionAssessment& option) {
    const SharingResult& sharing = *option.sharing;
    const Count saved = sharing.asked.nodes - sharing.queued.nodes;
    if (saved == 0) {
        const bool anyWaits = std::ranges::any_of(
            sharing.asked.tenants, [](const TenantDay& tenant) { return tenant.waitingJob.has_value(); });
        return anyWaits ? "Queueing the batch work would save no node."
                        : "No job is marked as able to wait, so queueing saves nothing.";
    }
    const Money capital = option.bill.capital() * real(saved * sharing.gpusPerNode) / real(sharing.capacity.gpus);
    return fmt::format(
        "Queueing the batch work {} {} of {}, or about {} of capital. It moves {} of that work to a later hour.",
        sharing.queues ? "saves" : "would save", countText(saved), counted(sharing.asked.nodes, "node"), text(capital),
        percentText(sharing.queued.delayedShare));
}

void specifyPeak(Table& table, const SharingResult& sharing) {
    const SharedDay& shared = sharing.judged();
    table.add({"GPUs",
               fmt::format("{}, in {}", countText(shared.nodes * sharing.gpusPerNode), counted(shared.nodes, "node")),
               fmt::format("The concurrent peak is {} at {}{}", countText(shared.peak.gpus),
                           hourText(shared.busiestHour), sharing.queues ? ", with batch work queued" : "")});
    if (shared.peak.memory.value > 0) {
        table.add({"GPU memory in use", text(shared.peak.memory), "At its own concurrent peak"});
    }
    if (const Count widest = std::ranges::max(shared.tenants, {}, &TenantDay::unitGpus).unitGpus;
        widest > sharing.gpusPerNode) {
        const BytesPerSecond ofNode = sharing.capacity.fabric * real(sharing.gpusPerNode) / real(sharing.capacity.gpus);
        table.add({"Compute fabric",
                   fmt::format("{} a node, among any {}", text(inBits(ofNode)),
                               counted(divideRoundingUp(widest, sharing.gpusPerNode), "node")),
                   fmt::format("As the largest job was timed. All jobs together send a mean of {} at their peak",
                               text(shared.peak.fabric))});
    }
    if (shared.peak.storage.value > 0) {
        table.add({"Storage bandwidth", text(shared.peak.storage) + " sustained",
                   "Reads, writes and checkpoints, as a mean over the busiest hour"});
    }
    if (sharing.queues) {
        table.add({"Scheduler", "Holds back and resumes batch jobs",
                   fmt::format("{} of the batch work runs in a later hour", percentText(shared.delayedShare))});
    }
}

void specifyService(Table& table, const ServiceResult& serving) {
    const Service& service = serving.service;
    const FleetOutlook& fleet = *serving.fleet;
    const std::string ofRequests = service.isLanguage()
                                       ? fmt::format("{}, with a mean of {} tokens in and {} out",
                                                     service.model.name.empty() ? "The model" : service.model.name,
                                                     countText(std::llround(fleet.request.promptTokens)),
                                                     countText(std::llround(fleet.request.outputTokens)))
                                       : counted(service.itemsPerRequest * service.fanOut, "item") + " a request";
    table.add({"Service load", loadText(service), ofRequests});
    for (const Latency latency : allLatencies) {
        if (const Seconds target = targetOf(service, latency); target.value > 0) {
            table.add({std::string(titleOf(latency)),
                       fmt::format("{} within {}", percentileText(service.percentile), text(target)),
                       capitalised(fmt::format("at that load {}", nodesDownText(service)))});
        }
    }
    table.add({"Acceptance", "The test plan passes", capitalised(fleetProof(serving))});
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

Passages sharingPassages(const OptionAssessment& option) {
    return {sharedDayPlot(*option.sharing), Prose{ProseRole::Body, queueingText(option)}, peakTable(*option.sharing),
            Prose{ProseRole::Caption,
                  "Each resource is at its own busiest hour. Traffic is a mean over the hour. A "
                  "service is sized for each hour's load, and jobs are taken to pack without gaps."}};
}

Table specificationTable(const Design& design, const OptionAssessment& option) {
    if (!option.sharing && !option.serving) {
        return {};
    }
    Table table{{{"Item"}, {"Required"}, {"Basis"}}};
    if (option.sharing) {
        specifyPeak(table, *option.sharing);
    } else if (const FleetSize& size = option.serving->size(); size.atPeak) {
        const Count replicas = *size.atPeak + size.lost;
        const Count nodes = size.packing.nodesFor(replicas);
        table.add({"GPUs",
                   fmt::format("{}, in {}", countText(nodes * size.packing.gpusPerNode), counted(nodes, "node")),
                   fmt::format("{} of {}", counted(replicas, "replica"), counted(size.shape.gpus(), "GPU"))});
    }
    const NodeType& node = *nodeTypeOf(findById(design.options, option.id)->cluster, design.catalog);
    const Accelerator& gpu = *findById(design.catalog.accelerators, node.accelerator);
    table.add({"Each GPU",
               fmt::format("{} at {}; {} in BF16 matrix multiplies", binarySizeText(gpu.memory), text(gpu.memoryRate),
                           text(gpu.matmulRate)),
               fmt::format("Sized on the {}; another GPU changes the counts", labelOf(gpu))});
    if (node.gpus > 1) {
        table.add({"Each node",
                   fmt::format("{}, with {} from each to the others", counted(node.gpus, "GPU"), text(gpu.scaleUpRate)),
                   "In one direction"});
    }
    if (design.limits.power.value > 0) {
        table.add({"Power", "At most " + text(design.limits.power), "The site's limit, before cooling"});
    }
    if (design.limits.racks > 0) {
        table.add({"Racks", "At most " + countText(design.limits.racks), "The site's limit"});
    }
    if (option.serving) {
        specifyService(table, *option.serving);
    }
    return table;
}

} // namespace scalewright
