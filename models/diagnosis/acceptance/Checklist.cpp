#include "models/diagnosis/acceptance/Checklist.h"

#include "models/core/QuantityText.h"
#include "models/diagnosis/acceptance/LoadProof.h"
#include "models/workload/serving/QueryCount.h"

#include <fmt/ranges.h>

#include <set>

namespace scalewright {
namespace {

using Benchmarks = std::vector<const StoredResult*>;

template <class Test>
Benchmarks where(const Benchmarks& results, Test test) {
    Benchmarks chosen;
    std::ranges::copy_if(results, std::back_inserter(chosen), [&](const StoredResult* each) { return test(*each); });
    return chosen;
}

Benchmarks ofKind(const Benchmarks& results, ResultKind kind) {
    return where(results, [&](const StoredResult& each) { return each.kind == kind; });
}

bool anyIsHealthy(const Benchmarks& results) {
    return std::ranges::count(results, Health::Healthy, &StoredResult::health) > 0;
}

bool isAnyFault(FindingKind kind) {
    return healthWith(kind) > Health::Healthy;
}

/// A slow node is step 3's to fail.
bool isOwnFault(FindingKind kind) {
    return isAnyFault(kind) && kind != FindingKind::SlowNode;
}

/// `lacks` names what would complete the step; it is empty if nothing would.
ChecklistStep stepFrom(std::string_view title, const Benchmarks& results, const std::vector<std::string>& lacks,
                       bool (*fails)(FindingKind) = isOwnFault) {
    for (const StoredResult* result : results) {
        if (const auto fault = std::ranges::find_if(result->findings, fails, &Finding::kind);
            fault != result->findings.end()) {
            return {title, StepState::Failed, fmt::format("{}: {}", capitalised(result->name()), fault->text)};
        }
    }
    if (!lacks.empty()) {
        return {title, results.empty() ? StepState::Missing : StepState::Partial,
                fmt::format("It needs {}.", fmt::join(lacks, ", and "))};
    }
    if (results.empty()) {
        return {title, StepState::Missing, "It needs a cluster that is connected."};
    }
    return {title, StepState::Passed,
            fmt::format("{}{}.", capitalised(results.front()->name()),
                        results.size() > 1 ? fmt::format(", and {} more", results.size() - 1) : "")};
}

std::vector<std::string> lacking(std::initializer_list<std::pair<bool, std::string>> needs) {
    std::vector<std::string> lacks;
    for (const auto& [isMet, need] : needs) {
        if (!isMet) {
            lacks.push_back(need);
        }
    }
    return lacks;
}

/// The NICs that healthy results name. A NIC whose port is down prints nothing, so only their count shows it.
Count nicsNamedIn(const Benchmarks& transfers) {
    std::set<std::string_view> devices;
    for (const StoredResult* each : transfers) {
        if (each->health() == Health::Healthy) {
            devices.insert(each->source->curves[each->index].device);
        }
    }
    devices.erase("");
    return std::ssize(devices);
}

ChecklistStep components(const Benchmarks& all, const Delivery& delivery) {
    const Benchmarks inside = ofKind(all, ResultKind::NodeLinks);
    Benchmarks results = ofKind(all, ResultKind::Transfer);
    const Count nics = nicsNamedIn(results);
    const auto lacks = lacking({{!inside.empty(), "the copies inside a node"},
                                {delivery.nodes == 1 || anyIsHealthy(results), "a NIC's bandwidth"},
                                {nics == 0 || nics >= delivery.nicsPerNode,
                                 fmt::format("the bandwidth of each of {}; {} so far",
                                             counted(delivery.nicsPerNode, "NIC"), countText(nics))}});
    results.insert(results.begin(), inside.begin(), inside.end());
    return stepFrom("Component bandwidth", results, lacks);
}

ChecklistStep allReduces(const Benchmarks& all, const Delivery& delivery) {
    const Benchmarks runs =
        where(all, [](const StoredResult& each) { return each.run.collective == Collective::AllReduce; });
    const auto hasRunOn = [&](Count least, Count most) {
        return delivery.nodes < least ||
               std::ranges::any_of(
                   runs,
                   [&](const StoredResult* each) {
                       return each->isHeldToStandard && each->label.nodes >= least && each->label.nodes <= most;
                   });
    };
    // Inside a scale-up domain, no run uses the network.
    const Count pastDomain = delivery.scaleUpNodes + 1;
    return stepFrom("all_reduce on one, two and three nodes", runs,
                    lacking({{delivery.gpusPerNode == 1 || hasRunOn(1, 1), "a run on one node"},
                             {hasRunOn(2, 2), "a run on two"},
                             {hasRunOn(3, maxGpus), "a run on three or more"},
                             {pastDomain <= 3 || hasRunOn(pastDomain, maxGpus), "a run on several scale-up domains"}}));
}

ChecklistStep everyNode(const Benchmarks& all, Count nodes) {
    Benchmarks tests = where(all, [](const StoredResult& each) { return each.nodesTested > 0; });
    Count tested = tests.empty() ? 0 : std::ranges::max(tests, {}, &StoredResult::nodesTested)->nodesTested;
    // Two nodes have no median to be held to, so each is held to the model.
    if (nodes <= 2 && tested < nodes) {
        const Benchmarks alone = where(all, [](const StoredResult& each) {
            return each.label.nodes == 1 && !each.hosts.empty() && each.health() == Health::Healthy;
        });
        std::set<std::string_view> hosts;
        std::ranges::for_each(alone, [&](const StoredResult* each) { hosts.insert(each->hosts); });
        tested = std::max(tested, std::ssize(hosts));
        tests.insert(tests.end(), alone.begin(), alone.end());
    }
    return stepFrom("Every node", tests,
                    lacking({{tested >= nodes, fmt::format("one test on each of {}; {} so far", counted(nodes, "node"),
                                                           countText(tested))}}),
                    [](FindingKind kind) { return kind == FindingKind::SlowNode; });
}

ChecklistStep realJob(const Benchmarks& all, Count nodes) {
    const Benchmarks jobs = ofKind(all, ResultKind::Job);
    const bool isDistributed = std::ranges::any_of(jobs, [&](const StoredResult* each) {
        return each->isHeldToStandard && each->label.nodes >= std::min<Count>(nodes, 2) &&
               !each->has(FindingKind::Incomplete);
    });
    return stepFrom("A real distributed job", jobs,
                    lacking({{isDistributed, "the log of the system's job on several nodes"}}));
}

ChecklistStep sweep(const Benchmarks& all, Count sizes) {
    Benchmarks sweeps = ofKind(all, ResultKind::Sweep);
    bool isFull = std::ranges::any_of(sweeps, [&](const StoredResult* each) {
        return std::ranges::count_if(each->fit->sizes(),
                                     [](const SweepSize& size) { return size.repeats >= fewestOfSweep; }) >= sizes;
    });
    const Benchmarks jobs =
        where(all, [](const StoredResult& each) { return each.kind == ResultKind::Job && each.comparison.share; });
    std::map<Count, Count> runsOfSize;
    for (const StoredResult* job : jobs) {
        ++runsOfSize[*job->label.ranks];
    }
    if (std::ranges::count_if(runsOfSize, [](const auto& each) { return each.second >= fewestOfSweep; }) >= sizes) {
        isFull = true;
        sweeps.insert(sweeps.end(), jobs.begin(), jobs.end());
    }
    return stepFrom("A sweep, with repeats", sweeps,
                    lacking({{isFull, fmt::format("{} with {} runs of each", counted(sizes, "size"), fewestOfSweep)}}));
}

/// The step passes with `needed` runs at the peak load, and fails if any such run missed a target.
ChecklistStep loadTest(std::string_view title, const Benchmarks& all, const ServiceResult& serving, Count needed) {
    const Service& service = serving.service;
    const auto runOf = [](const StoredResult& each) -> const ServingResult& {
        return each.source->servingResults[each.index];
    };
    // A run at a higher load may miss the targets, and that is no fault. The margin is an assumption.
    constexpr double mostOverPeak = 1.05;
    const auto isAbovePeak = [&](const ServingResult& run) {
        return service.load.arrivals == Arrivals::ClosedLoop && service.isLanguage()
                   ? run.concurrency > mostOverPeak * real(service.load.clients)
                   : run.requestsPerSecond > mostOverPeak * testedRate(serving);
    };
    const Benchmarks runs = where(ofKind(all, ResultKind::Serving), [&](const StoredResult& each) {
        return metTargets(runOf(each), service) || !isAbovePeak(runOf(each));
    });
    Count proofs = 0;
    for (const StoredResult* each : runs) {
        if (!carriedPeak(runOf(*each), serving) || !wasLongEnough(runOf(*each), service)) {
            continue;
        }
        if (!metTargets(runOf(*each), service)) {
            return {title, StepState::Failed,
                    fmt::format("{}: at the peak load it does not show every target met.", capitalised(each->name()))};
        }
        ++proofs;
    }
    return stepFrom(title, runs,
                    lacking({{proofs >= needed,
                              fmt::format("{} of {} requests at the peak load, within the targets",
                                          counted(needed, "run"), countText(queriesToProve(service.percentile)))}}));
}

ChecklistStep soak(const Benchmarks& all, Seconds least) {
    Benchmarks loads = where(
        all, [](const StoredResult& each) { return each.duration.value > 0 || each.has(FindingKind::Throttling); });
    const bool hasClocks = std::ranges::any_of(ofKind(all, ResultKind::Telemetry), &StoredResult::isHeldToStandard);
    std::ranges::stable_sort(loads, std::greater(), &StoredResult::duration);
    const Seconds longest = loads.empty() ? Seconds() : loads.front()->duration;
    return stepFrom("Thermal equilibrium", loads,
                    lacking({{longest >= least && !loads.empty(),
                              fmt::format("a load of {}{}", text(least),
                                          loads.empty() ? "" : "; the longest ran for " + text(longest))},
                             {hasClocks, "a log of the GPUs' clocks under load"}}),
                    [](FindingKind kind) { return kind == FindingKind::Throttling; });
}

} // namespace

std::vector<ChecklistStep> fillChecklist(std::span<const ReviewedResult> results, const Delivery& delivery,
                                         const ReviewRules& rules) {
    Benchmarks all;
    for (const auto& [result, bearing] : results) {
        if (bearing == Bearing::Whole && result->counts() && result->label.purpose == Purpose::Benchmark) {
            all.push_back(result.get());
        }
    }
    const ServiceResult* const serving = delivery.serving;
    std::vector steps{components(all, delivery),
                      allReduces(all, delivery),
                      everyNode(all, delivery.nodes),
                      serving ? loadTest("The peak load", all, *serving, 1) : realJob(all, delivery.nodes),
                      serving ? loadTest("Repeats of the load", all, *serving, fewestOfSweep)
                              : sweep(all, delivery.sweptSizes),
                      soak(all, rules.soakTime)};
    const auto failed = std::ranges::find(steps, StepState::Failed, &ChecklistStep::state);
    for (auto step = failed; step != steps.end(); ++step) {
        if (step != failed) {
            *step = {step->title, StepState::Void,
                     fmt::format("Run it once step {} passes.", failed - steps.begin() + 1)};
        }
    }
    return steps;
}

} // namespace scalewright
