#include "reports/content/memo/Assumptions.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/cost/Prices.h"
#include "models/design/catalog/LinkChoice.h"
#include "models/design/inputs/Parameters.h"

#include <algorithm>
#include <array>
#include <set>

namespace scalewright {
namespace {

/// Constants and catalog figures that only some workloads or drawings read.
constexpr auto conditionalKeys = std::to_array<std::string_view>({"peak_fp4",
                                                                  "decode_factor",
                                                                  "prefill_factor",
                                                                  "on_demand_price",
                                                                  "committed_price",
                                                                  "portable_attention",
                                                                  "routing_traffic",
                                                                  "cast_traffic",
                                                                  "peak_bf16",
                                                                  "peak_fp8",
                                                                  "peak_fp64",
                                                                  "sustained_share",
                                                                  "attention_share",
                                                                  "host_rate",
                                                                  "write_rate",
                                                                  "mtbf",
                                                                  "fp8_share",
                                                                  "expert_factor",
                                                                  "from_year",
                                                                  "until_year",
                                                                  "compute_low",
                                                                  "compute_high",
                                                                  "jitter",
                                                                  "negligible_loss",
                                                                  "runtime_memory",
                                                                  "utilisation",
                                                                  "checkpoint_without_storage"});

/// A figure that takes more bytes than this to write exactly is rounded.
constexpr std::size_t longestExactText = 15;

/// What the results rest on.
struct FiguresInUse {
    std::set<std::string> records{"economics", "profile"};
    /// The paths of the prices on the bills.
    std::set<std::string> prices;
    /// Parts whose height counts, because a cluster puts them in racks.
    std::set<std::string> rackedParts;
    /// The paths of the figures with a conditional key that some option reads.
    std::set<std::string> conditional;
    bool hasTransformer = false;
    bool hasService = false;
    bool isCalibrated = false;

