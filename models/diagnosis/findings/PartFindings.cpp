#include "models/diagnosis/findings/PartFindings.h"

#include "models/calibration/Score.h"
#include "models/core/QuantityText.h"
#include "models/diagnosis/findings/FindingFacts.h"
#include "models/diagnosis/findings/ResultCaveat.h"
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
    // Copies from the host vary more, since they depend on which CPU's memory they read.
    const double leastShare = matrix.test == toDeviceTest ? rules.healthyShare : 1 - rules.likePartsBand;
    if (shouldBeEven && rates.size() >= 3 && *slowest->figure.bandwidth < median * leastShare) {
        result.findings.push_back(
            findingOf(found::SlowCopy{name, slowest->row, slowest->column, *slowest->figure.bandwidth, median}));
    }
}

} // namespace

void compareNics(std::span<StoredResult> transfers, const ReviewRules& rules) {
    std::map<std::string, std::vector<StoredResult*>> byTest;
    for (StoredResult& result : transfers) {
        const auto& curve = result.measured<TransferCurve>();
        if (curve.failedValidation) {
            result.findings.push_back(findingOf(found::CorruptTransfer{}));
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
                    findingOf(found::SlowNic{run->measured<TransferCurve>().device, rate, median, std::ssize(runs)}));
            }
        }
    }
}

void describeSilentNics(StoredResult& result, const std::string& devices) {
    result.title = "NICs with no result";
    result.findings.push_back(findingOf(found::SilentNics{devices}));
}

void describeNodeLinks(StoredResult& result, const ReviewRules& rules) {
    const std::vector<LinkMatrix>& matrices = result.measured<NodeLinkRun>().matrices;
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
        result.findings.push_back(findingOf(found::CopyTestError{}));
    }
}

void describeCompute(StoredResult& result) {
    const auto& run = result.measured<ComputeResult>();
    result.label.ranks = result.label.ranks ? result.label.ranks : run.ranks;
    result.title = run.blockSize ? "HPL" : "HPCG";
    result.title += result.label.ranks ? " on " + counted(*result.label.ranks, "rank") : "";
    result.workload = run.equations ? counted(*run.equations, "equation") : "";
    result.duration = run.time.value_or(Seconds());
    if (run.rate) {
        result.add(kpi::workRate, run.rate->value);
    }
    if (run.skippedChecks) {
        result.findings.push_back(findingOf(found::UncheckedAnswer{}));
    } else if (run.isValid == false) {
        result.findings.push_back(findingOf(found::WrongAnswer{}));
    } else {
        result.comparison.add({caveat::NoComputePassMark{}});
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
    const auto& survey = result.measured<NodeSurvey>();
    const std::vector<NodeFigure> nodes = worstFirst(survey);
    const double median = (nodes[(nodes.size() - 1) / 2].value + nodes[nodes.size() / 2].value) / 2;
    const Better better = survey.higherIsBetter ? Better::Higher : Better::Lower;
    const TextUnit unit(survey.unit, noCurrency);
    const KpiKind worst{"worst_node", "Worst node", unit, better, Symptom::Power};
    result.title = fmt::format("{}, node by node", survey.name);
    result.nodesTested = std::ssize(nodes);
    std::set<std::string_view> names;
    std::ranges::transform(nodes, std::inserter(names, names.end()),
                           [](const NodeFigure& node) { return std::string_view(node.node); });
    result.hosts = fmt::format("{}", fmt::join(names, " "));
    result.isHeldToStandard = nodes.size() >= 3;
    result.add({"median_node", "Median node", unit, better, Symptom::Power}, median);
    result.add(worst, nodes.front().value);

    std::vector<NodeFigure> named;
    Count slow = 0;
    for (const NodeFigure& node : nodes) {
        if (Kpi{worst, node.value}.isWorseThan(median, rules.likePartsBand) && ++slow <= Count{mostNodesNamed}) {
            named.push_back(node);
        }
    }
    if (slow > 0) {
        result.findings.push_back(findingOf(
            found::SlowSurveyedNodes{std::move(named), slow, result.nodesTested, rules.likePartsBand, median, unit}));
    }
    if (!survey.failedNodes.empty()) {
        result.findings.push_back(
            findingOf(found::FailedSurveyedNodes{std::ssize(survey.failedNodes), survey.failedNodes.front()}));
    }
}

} // namespace scalewright
