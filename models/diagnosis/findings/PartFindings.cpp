#include "models/diagnosis/findings/PartFindings.h"

#include "models/calibration/Score.h"
#include "models/core/QuantityText.h"
#include "models/evidence/input/Fields.h"

#include <fmt/ranges.h>

#include <map>
#include <set>

namespace scalewright {
namespace {

constexpr std::size_t mostNodesNamed = 5;

/// Whether each cell is one pair of GPUs. The two directions of a bidirectional copy are judged by their total.
bool isOfGpuPairs(const LinkMatrix& matrix) {
    const bool isCopy = hasText(matrix.test, "device_to_device") && hasText(matrix.test, "memcpy");
    return std::ranges::count(betweenDevicesTests, matrix.test) > 0 ||
           (isCopy && (matrix.part.empty() || matrix.part == "total"));
}

void addMatrix(StoredResult& result, const LinkMatrix& matrix, const ReviewRules& rules) {
    std::vector<double> rates;
    std::vector<double> latencies;
    const LinkCell* slowest = nullptr;
    for (const LinkCell& cell : matrix.cells) {
        if (cell.figure.bandwidth > BytesPerSecond()) {
            rates.push_back(cell.figure.bandwidth->value);
            slowest = slowest == nullptr || cell.figure.bandwidth < slowest->figure.bandwidth ? &cell : slowest;
        } else if (cell.figure.latency) {
            latencies.push_back(cell.figure.latency->value);
        }
    }
    const std::string name = matrix.part.empty() ? matrix.test : matrix.test + " " + matrix.part;
    if (!latencies.empty()) {
        result.add(kpi::messageTime, quantileOf(latencies, 0.5), name);
    } else if (slowest == nullptr && matrix.sum.bandwidth) {
        result.add(kpi::bandwidth, matrix.sum.bandwidth->value, name + ", summed");
    }
    if (slowest == nullptr) {
        return;
    }
    const BytesPerSecond median(result.add(kpi::bandwidth, quantileOf(rates, 0.5), name).measured);
    const bool shouldBeEven = matrix.test == toDeviceTest || isOfGpuPairs(matrix);
    // Paths from the host differ more, with where its memory lies.
    const double leastShare = matrix.test == toDeviceTest ? rules.healthyShare : 1 - rules.likePartsBand;
    if (shouldBeEven && rates.size() >= 3 && *slowest->figure.bandwidth < median * leastShare) {
        result.findings.push_back(
            {FindingKind::SlowLink,
             fmt::format("In {}, the copy between {} and {} reaches {}, against a median of {}.", name, slowest->row,
                         slowest->column, text(*slowest->figure.bandwidth), text(median)),
             "Check that pair's path with nvidia-smi topo -m or amd-smi topology, and its link's width and speed."});
    }
}

} // namespace

void compareNics(std::span<StoredResult> transfers, const ReviewRules& rules) {
    std::map<std::string, std::vector<StoredResult*>> byTest;
    for (StoredResult& result : transfers) {
        const TransferCurve& curve = result.source->curves[result.index];
        if (curve.failedValidation) {
            result.findings.push_back({FindingKind::ValidationFailed, "The data that arrived was not what was sent.",
                                       "Run it again on each pair of nodes, and read the ports' error counters."});
        } else if (result.figure(kpi::bandwidth) != nullptr && !curve.device.empty() && !result.label.isLeftOut) {
            byTest[result.title + result.workload].push_back(&result);
        }
        result.title += curve.device.empty() ? "" : " on " + curve.device;
    }
    for (const auto& [test, runs] : byTest) {
        std::vector<double> rates;
        std::ranges::transform(runs, std::back_inserter(rates),
                               [](const StoredResult* run) { return run->figure(kpi::bandwidth)->measured; });
        const BytesPerSecond median(quantileOf(rates, 0.5));
        for (StoredResult* run : runs) {
            const BytesPerSecond rate(run->figure(kpi::bandwidth)->measured);
            if (rate < median * rules.healthyShare) {
                run->findings.push_back(
                    {FindingKind::SlowLink,
                     fmt::format("{} reaches {}, against a median of {} over the file's {} runs of this test.",
                                 run->source->curves[run->index].device, text(rate), text(median), runs.size()),
                     "Check that NIC's port speed, cable and PCIe width, and those of the NIC at the other end."});
            }
        }
    }
}

void describeSilentNics(StoredResult& result, const ReviewRules& /*rules*/) {
    result.title = "NICs with no result";
    result.findings.push_back(
        {FindingKind::FailedRun,
         fmt::format("The test began on {}, and gave no result.", excerpt(result.source->curves.back().silentDevices)),
         "Check the port's state with ibstat, and run the test on it again."});
}

std::size_t nodeLinkRuns(const Results& results) {
    // No run is without a matrix, whatever an altered project says.
    return results.matrices.empty()
               ? 0
               : std::min<std::size_t>(results.matrices.back().run, results.matrices.size() - 1) + 1;
}

void describeNodeLinks(StoredResult& result, const ReviewRules& rules) {
    const auto matrices =
        std::ranges::equal_range(result.source->matrices, static_cast<Count>(result.index), {}, &LinkMatrix::run);
    bool isMultinode = false;
    for (const LinkMatrix& matrix : matrices) {
        addMatrix(result, matrix, rules);
        result.hosts = matrix.hosts;
        isMultinode = isMultinode || matrix.test.starts_with("multinode_");
    }
    const Count named = result.hosts.empty() ? 0 : std::ranges::count(result.hosts, ' ') + 1;
    if (!isMultinode || named > 0) {
        result.label.nodes = isMultinode ? named : 1;
    }
    result.title = result.label.nodes == 1 ? "Copies inside a node" : "Copies between nodes";
    if (std::ranges::any_of(matrices, &LinkMatrix::hasFailed)) {
        result.findings.push_back({FindingKind::FailedRun, "nvbandwidth reported an error, so the run is not whole.",
                                   "Read its error and the GPUs' Xid messages, and run it again."});
    }
}

void describeCompute(StoredResult& result, const ReviewRules& /*rules*/) {
    const ComputeResult& run = result.source->computeResults[result.index];
    result.label.ranks = result.label.ranks ? result.label.ranks : run.ranks;
    result.title = run.blockSize ? "HPL" : "HPCG";
    result.title += result.label.ranks ? " on " + counted(*result.label.ranks, "rank") : "";
    result.workload = run.equations ? counted(*run.equations, "equation") : "";
    result.duration = run.time.value_or(Seconds());
    if (run.rate) {
        result.add(kpi::workRate, run.rate->value);
    }
    if (run.skippedChecks) {
        result.findings.push_back({FindingKind::FailedRun,
                                   "The benchmark calls its run not valid, since it did not check its answer.",
                                   "Run it again with verification on."});
    } else if (run.isValid == false) {
        result.findings.push_back({FindingKind::ValidationFailed, "The benchmark's own check of its answer failed.",
                                   "Run it on each node alone, and read the ECC errors of any that fails."});
    } else {
        result.comparison.caveat =
            "HPL and HPCG have no pass mark. Compare the run with like nodes, or with a baseline.";
    }
}

std::vector<NodeFigure> worstFirst(const NodeSurvey& survey) {
    std::map<std::string, std::vector<double>> repeats;
    for (const NodeFigure& figure : survey.figures) {
        repeats[figure.node].push_back(figure.value);
    }
    std::vector<NodeFigure> nodes;
    nodes.reserve(repeats.size());
    for (const auto& [node, values] : repeats) {
        nodes.push_back({node, quantileOf(values, 0.5)});
    }
    std::ranges::stable_sort(nodes, {},
                             [&](const NodeFigure& each) { return survey.higherIsBetter ? each.value : -each.value; });
    return nodes;
}

void describeSurvey(StoredResult& result, const ReviewRules& rules) {
    const NodeSurvey& survey = result.source->surveys[result.index];
    const std::vector<NodeFigure> nodes = worstFirst(survey);
    const double median = (nodes[(nodes.size() - 1) / 2].value + nodes[nodes.size() / 2].value) / 2;
    const Better better = survey.higherIsBetter ? Better::Higher : Better::Lower;
    const KpiKind worst{"worst_node", "Worst node", survey.unit, better, Symptom::Power};
    result.title = fmt::format("{}, node by node", survey.name);
    result.nodesTested = std::ssize(nodes);
    std::set<std::string_view> names;
    std::ranges::transform(nodes, std::inserter(names, names.end()),
                           [](const NodeFigure& node) { return std::string_view(node.node); });
    result.hosts = fmt::format("{}", fmt::join(names, " "));
    result.isHeldToStandard = nodes.size() >= 3;
    result.add({"median_node", "Median node", survey.unit, better, Symptom::Power}, median);
    result.add(worst, nodes.front().value);

    std::vector<std::string> named;
    Count slow = 0;
    for (const NodeFigure& node : nodes) {
        if (Kpi{worst, node.value}.isWorseThan(median, rules.likePartsBand) && ++slow <= Count{mostNodesNamed}) {
            named.push_back(fmt::format("{} ({})", node.node, roundedText(node.value, survey.unit)));
        }
    }
    if (slow > 0) {
        result.findings.push_back(
            {FindingKind::SlowNode,
             fmt::format(
                 "{} of {} {} over {} worse than the median of {}: {}{}. A job runs at the pace of its slowest node.",
                 countText(slow), counted(result.nodesTested, "node"), slow == 1 ? "is" : "are",
                 percentText(rules.likePartsBand), roundedText(median, survey.unit), fmt::join(named, ", "),
                 slow > std::ssize(named) ? " and others" : ""),
             "Repeat the test on those nodes, logging their clocks, power and temperatures."});
    }
    if (!survey.failedNodes.empty()) {
        result.findings.push_back(
            {FindingKind::SlowNode,
             fmt::format("The test failed or gave no figure on {}, first on {}.",
                         counted(std::ssize(survey.failedNodes), "node"), survey.failedNodes.front()),
             "Fix those nodes, and run the test on them again."});
    }
}

} // namespace scalewright