    void addIf(bool isRead, std::string_view record, std::initializer_list<std::string_view> keys) {
        for (const std::string_view key : isRead ? keys : std::initializer_list<std::string_view>()) {
            conditional.insert(joinPath(record, key));
        }
    }
};

/// The paths of its node types, and of their GPUs and NICs.
std::vector<std::string> partsOfNodes(const Cluster& cluster, const Catalog& catalog) {
    std::vector<std::string> paths;
    for (const Group& group : cluster.groups) {
        if (group.kind == GroupKind::Node) {
            const NodeType& node = *findById(catalog.nodes, group.part);
            paths.insert(paths.end(), {"catalog.nodes." + node.id, "catalog.accelerators." + node.accelerator,
                                       "catalog.nics." + node.nic});
        }
    }
    return paths;
}

void addWhatTheServiceReads(FiguresInUse& used, const Design& design, const Option& option, const Service& service) {
    const NodeType* node = nodeTypeOf(option.cluster, design.catalog);
    used.hasService = true;
    used.addIf(!service.isLanguage(), "profile", {"compute_low", "compute_high"});
    if (service.isLanguage() && node != nullptr) {
        const std::string gpu = "catalog.accelerators." + node->accelerator;
        used.records.insert("catalog.engines." + engineIdOf(option.serving));
        used.addIf(true, gpu, {"peak_bf16", "sustained_share", "attention_share", "decode_factor", "prefill_factor"});
        used.addIf(option.serving.weights != NumberFormat::Bf16, gpu, {"peak_fp8"});
        used.addIf(option.serving.weights == NumberFormat::Fp4, gpu, {"peak_fp4"});
        used.addIf(service.model.experts > 0, "profile.serving", {"expert_factor"});
        used.addIf(true, "profile.training", {"runtime_memory"});
        used.addIf(service.model.experts > 0, "profile.training", {"routing_traffic"});
        used.addIf(option.serving.weights != NumberFormat::Bf16, "profile.training", {"fp8_share", "cast_traffic"});
    }
}

/// The storage network stops no job, so its parts' MTBF does not count.
void addFailureRates(FiguresInUse& used, const Cluster& cluster, const Catalog& catalog) {
    for (const Bundle& bundle : cluster.bundles) {
        const bool counts = bundle.network == Network::Compute;
        const Group& from = *findById(cluster.groups, bundle.from);
        const Group& to = *findById(cluster.groups, bundle.to);
        used.addIf(counts, partOf(from, catalog).path, {"mtbf"});
        used.addIf(counts, partOf(to, catalog).path, {"mtbf"});
        if (const LinkType* link = cheapestLink(bundle, from, to, catalog)) {
            used.addIf(counts, "catalog.links." + link->id, {"mtbf"});
        }
    }
    for (const std::string& part : partsOfNodes(cluster, catalog)) {
        used.conditional.insert(joinPath(part, "mtbf"));
    }
}

void addWhatTheJobReads(FiguresInUse& used, const Design& design, const Option& option) {
    const Workload& workload = *findById(design.workloads, option.workload);
    if (workload.isService()) {
        addWhatTheServiceReads(used, design, option, workload.service);
        return;
    }
    if (!workload.sweep.empty()) {
        return; // its kernels, jitter and failures are all in its measured times
    }
    addFailureRates(used, option.cluster, design.catalog);
    used.addIf(true, "profile", {"jitter", "negligible_loss"});
    const Phase* transformer = transformerOf(workload);
    const bool trains = transformer != nullptr;
    const bool usesFp8 = trains && option.plan.precision == Precision::Fp8;
    const bool usesFp64 = std::ranges::any_of(workload.phases, [](const Phase& phase) {
        return phase.kind == PhaseKind::Compute && phase.given == ComputeGiven::Work &&
               phase.arithmetic == Arithmetic::Fp64;
    });
    const bool movesCheckpoints = trains || workload.checkpointSize.value > 0;
    const bool writes =
        movesCheckpoints || std::ranges::count(workload.phases, PhaseKind::StorageWrite, &Phase::kind) > 0;
    used.hasTransformer = used.hasTransformer || trains;
    used.addIf(movesCheckpoints && std::ranges::count(option.cluster.groups, GroupKind::Storage, &Group::kind) == 0,
               "profile", {"checkpoint_without_storage"});
    used.addIf(!trains, "profile", {"compute_low", "compute_high"});
    used.addIf(trains, "profile.training", {"runtime_memory"});
    used.addIf(usesFp8, "profile.training", {"fp8_share", "cast_traffic"});
    used.addIf(trains && transformer->model.experts > 0, "profile.training", {"expert_factor", "routing_traffic"});
    if (trains) {
        used.records.insert("catalog.stacks." + stackIdOf(option));
    }
    for (const Group& group : option.cluster.groups) {
        const std::string part = partOf(group, design.catalog).path;
        used.addIf(group.kind == GroupKind::Storage && writes, part, {"write_rate"});
        if (group.kind == GroupKind::Node) {
            const std::string gpu = "catalog.accelerators." + findById(design.catalog.nodes, group.part)->accelerator;
            used.addIf(trains, gpu, {"peak_bf16", "sustained_share", "attention_share"});
            used.addIf(trains && !findById(design.catalog.stacks, stackIdOf(option))->hasTunedAttention, gpu,
                       {"portable_attention"});
            used.addIf(usesFp8, gpu, {"peak_fp8"});
            used.addIf(usesFp64, gpu, {"peak_fp64"});
            used.addIf(movesCheckpoints && workload.checkpointing == Checkpointing::Background, part, {"host_rate"});
        }
    }
}

FiguresInUse figuresInUse(const Design& design, const Assessment& assessment) {
    FiguresInUse used;
    for (const Option& option : design.options) {
        used.records.insert("workloads." + option.workload);
        addWhatTheJobReads(used, design, option);
        for (const Tenant& tenant : option.tenants) {
            used.records.insert("workloads." + tenant.workload);
            addWhatTheJobReads(used, design, asUsedBy(tenant, option));
        }

        used.conditional.insert(rentPathOf(design, option));
        if (const NodeType* node = nodeTypeOf(option.cluster, design.catalog)) {
            // The break-even use is against it.
            used.addIf(option.terms.rentPerGpuHour.value == 0, "catalog.accelerators." + node->accelerator,
                       {"on_demand_price"});
        }
        const std::vector<std::string> parts = partsOfNodes(option.cluster, design.catalog);
        used.records.insert(parts.begin(), parts.end());
        used.records.insert("catalog.transports." + option.cluster.transport);
        for (const Group& group : option.cluster.groups) {
            if (!option.cluster.rack.empty()) {
                used.rackedParts.insert(partOf(group, design.catalog).path);
            }
        }
    }
    if (!design.evidence.empty()) {
        used.records.insert("rules");
    }
    for (const OptionAssessment& option : assessment.options) {
        used.isCalibrated = used.isCalibrated || option.review.isCalibrated();
        const bool servesAllYear = option.serving && option.score && option.score->tco.use >= 1;
        used.addIf(!servesAllYear, "economics", {"utilisation"});
        for (const BillLine& line : option.bill.lines) {
            if (isWithin(line.pricePath, "catalog")) {
                used.records.insert(findParameter(design, line.pricePath)->record.path);
            }
            used.prices.insert(line.pricePath);
        }
    }
    return used;
}

/// Whether a figure of a catalog entry that is in use enters any result.
bool entersAResult(const ParameterView& view, const FiguresInUse& used) {
    const std::string_view key = view.parameter->key;
    const auto isBought = [&](std::string_view price) {
        return used.prices.contains(joinPath(view.record.path, price));
    };
    if (!isWithin(view.record.path, "options") && std::ranges::count(conditionalKeys, key) > 0) {
        return used.conditional.contains(view.path());
    }
    if (isWithin(view.record.path, "profile.calibration")) {
        return used.isCalibrated;
    }
    if (isWithin(view.record.path, "profile.serving")) {
        return used.hasService;
    }
    if (isWithin(view.record.path, "profile.training")) {
        return used.hasTransformer;
    }
    if (isWithin(view.record.path, "catalog.accelerators")) {
        return key != "power"; // it is part of the node's
    }
    if (key.starts_with("twin_")) {
        return isBought("twin_price");
    }
    if (key == "transceiver_price" || key == "power_per_end") {
        return isBought("transceiver_price") || !isBought("twin_price");
    }
    return key != "rack_units" || used.rackedParts.contains(view.record.path);
}

/// Leaves out what is still at its neutral default, such as one call or no serial part. No height is neutral.
bool isWorthListing(const ParameterView& view, const FiguresInUse& used) {
    const Parameter& parameter = *view.parameter;
    return parameter.isNumber() && parameter.prominence != Prominence::Hidden && view.applies() &&
           (view.value() != parameter.get(view.record.type->blank) || parameter.key == "rack_units") &&
           entersAResult(view, used);
}

void addRows(Table& table, const RecordView& record, const std::string& subject, const FiguresInUse& used) {
    const std::size_t first = table.rows.size();
    for (const Parameter& parameter : record.type->parameters) {
        const ParameterView view{&parameter, record};
        if (!isWorthListing(view, used)) {
            continue;
        }
        const Provenance provenance = view.provenance();
        const std::string basis(nameOf(provenance.basis));
        const std::string source = sourceText(provenance);
        const auto end = [&](std::optional<double> value) {
            return value ? exactText(*value, parameter.unit) : view.text();
        };
        const std::string figure = fmt::format(
            "{}: {}{}", parameter.label,
            view.text().size() > longestExactText ? roundedText(std::get<double>(view.value()), parameter.unit)
                                                  : view.text(),
            provenance.low || provenance.high ? fmt::format(" ({} to {})", end(provenance.low), end(provenance.high))
                                              : "");
        const auto same =
            std::find_if(table.rows.begin() + static_cast<std::ptrdiff_t>(first), table.rows.end(),
                         [&](const Row& row) { return row.cells[2].text == basis && row.cells[3].text == source; });
        if (same == table.rows.end()) {
            Row& row = table.add({subject, figure, basis, source});
            row.cells[0].ink = table.rows.size() == first + 1 ? Ink::Text : Ink::Muted;
            row.cells[2].ink = provenance.basis == Basis::Assumed ? Ink::Warning : Ink::Text;
        } else {
            same->cells[1].text += "; " + figure;
        }
    }
}

} // namespace

std::string sourceText(const Provenance& provenance) {
    const std::string until = provenance.expires.empty() ? "" : "; holds until " + provenance.expires;
    if (provenance.source.empty()) {
        return (provenance.date.empty() ? "No source given" : provenance.date) + until;
    }
    return (provenance.date.empty() ? provenance.source : fmt::format("{} ({})", provenance.source, provenance.date)) +
           until;
}

Table assumptionTable(const Design& design, const Assessment& assessment) {
    Table table{{{"Of"}, {"Figures"}, {"Basis"}, {"Source"}}};
    const FiguresInUse used = figuresInUse(design, assessment);
    if (const Catalog& catalog = design.catalog; catalog.currency != Catalog().currency) {
        table
            .add({"Currency", fmt::format("1 USD = {:g} {}", catalog.perDollar, catalog.currency), "assumed",
                  "The project's rate. Prices whose sources are in dollars were converted at it."})
            .cells[2]
            .ink = Ink::Warning;
    }
    for (const Option& option : design.options) {
        addRows(table, *findRecord(design, pathOf(option) + ".terms"), labelOf(option) + ", terms", used);
        addRows(table, *findRecord(design, pathOf(option) + ".what_if"), labelOf(option) + ", what-if factors", used);
        addRows(table, *findRecord(design, pathOf(option) + ".spares"), labelOf(option) + ", spares", used);
    }
    forEachRecord(viewOf(design), [&](const RecordView& record) {
        if (std::ranges::any_of(used.records, [&](const std::string& path) { return isWithin(record.path, path); })) {
            addRows(table, record, record.path == "profile" ? std::string(record.type->label) : record.label(), used);
        }
    });
    return table;
}

} // namespace scalewright
