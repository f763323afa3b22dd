#include "models/design/Evidence.h"
#include "models/design/RecordTypes.h"
#include "models/design/cluster/Cluster.h"
#include "models/design/workload/Collective.h"
#include "models/schema/SchemaBuilder.h"

namespace scalewright {
namespace {

std::vector<Choice> collectivesOrUnknown() {
    std::vector<Choice> choices{{"", "Not entered"}};
    for (const std::string_view name : collectiveNames) {
        choices.push_back({std::string(name), std::string(name)});
    }
    return choices;
}

// clang-format off
RecordType describeRunNote() {
    return Describe<RunNote>("Result")
        .choice(&RunNote::collective, "collective", "Collective", collectivesOrUnknown(),
                "The operation that was measured. Enter it if the file does not name it.")
        .count(&RunNote::ranks, "ranks", "Ranks", {1, real(maxGpus)}, "The GPUs in the collective or the job.").zeroMeans("not entered")
        .count(&RunNote::nodes, "nodes", "Nodes", {1, real(maxGpus)}, "The nodes that held them.").zeroMeans("not entered")
        .flag(&RunNote::isLeftOut, "left_out", "Left out", "A result that is left out is still shown, but enters no correction, verdict or checklist.")
        .done();
}

} // namespace

const RecordType& tableMappingType() {
    static const RecordType type = Describe<TableMapping>("Table")
        .choice(&TableMapping::kind, "kind", "It holds",
                {{"", "Not stated"}, {"sweep", "Times or rates at several sizes"}, {"nodes", "A figure for each node"}, {"latencies", "Latencies"},
                 {"quality", "A model's quality"}},
                "What the rows of the table are.")
        .text(&TableMapping::keyColumn, "key_column", "Size or node", "The column of a scaling test's sizes, or of the nodes' names.")
        .text(&TableMapping::valueColumn, "value_column", "Figures", "The column of the figures; * if each column of numbers is one repeat.")
        .text(&TableMapping::seriesColumn, "series_column", "Series", "A column whose names split the rows into several results; * to pool all rows, whatever tells them apart.")
        .choice(&TableMapping::unit, "unit", "Unit",
                {{"", "Not stated"}, {"s", "Seconds"}, {"ms", "Milliseconds"}, {"us", "Microseconds"}, {"ns", "Nanoseconds"},
                 {"min", "Minutes"}, {"h", "Hours"}, {"gbyte_s", "GB/s"}, {"mbyte_s", "MB/s"}, {"gbit_s", "Gb/s"},
                 {"gflop_s", "GFLOP/s"}, {"tflop_s", "TFLOP/s"}, {"high_score", "A score: higher is better"},
                 {"low_score", "A score: lower is better"}, {"items_s", "Items a second, in all"},
                 {"items_s_each", "Items a second, a GPU or node"}},
                "The unit of the figures that carry none of their own, or of the first part of a time such as 11:53.")
        .choice(&TableMapping::decimalMark, "decimal_mark", "Decimal mark", {{"", "Not stated"}, {"point", "Point: 1,234.5"}, {"comma", "Comma: 1.234,5"}},
                "Needed only if every figure can be read both ways.")
        .choice(&TableMapping::scaling, "scaling", "Scaling", {{"", "Not stated"}, {"strong", "Strong: the same work"}, {"weak", "Weak: work grows with size"}},
                "Whether each size did the same work, or the same work for each GPU.")
        .choice(&TableMapping::sizes, "sizes", "Sizes count", {{"", "Not stated"}, {"gpus", "GPUs"}, {"nodes", "Nodes"}}, "What a scaling test's sizes count.")
        .choice(&TableMapping::times, "times", "Times are of", {{"", "Not stated"}, {"step", "One step"}, {"run", "The whole run"}},
                "Until this is stated, a scaling test calibrates no workload.")
        .number(&TableMapping::items, "items", "Items in it", {1e-6, 1e24},
                "Turns a scaling test's rates into times: the tokens, samples or other items in one step or run. In weak scaling, those of one GPU or node.")
            .zeroMeans("not stated")
        .text(&TableMapping::qualityColumn, "quality_column", "Quality", "A column of the quality that each run reached, if its heading does not name the metric.")
        .choice(&TableMapping::metric, "metric", "Its metric", qualityMetricChoices(), "What the column of quality measures.")
        .done();
    return type;
}

const RecordType& evidenceType() {
    static const RecordType run = describeRunNote();
    static const RecordType type = Describe<EvidenceRef>("Imported file")
        .text(&EvidenceRef::file, "file", "File", "Where the file is, relative to a JSON design.").hidden()
        .text(&EvidenceRef::sha256, "sha256", "SHA-256", "The hash of the file's bytes.").hidden()
        .reference(&EvidenceRef::system, "system", "Measured on", [](const EvidenceRef&) { return std::string_view("systems"); },
                   "A frozen copy of an option. Results are evaluated and fitted against it alone; without one they do not calibrate the model.")
            .zeroMeans("not stated")
        .text(&EvidenceRef::date, "date", "Date", "The day of the measurement. A later run of the same test takes an earlier one's place.", ValueKind::Date)
        .text(&EvidenceRef::software, "software", "Software", "The versions of the driver, the collective library and the framework.")
        .choice(&EvidenceRef::purpose, "purpose", "Run as", {{"benchmark", "A benchmark"}, {"production", "Production"}},
                "A benchmark has the machine to itself; production runs under the scheduler. The two are kept apart.")
        .flag(&EvidenceRef::isBaseline, "baseline", "Baseline", "Whether this is the acceptance baseline, which later runs of the same test are compared with.")
        .choice(&EvidenceRef::division, "division", "MLPerf division", {{"", "As the file says"}, {"closed", "Closed"}, {"open", "Open"}},
                "Results are compared only within one division. Training logs name theirs; other files do not.").more()
        .number(&EvidenceRef::tensorClockMegahertz, "tensor_clock_mhz", "Tensor clock, MHz", {1, 1e5},
                "For OFU: the highest clock of the tensor pipe, which on an H100 SXM is 1,830 MHz.").zeroMeans("the file's highest").more()
        .text(&EvidenceRef::edition, "edition", "Edition", "The year and month of a TOP500, Green500 or HPCG list, such as 2024-06.").hidden()
        .count(&EvidenceRef::worksheetRank, "worksheet", "Worksheet", {1, 1e6}, "The rank of the list's entry that has a worksheet in the memo.")
            .zeroMeans("none").hidden()
        .record(&EvidenceRef::table, "table", tableMappingType(), [](const EvidenceRef& file) { return file.table != TableMapping(); })
        .list(&EvidenceRef::runs, "runs", run, 100000)
        .done();
    return type;
}

const RecordType& rulesType() {
    constexpr Bounds anyShare{0, 1};
    static const RecordType type = Describe<ReviewRules>("Review rules")
        .share(&ReviewRules::healthyShare, "healthy_share", "Healthy from", anyShare, "A bandwidth under this share of what the topology should reach needs re-tuning.")
        .share(&ReviewRules::communicationShare, "communication_share", "Communication", anyShare, "Over this share of a step, a faster network may be worth buying.")
        .share(&ReviewRules::leastMfu, "least_mfu", "Lowest healthy MFU", anyShare, "A job under this MFU is degraded. It is not applied to FP8.")
        .share(&ReviewRules::likePartsBand, "like_parts_band", "Slow part", anyShare, "A node or rank that is this much worse than the median is slow.")
        .share(&ReviewRules::regression, "regression", "Regression", anyShare, "A figure that is this much worse than its baseline has regressed.")
        .share(&ReviewRules::dipFall, "dip_fall", "Dip", anyShare, "A fall of an S-curve by more than this, which later recovers.").more()
        .share(&ReviewRules::lowShareOfPeak, "low_share_of_peak", "Collapse", anyShare, "An S-curve that ends under this share of its peak has collapsed, and a level stretch under it is flat.").more()
        .share(&ReviewRules::flatBand, "flat_band", "Flat", anyShare, "Three sizes in a row within this share of each other are level.").more()
        .share(&ReviewRules::repeatSpread, "repeat_spread", "Repeats", anyShare, "Repeats of a scaling test whose slowest lies this far above their median are uneven.").more()
        .share(&ReviewRules::efficiencyStep, "efficiency_step", "Bend", anyShare, "A scaling test has a sudden drop if one doubling loses this much more efficiency than the doublings beside it.").more()
        .share(&ReviewRules::ofuGap, "ofu_gap", "OFU gap", anyShare, "OFU and the job's own utilisation that lie further apart than this mean miscounted FLOPs.").more()
        .number(&ReviewRules::tailRatio, "tail_ratio", "Step tail", {1, 100}, "Steps whose p99 is more than this times their median are uneven.").more()
        .number(&ReviewRules::impossibleShare, "impossible_share", "Impossible from", {1, 100}, "A bandwidth of more than this times the topology's ceiling cannot be of that system.").more()
        .quantity(&ReviewRules::soakTime, "soak_time", "Soak time", {0, 1e7}, "How long a load must run to reach thermal equilibrium.").more()
        .record(&ReviewRules::findings, "findings", findingRulesType())
        .record(&ReviewRules::acceptance, "acceptance", acceptanceRulesType())
        .record(&ReviewRules::decision, "decision", decisionRulesType())
        .done();
    return type;
}
// clang-format on

} // namespace scalewright
