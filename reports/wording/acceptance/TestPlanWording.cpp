#include "reports/wording/acceptance/TestPlanWording.h"

#include "models/core/QuantityText.h"
#include "models/diagnosis/acceptance/Acceptance.h"
#include "models/workload/training/PlanRules.h"
#include "reports/wording/FleetWording.h"
#include "reports/wording/findings/QualityWording.h"

#include <fmt/ranges.h>

namespace scalewright {
namespace {

struct TestWords {
    std::string what;
    std::string expected;
};

std::string healthyRateText(const planned::Rate& rate) {
    return fmt::format("{} (at least {} to pass)", text(rate.expected), text(rate.least));
}

std::string testedNodesText(NodeChoice choice, Count nodes) {
    switch (choice) {
    case NodeChoice::One:
        return "one node";
    case NodeChoice::TwoOfOneRack:
        return "two nodes of one rack";
    case NodeChoice::TwoNeighbours:
        return "two neighbouring nodes";
    case NodeChoice::OneDomain:
        return fmt::format("the {} of one scale-up domain", counted(nodes, "node"));
    case NodeChoice::ThreeDomains:
        return fmt::format("the {} of three scale-up domains", counted(nodes, "node"));
    case NodeChoice::ThreeNeighbours:
        return "three neighbouring nodes";
    case NodeChoice::ThreeRacks:
        return "three nodes in different racks";
    case NodeChoice::ThreeFarApart:
        return "three nodes far apart";
    case NodeChoice::All:
        return "all " + counted(nodes, "node");
    }
    return {};
}

std::string testedBatchText(Count batch) {
    return fmt::format(", with a batch of {}", counted(batch, "sequence"));
}

std::string testRepeatsText(Count repeats) {
    return repeats == 3 ? "three times" : counted(repeats, "time");
}

std::string sweepMarkText(const planned::JobSweep& sweep) {
    const std::string repeats = "repeats within " + percentText(sweep.repeatSpread);
    if (sweep.nodes.size() < 2) {
        return "No smaller size can run it as planned, so only " + repeats;
    }
    return sweep.efficiency ? fmt::format("About {} efficient at the last size against the first, with {}",
                                          percentText(*sweep.efficiency), repeats)
                            : "No sudden drop in efficiency and no slowdown, with " + repeats;
}

std::string loadTargetsText(const planned::PeakLoad& load) {
    const ByLatency<std::string_view> names{
        {"for the time to first token (TTFT)", "for the time per output token (TPOT)", "for the whole request"}};
    std::vector<std::string> targets;
    for (const Latency latency : allLatencies) {
        if (const Seconds target = load.targets[latency]; target.value > 0) {
            targets.push_back(fmt::format("{} {}", text(target), names[latency]));
        }
    }
    return fmt::format("A {} of at most {}", percentileText(load.percentile), fmt::join(targets, ", and "));
}

TestWords wordsOfTest(const planned::NodeCopies& test) {
    return {
        "Copies inside a node",
        fmt::format("{}every pair within {} of the median",
                    test.rate.expected.value > 0 ? "Between GPUs, " + healthyRateText(test.rate) + ", and " : "With ",
                    percentText(test.band))};
}

TestWords wordsOfTest(const planned::Nics& test) {
    return {test.isOfEachNic ? "Each NIC, with the GPU beside it, between two nodes" : "A NIC, between two nodes",
            fmt::format("Nearly {} (at least {} to pass{})", text(test.port), text(test.least),
                        test.isOfEachNic ? " on every NIC" : "")};
}

TestWords wordsOfTest(const planned::Storage& test) {
    return {"The storage, from all " + counted(test.nodes, "node"),
            fmt::format("Writes of {}. Reads of {}", healthyRateText(test.writes), healthyRateText(test.reads))};
}

TestWords wordsOfTest(const planned::Build& /*test*/) {
    return {"Build the test with MPI",
            "Each run prints one table, under a list of all its ranks; without MPI, each GPU runs alone"};
}

TestWords wordsOfTest(const planned::AllReduce& test) {
    return {"all_reduce on " + testedNodesText(test.choice, test.nodes),
            fmt::format("At {}, a bus bandwidth of {}, with no dip and no errors (#wrong 0)", binarySizeText(test.size),
                        healthyRateText(test.busbw))};
}

TestWords wordsOfTest(const planned::EachNode& test) {
    return {fmt::format("Each of {} alone", counted(test.nodes, "node")),
            fmt::format("Every node within {} of the median", percentText(test.band))};
}

TestWords wordsOfTest(const planned::TimedJob& test) {
    std::string what = "The job on " + counted(test.gpus, "GPU");
    if (test.transformer) {
        what += ", as " + planText(test.transformer->plan, test.gpus) + testedBatchText(test.transformer->batch);
    }
    return {what, fmt::format("A median {} of {}; {} {}", test.isWholeRun ? "run" : "step", text(test.median),
                              test.isWindow ? "none over" : "at most", text(test.passMark))};
}

TestWords wordsOfTest(const planned::JobSweep& test) {
    std::string what = fmt::format("The job at each size, {}{}", testRepeatsText(test.repeats),
                                   test.batch ? testedBatchText(*test.batch) : "");
    for (const planned::ReplannedSize& size : test.replanned) {
        what += fmt::format("; on {} as {}", counted(size.nodes, "node"), planText(size.plan, size.gpus));
    }
    return {what, sweepMarkText(test)};
}

TestWords wordsOfTest(const planned::ModelQuality& test) {
    return {"The model's quality, in the precision that is served",
            (test.target.isStated()
                 ? qualityTargetText(test.target)
                 : fmt::format("At least {} of the unquantised model's score", percentText(test.share))) +
                ", with the settings of the latency test"};
}

TestWords wordsOfTest(const planned::PeakLoad& test) {
    return {fmt::format("The peak load on {}, with real requests{}", replicasText(test.replicas),
                        test.gpus
                            ? fmt::format("; set the fleet's shapes in the option, and enter {} as the result's ranks",
                                          countText(*test.gpus))
                            : ""),
            fmt::format("{}, over {} requests{}", loadTargetsText(test), countText(test.requests),
                        test.hasOwnPattern
                            ? "; then the same with the real pattern of arrivals, which this command lacks"
                            : "")};
}

TestWords wordsOfTest(const planned::LoadRepeats& test) {
    return {"The same load, " + testRepeatsText(test.repeats), "The same targets in every run"};
}

TestWords wordsOfTest(const planned::Soak& test) {
    return {fmt::format("The clocks of each node, over {} of step 4's load", text(test.duration)),
            fmt::format("Clocks at the end within {} of those at the start", percentText(test.band))};
}

} // namespace

std::vector<TestPlanLine> testPlanLines(const EvidenceReview& review) {
    if (!review.acceptance) {
        return {};
    }
    std::vector<TestPlanLine> lines;
    lines.reserve(review.acceptance->tests.size());
    for (const PlannedTest& test : review.acceptance->tests) {
        TestWords words = std::visit([](const auto& kind) { return wordsOfTest(kind); }, test.kind);
        lines.push_back({test.step, std::move(words.what), test.command, std::move(words.expected)});
    }
    return lines;
}

} // namespace scalewright
