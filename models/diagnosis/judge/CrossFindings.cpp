#include "models/diagnosis/judge/CrossFindings.h"

#include "models/calibration/Score.h"
#include "models/diagnosis/findings/FindingFacts.h"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <set>

namespace scalewright {
namespace {

using ResultGroup = std::vector<StoredResult*>;

/// Results for which `keyOf` gives nothing are in no group.
template <class KeyOf>
std::map<std::string, ResultGroup> groupResults(std::span<StoredResult> results, KeyOf keyOf) {
    std::map<std::string, ResultGroup> groups;
    for (StoredResult& result : results) {
        const ResultLabel& label = result.label;
        if (const std::optional<std::string> key = keyOf(result);
            key && result.counts() && result.health() < Health::Suspect) {
            // Results that name their nodes are grouped whatever their dates, so each node counts by its latest test.
            const std::string occasion = result.hosts.empty() ? fmt::format("{} {}", label.date, label.isBaseline) : "";
            groups[fmt::format("{}\n{}\n{}\n{}", label.system, occasion, static_cast<int>(label.purpose), *key)]
                .push_back(&result);
        }
    }
    return groups;
}

const RankTrace& traceOf(const StoredResult& result) {
    return result.measured<RankTrace>();
}

void findStragglers(const ResultGroup& traces, const ReviewRules& rules) {
    std::vector<double> times;
    std::set<Count> ranks;
    for (const StoredResult* result : traces) {
        times.push_back(traceOf(*result).compute.value);
        ranks.insert(*traceOf(*result).rank);
    }
    const double median = quantileOf(times, 0.5);
    // If a rank appears twice, the traces are of several jobs.
    if (traces.size() < 2 || ranks.size() < traces.size() || median == 0) {
        return;
    }
    for (StoredResult* result : traces) {
        const double ratio = result->add(kpi::overMedian, traceOf(*result).compute.value / median).measured;
        if (ratio > 1 + rules.likePartsBand) {
            result->findings.push_back(findingOf(
                found::SlowRank{*traceOf(*result).rank, ratio, std::ssize(traces), quantileOf(times, 0.99) / median}));
        }
    }
}

void findSlowNodes(const ResultGroup& tests, const ReviewRules& rules) {
    std::vector<double> values;
    std::set<std::string> nodes;
    for (const StoredResult* result : tests) {
        values.push_back(result->figures.front().measured);
        nodes.insert(result->hosts.empty() ? result->label.fileId : result->hosts);
    }
    if (nodes.size() < 3) {
        return;
    }
    const double median = quantileOf(values, 0.5);
    for (StoredResult* result : tests) {
        const Kpi& figure = result->figures.front();
        result->nodesTested = std::ssize(nodes);
        if (figure.isWorseThan(median, rules.likePartsBand)) {
            result->findings.push_back(findingOf(found::SlowerThanLikeNodes{figure, median, std::ssize(nodes)}));
        }
    }
}

void compareWithTelemetry(StoredResult& job, const StoredResult& telemetry, const ReviewRules& rules) {
    const Kpi* watts = telemetry.figure(kpi::power);
    if (const Kpi* tokens = job.figure(kpi::perGpu); tokens != nullptr && watts != nullptr && watts->measured > 0) {
        job.add(kpi::perGpuJoule, tokens->measured / watts->measured);
    }
    // OFU counts recomputation too, as HFU does.
    const Kpi* claimed = job.figure(kpi::hfu) ? job.figure(kpi::hfu) : job.figure(kpi::statedMfu);
    const Kpi* ofu = telemetry.figure(kpi::ofu);
    if (claimed == nullptr || ofu == nullptr) {
        return;
    }
    if (std::abs(claimed->measured - ofu->measured) > rules.ofuGap) {
        job.findings.push_back(findingOf(found::OfuMismatch{*claimed, ofu->measured, telemetry.label.fileName}));
    }
    job.add(kpi::ofu, ofu->measured);
}

bool testsOneNode(const StoredResult& result) {
    // A split run gives the mean over its nodes, and a lone rank measures no link.
    return result.label.nodes == 1 && !result.figures.empty() && result.run.split == GroupSplit::None &&
           !result.run.isOfOneRank() &&
           (result.kind == ResultKind::Collective || result.kind == ResultKind::NodeLinks ||
            result.kind == ResultKind::Compute);
}

} // namespace

void findAcrossResults(std::span<StoredResult> results, const ReviewRules& rules) {
    using Key = std::optional<std::string>;
    for (const auto& [key, traces] : groupResults(results, [](const StoredResult& result) {
             const bool hasRank = result.kind == ResultKind::Trace && traceOf(result).rank;
             return hasRank ? Key(fmt::format("{} {}", result.test, result.label.ranks.value_or(0))) : Key();
         })) {
        findStragglers(traces, rules);
    }
    for (const auto& [key, tests] : groupResults(results, [](const StoredResult& result) {
             return testsOneNode(result)
                        ? Key(result.title + result.test + result.workload + result.figures.front().label())
                        : Key();
         })) {
        findSlowNodes(tests, rules);
    }
    for (auto& [key, group] : groupResults(results, [](const StoredResult& result) {
             const bool pairs = result.kind == ResultKind::Job || result.kind == ResultKind::Telemetry;
             return pairs && !result.label.system.empty() ? Key("") : Key();
         })) {
        // With several jobs on a day, nothing says which of them the counters watched.
        std::ranges::stable_sort(group, {}, &StoredResult::kind);
        if (group.size() >= 2 && group[0]->kind == ResultKind::Job && group[1]->kind == ResultKind::Telemetry) {
            compareWithTelemetry(*group[0], *group[1], rules);
        }
    }
}

} // namespace scalewright
