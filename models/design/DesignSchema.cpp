#include "models/design/Design.h"
#include "models/design/RecordTypes.h"
#include "models/design/inputs/Use.h"
#include "models/schema/SchemaBuilder.h"

namespace scalewright {
namespace {

constexpr std::size_t mostDemand = 64;

std::optional<ParallelAxis> readAxis(std::string_view word) {
    const auto* found = std::ranges::find(parallelAxisNames, word);
    if (found == parallelAxisNames.end()) {
        return std::nullopt;
    }
    return static_cast<ParallelAxis>(found - parallelAxisNames.begin());
}

std::string axisText(const ParallelAxis& axis) {
    return std::string(parallelAxisNames.at(static_cast<std::size_t>(axis)));
}

// clang-format off
RecordType describeWhatIf() {
    return Describe<WhatIf>("What if")
        .number(&WhatIf::bandwidth, "bandwidth", "Bandwidth", {1.0 / 16, 16},
                "A factor on the speed of every compute network link. The price stays as drawn.")
        .number(&WhatIf::latency, "latency", "Latency", {1.0 / 16, 16}, "A factor on the latency of every network hop.")
        .number(&WhatIf::mtbf, "mtbf", "MTBF", {1.0 / 16, 16}, "A factor on every part's mean time between failures.")
        .done();
}

RecordType describeSpares() {
    return Describe<Spares>("Spares")
        .count(&Spares::nodes, "nodes", "Spare nodes", {0, real(maxGpus)},
               "Nodes that stand by. They are drawn nodes that the job leaves free, and any more are added to the bill of materials.")
        .quantity(&Spares::repairTime, "repair_time", "Repair time", {1e-3, 1e8},
                  "The mean time that a node is away after its GPU, NIC or host has failed. With no spare left, the job waits.")
            .zeroMeans("at once")
        .done();
}

RecordType describePlacement() {
    return Describe<Placement>("Placement")
        .choice(&Placement::nodes, "nodes", "Nodes are", {{"packed", "Packed"}, {"scattered", "Scattered"}},
                "Packed fills one leaf after another. Scattered puts neighbouring ranks' nodes under different leaves, as "
                "a busy scheduler that does not know the topology would.")
        .words(&Placement::axisOrder, "axis_order", "Axis order", readAxis, axisText, "tensor, data, pipeline",
               "The plan's parallel axes, from the one whose ranks are neighbours to the one whose ranks lie farthest apart.")
        .done();
}

RecordType describeOption() {
    static const RecordType placement = describePlacement();
    static const RecordType whatIf = describeWhatIf();
    return Describe<Option>("Option")
        .reference(&Option::workload, "workload", "Workload", [](const Option&) { return std::string_view("workloads"); },
                   "What this option runs as the main work.")
        .count(&Option::ranks, "ranks", "Ranks", {1, real(maxGpus)},
               "The job's GPUs, rounded up to whole nodes. Past the drawn size the cluster grows, and so does its price.")
            .zeroMeans("as drawn")
            .usedFor(use::job)
        .reference(&Option::stack, "stack", "Software stack", [](const Option&) { return std::string_view("catalog.stacks"); },
                   "The framework that trains a transformer: how good its kernels are, and how much traffic it hides.")
            .zeroMeans("generic")
            .usedFor(use::training)
        .choice(&Option::replanning, "replanning", "Plan", replanningChoices(),
                "Whether the scaling curve keeps a transformer's plan and only widens its data axis, or searches for the fastest.")
            .usedFor(use::training)
        .flag(&Option::queuesBatchWork, "queue_batch_work", "Queue batch work",
              "Whether work that runs all the time, and can wait, is moved to the hours of the day that have room.").more()
        .flag(&Option::isRetuned, "retuned", "Links are re-tuned",
              "Whether it is predicted as if its measured links were re-tuned. Put what that costs under other capital.").more()
        .names(&Option::leftOut, "left_out", "Leaves out", "The ids of the work that it does not do. It is then not ranked against the options that do it all.").more()
        .record(&Option::plan, "plan", planType())
        .record(&Option::terms, "terms", procurementType())
        .list(&Option::overrides, "overrides", overrideType(), 100)
        .record(&Option::quote, "quote", quoteType())
        .list(&Option::ownLines, "own_lines", ownLineType(), 100)
        .record(&Option::spares, "spares", sparesType())
        .record(&Option::whatIf, "what_if", whatIf)
        .record(&Option::placement, "placement", placement)
        .record(&Option::serving, "serving", servingPlanType())
        .list(&Option::deployments, "deployments", deploymentType(), mostDemand)
        .list(&Option::purchases, "purchases", purchaseType(), 24)
        .record(&Option::cluster, "cluster", clusterType())
        .done();
}

RecordType describeSystem() {
    static const RecordType option = describeOption();
    return Describe<MeasuredSystem>("Measured system")
        .record(&MeasuredSystem::option, "option", option)
        .record(&MeasuredSystem::workload, "workload", workloadType())
        .record(&MeasuredSystem::catalog, "catalog", catalogType())
        .done();
}

RecordType describeCurves() {
    return Describe<CurveChoice>("Modelled curves")
        .choice(&CurveChoice::collective, "collective", "Collective", modelledCollectiveChoices(), "The operation, as NCCL names it.")
        .choice(&CurveChoice::among, "among", "Among", amongChoices(), "Who takes part in one collective. All such groups run at once.")
        .count(&CurveChoice::ranks, "ranks", "Job size", {2, real(maxGpus)}, "The GPUs of the job that the groups are taken from.")
        .zeroMeans("each option's own")
        .choice(&CurveChoice::overlay, "overlay", "Overlay", {{"options", "The options"}, {"sizes", "Job sizes"}},
                "A curve for each option, or for several sizes of one option.")
        .done();
}

RecordType describeDesign() {
    static const RecordType curves = describeCurves();
    static const RecordType option = describeOption();
    return Describe<Design>("Project")
        .text(&Design::description, "description", "Description", "A few sentences for the top of the memo.",
              ValueKind::Paragraph)
        .text(&Design::startDate, "start_date", "Start date", "The day of the order, as YYYY-MM-DD. The run starts after the lead time.", ValueKind::Date)
        .quantity(&Design::horizon, "horizon", "Horizon", {day.value, 100 * year.value}, "The years that the decision covers, from the start date.")
            .zeroMeans("the service life")
        .quantity(&Design::workStart, "work_start", "Recurring work starts", {1, 100 * year.value},
                  "A date, or the time from the start date. It holds for work that has no start of its own. If you own a cluster, the default is at once.")
            .fromStartDate().zeroMeans("once every option has GPUs").more()
        .reference(&Design::mainWork, "main_work", "Main work", [](const Design&) { return std::string_view("demand"); },
                   "The entry of the demand that the options' own workload, size and plan are for.")
            .zeroMeans("the first").hidden()
        .choice(&Design::calibrate, "calibrate", "Predict",
                {{"as_measured", "As measured"}, {"if_retuned", "As if re-tuned"}, {"off", "From the model alone"}},
                "Whether predictions take the links as they were measured, take only the healthy results, or take no result at all.")
            .hidden()
        .record(&Design::limits, "limits", limitsType())
        .record(&Design::economics, "economics", economicsType())
        .record(&Design::site, "site", siteType())
        .record(&Design::score, "score", scoringType())
        .record(&Design::space, "search", designSpaceType())
        .record(&Design::memo, "memo", memoSettingsType())
        .list(&Design::claims, "claims", vendorClaimType(), 100)
        .list(&Design::workloads, "workloads", workloadType(), 100)
        .list(&Design::demand, "demand", demandType(), mostDemand)
        .list(&Design::options, "options", option, 32)
        .list(&Design::evidence, "evidence", evidenceType(), 10000)
        .list(&Design::systems, "systems", systemType(), 100)
        .record(&Design::rules, "rules", rulesType())
        .record(&Design::curves, "curves", curves)
        .record(&Design::explorer, "explorer", explorerType())
        .record(&Design::catalog, "catalog", catalogType())
        .record(&Design::profile, "profile", profileType())
        .done();
}
// clang-format on

} // namespace

const RecordType& sparesType() {
    static const RecordType type = describeSpares();
    return type;
}

const RecordType& systemType() {
    static const RecordType type = describeSystem();
    return type;
}

const RecordType& designType() {
    static const RecordType type = describeDesign();
    return type;
}

} // namespace scalewright
