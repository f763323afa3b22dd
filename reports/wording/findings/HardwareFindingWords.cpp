// The words for findings on links, GPUs, nodes and storage, and their telemetry.

#include "models/core/QuantityText.h"
#include "reports/wording/findings/FindingWording.h"
#include "reports/wording/findings/FindingWords.h"

#include <fmt/ranges.h>

#include <cmath>

namespace scalewright {
namespace {

std::string monitoredGpuText(const std::string& host, const std::string& gpu) {
    return fmt::format("{}{}", gpu.empty() ? "The GPU" : "GPU " + gpu, host.empty() ? "" : " of " + host);
}

std::string counterValueText(double count) {
    return count < 0x1p53 ? countText(std::llround(count)) : roundedText(count, Unit::None);
}

} // namespace

FindingWords wordsFor(const found::LinkGap& facts) {
    const BytesPerSecond measured(facts.figure.measured);
    return {fmt::format("{} is {}: {} of the {} that “{}” should reach.", facts.figure.label(), text(measured),
                        percentText(measured / facts.expected), text(facts.expected), facts.system),
            facts.link == found::LinkGap::Link::NicPort
                ? "Check the port's speed and the NIC's PCIe width, and repeat with the process pinned beside the NIC."
                : "Check that every scale-up link is up, and that peer-to-peer copies are on."};
}

FindingWords wordsFor(const found::SlowCopy& facts) {
    return {fmt::format("In {}, the copy between {} and {} reaches {}, against a median of {}.", facts.test, facts.row,
                        facts.column, text(facts.rate), text(facts.median)),
            "Check that pair's path with nvidia-smi topo -m or amd-smi topology, and its link's width and speed."};
}

FindingWords wordsFor(const found::CopyTestError& /*facts*/) {
    return {"nvbandwidth reported an error, so the run is incomplete.",
            "Read its error and the GPUs' Xid messages, and run it again."};
}

FindingWords wordsFor(const found::UncheckedAnswer& /*facts*/) {
    return {"The benchmark marks its run as invalid, since it did not check its answer.",
            "Run it again with verification on."};
}

FindingWords wordsFor(const found::WrongAnswer& /*facts*/) {
    return {"The benchmark's own check of its answer failed.",
            "Run it on each node alone, and read the ECC errors of any that fails."};
}

FindingWords wordsFor(const found::PastFp64Peak& facts) {
    return {fmt::format("It claims {} of the FP64 peak of its GPUs.", percentText(facts.shareOfPeak)),
            "Check its ranks, and whether it ran in mixed or emulated precision."};
}

FindingWords wordsFor(const found::SlowSurveyedNodes& facts) {
    std::vector<std::string> named;
    named.reserve(facts.worst.size());
    for (const NodeFigure& node : facts.worst) {
        named.push_back(fmt::format("{} ({})", node.node, roundedText(node.value, facts.unit)));
    }
    return {fmt::format(
                "{} of {} {} over {} worse than the median of {}: {}{}. A job runs at the pace of its slowest node.",
                countText(facts.slowNodes), counted(facts.nodes, "node"), facts.slowNodes == 1 ? "is" : "are",
                percentText(facts.band), roundedText(facts.median, facts.unit), fmt::join(named, ", "),
                facts.slowNodes > std::ssize(named) ? " and others" : ""),
            "Repeat the test on those nodes, logging their clocks, power and temperatures."};
}

FindingWords wordsFor(const found::FailedSurveyedNodes& facts) {
    return {
        fmt::format("The test failed or gave no figure on {}, first on {}.", counted(facts.nodes, "node"), facts.first),
        "Fix those nodes, and run the test on them again."};
}

FindingWords wordsFor(const found::SlowerThanLikeNodes& facts) {
    const Kpi& figure = facts.figure;
    return {fmt::format("{} is {}, against a median of {} over {} similar nodes.", figure.label(),
                        roundedText(figure.measured, figure.kind.unit), roundedText(facts.median, figure.kind.unit),
                        facts.nodes),
            "Repeat the test on that node, logging its clocks, power and temperatures."};
}

FindingWords wordsFor(const found::ClockFalls& facts) {
    return {fmt::format("{} slows under load, from {:.0f} to {:.0f} MHz.", monitoredGpuText(facts.host, facts.gpu),
                        facts.startMegahertz, facts.endMegahertz),
            "Log the reasons for its clock events, with its power and temperature."};
}

FindingWords wordsFor(const found::SlowClock& facts) {
    return {fmt::format("{} runs at {:.0f} MHz under load, against a median of {:.0f}.",
                        monitoredGpuText(facts.host, facts.gpu), facts.megahertz, facts.medianMegahertz),
            "Log the reasons for its clock events, and check its cooling and power limit."};
}

FindingWords wordsFor(const found::CounterTotal& facts) {
    return {fmt::format("{}: {} since the counters were reset{}.", facts.counter.label, counterValueText(facts.total),
                        facts.worstPort.empty() ? "" : ", most on " + facts.worstPort),
            fmt::format("Take a second snapshot after a run, to see whether it still rises. {}",
                        firstChecks(facts.counter.symptom))};
}

FindingWords wordsFor(const found::CounterRise& facts) {
    return {
        fmt::format("{} rose by {} since {}.", facts.counter.label, counterValueText(facts.rise), facts.earlierResult),
        std::string(firstChecks(facts.counter.symptom))};
}

FindingWords wordsFor(const found::StorageTestError& /*facts*/) {
    return {"The test reports an error, so it is not used to calibrate the model.",
            "Read its output for the cause, and run it again."};
}

FindingWords wordsFor(const found::StorageGap& facts) {
    return {fmt::format("The nodes {} {}, which is {} of the {} that “{}” should reach.",
                        facts.isWrite ? "write" : "read", text(facts.measured),
                        percentText(facts.measured / facts.expected), text(facts.expected), facts.system),
            std::string(firstChecks(Symptom::Storage))};
}

FindingWords wordsFor(const found::RatePastStorage& facts) {
    return {fmt::format("At {}, it exceeds the {} that the storage and the links of “{}” allow, so it does not "
                        "calibrate the model.",
                        text(facts.measured), text(facts.ceiling), facts.system),
            "Check that it ran on the shared storage with direct I/O, and check the storage's rates in the catalog."};
}

FindingWords wordsFor(const found::StarvedAccelerators& facts) {
    return {fmt::format("The simulated accelerators waited for their data{}, which MLPerf Storage counts as a failure.",
                        facts.utilisation
                            ? fmt::format(", and were busy {} of the time", percentText(*facts.utilisation))
                            : ""),
            "Run fewer accelerators, or more reader threads, to find how many the storage can feed."};
}

} // namespace scalewright
