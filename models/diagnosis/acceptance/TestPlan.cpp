#include "models/diagnosis/acceptance/TestPlan.h"

#include "models/core/QuantityText.h"
#include "models/diagnosis/acceptance/TestedNodes.h"
#include "models/diagnosis/judge/JudgeLinks.h"

namespace scalewright {
namespace {

constexpr Bytes largestTestedSize = 8 * gibibyte;

std::string atLeast(BytesPerSecond expected, const ReviewRules& rules) {
    return fmt::format("{}; at least {}", text(expected), text(expected * rules.healthyShare));
}

void planComponents(std::vector<PlannedTest>& tests, const ReferenceSystem& reference, const FabricModel& delivered) {
    const Design& design = reference.design();
    const SlurmCommands commands(reference);
    const std::vector<std::string> pair = firstNodeNames(reference, delivered, 2);
    const BytesPerSecond copy = expectedPeerCopy(*reference.fabric(), design.profile);
    tests.push_back({1, "Copies inside a node", commands.copies(pair.front()),
                     fmt::format("{}every pair within {} of the median",
                                 copy.value > 0 ? "Between GPUs " + atLeast(copy, design.rules) + ", and " : "With ",
                                 percentText(design.rules.likePartsBand))});
    if (const BytesPerSecond port = portRateOf(reference.node(), design.catalog);
        port.value > 0 && delivered.nodes > 1) {
        tests.push_back(
            {1,
             commands.testsEachNic() ? "Each NIC, with the GPU beside it, between two nodes"
                                     : "A NIC, between two nodes",
             commands.nics(pair),
             fmt::format("Nearly {}; at least {}{}", text(inBits(port)), text(inBits(port) * design.rules.healthyShare),
                         commands.testsEachNic() ? " on every NIC" : "")});
    }
}

void planAllReduces(std::vector<PlannedTest>& tests, const ReferenceSystem& reference, const FabricModel& fabric) {
    const SlurmCommands commands(reference);
    if (const std::string build = commands.buildCollectiveTests(); !build.empty() && fabric.gpus() > 1) {
        tests.push_back({2, "Build the test with MPI", build,
                         "One table a run, under a list of all its ranks; without MPI, each GPU runs alone"});
    }
    for (const auto& [place, nodes, names] : nodesOfAllReduces(reference, fabric)) {
        if (const Count ranks = nodes * fabric.gpusPerNode; ranks > 1) {
            const BytesPerSecond expected = modelledBusbw(fabric, reference.design().profile, Collective::AllReduce,
                                                          {ranks, ranks}, largestTestedSize);
            tests.push_back(
                {2, "all_reduce on " + place, commands.allReduce(nodes, names, largestTestedSize),
                 fmt::format("Busbw at {} of {}, with no dip and #wrong 0", binarySizeText(largestTestedSize),
                             atLeast(expected, reference.design().rules))});
        }
    }
}

} // namespace

std::vector<PlannedTest> planHardwareTests(const ReferenceSystem& reference, const FabricModel& delivered) {
    std::vector<PlannedTest> tests;
    planComponents(tests, reference, delivered);
    planAllReduces(tests, reference, delivered);
    tests.push_back(
        {3, fmt::format("Each of {} alone", counted(delivered.nodes, "node")),
         SlurmCommands(reference).eachNodeAlone(largestTestedSize),
         fmt::format("Every node within {} of the median", percentText(reference.design().rules.likePartsBand))});
    return tests;
}

PlannedTest planSoakTest(const ReferenceSystem& reference, Count nodes) {
    const ReviewRules& rules = reference.design().rules;
    // The samples must span the whole time, so the logger runs a little longer.
    return {6, fmt::format("The clocks of each node, over {} of step 4's load", text(rules.soakTime)),
            SlurmCommands(reference).clocks(nodes, rules.soakTime + minute),
            fmt::format("Clocks at the end within {} of those at the start", percentText(rules.likePartsBand))};
}

} // namespace scalewright
