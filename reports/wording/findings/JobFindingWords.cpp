// The words for findings on jobs, their traces and their scaling tests.

#include "models/core/QuantityText.h"
#include "models/diagnosis/findings/SweepFindings.h"
#include "reports/wording/findings/FindingWords.h"

namespace scalewright {
namespace {

constexpr const char* checkMfuInputs =
    "Check the ranks, the batch, the sequence length, the precision and the unit of the step time.";
constexpr const char* traceSomeSteps = "Trace a few steps, to tell communication from kernels and from idle time.";

std::string mfuBasisText(const MfuBasis& basis) {
    const std::string peak =
        fmt::format(" and against the {} peak", basis.isNarrowFormat() ? fmt::format("FP{}", basis.peakBits) : "BF16");
    switch (basis.formula) {
    case MfuBasis::Formula::Framework:
        return "by the framework's own count" + (basis.isNarrowFormat() ? peak : "");
    case MfuBasis::Formula::CausalAttention:
        return "with causal attention" + peak;
    case MfuBasis::Formula::SixFlopsPerParameter:
        break;
    }
    return "by 6 × parameters × tokens";
}

std::string efficiencyChangeText(const SweepStep& step) {
    return fmt::format("from {} on {} to {} on {}", percentText(step.from.efficiency),
                       sweepSizeText(step.countsNodes, step.from.size), percentText(step.to.efficiency),
                       countText(step.to.size));
}

} // namespace

FindingWords wordsFor(const found::JobFailed& facts) {
    return {fmt::format("The job failed ({}), so its step times are not used to calibrate the model.", facts.status),
            "Fix what stopped it, and run it again."};
}

FindingWords wordsFor(const found::NoCompletionTime& facts) {
    return {fmt::format("The run ended as {}, so it has no completion time.", facts.status),
            "Run it again to its quality target."};
}

FindingWords wordsFor(const found::StepTail& facts) {
    return {fmt::format("After warm-up, the p99 step takes {}, against a median of {}.", text(facts.p99),
                        text(facts.median)),
            "Line the slow steps up with checkpoints and validation; if they match neither, trace every rank."};
}

FindingWords wordsFor(const found::StepDrift& facts) {
    return {fmt::format("At a fixed batch, the step time drifts up by {}: from {} after warm-up to {} at the end.",
                        percentText(facts.late / facts.early - 1), text(facts.early), text(facts.late)),
            "Log the GPUs' clocks and temperatures and the hosts' memory over a run, and check the data loader, "
            "garbage collection and the balance of any experts."};
}

FindingWords wordsFor(const found::SlowStep& facts) {
    return {fmt::format("A step takes {}, where nine in ten published runs would take under {}.", text(facts.step),
                        text(facts.slowestExpected)),
            traceSomeSteps};
}

FindingWords wordsFor(const found::ImpossibleMfu& facts) {
    return {fmt::format("An MFU of {}, {}, is impossible.", percentText(facts.mfu), mfuBasisText(facts.basis)),
            checkMfuInputs};
}

FindingWords wordsFor(const found::SuspectMfu& facts) {
    return {fmt::format("An MFU of {}, {}, is suspect: above {}, a wrong input is the likeliest cause.",
                        percentText(facts.mfu), mfuBasisText(facts.basis), percentText(facts.mostCredible)),
            checkMfuInputs};
}

FindingWords wordsFor(const found::LowMfu& facts) {
    return {fmt::format("MFU is {}, {}; a tuned BF16 job reaches {}.", percentText(facts.mfu),
                        mfuBasisText(facts.basis), percentText(facts.leastExpected)),
            traceSomeSteps};
}

FindingWords wordsFor(const found::OfuMismatch& facts) {
    return {fmt::format("{} is {}, but the GPUs' own counters in “{}” give an OFU of {}. The FLOPs may be miscounted.",
                        facts.claimed.label(), percentText(facts.claimed.measured), facts.telemetryFile,
                        percentText(facts.ofu)),
            "Sample the counters during steady steps only, and check the FLOP formula against the model's shape."};
}

FindingWords wordsFor(const found::CommunicationInStep& facts) {
    return {fmt::format("Communication takes {} of the step, which is over {}.", percentText(facts.share),
                        percentText(facts.limit)),
            "Run the job's largest collective alone on the same nodes."};
}

FindingWords wordsFor(const found::CommunicationInTrace& facts) {
    return {fmt::format("Communication alone takes {} of the trace, and only {} of it is overlapped. That includes "
                        "waiting for other ranks.",
                        percentText(facts.exposedShare), percentText(facts.overlap)),
            "Run the job's largest collective alone on the same nodes, and compare compute time by rank."};
}

FindingWords wordsFor(const found::SlowRank& facts) {
    return {fmt::format("Rank {} computes {} longer than the median of {}, whose p99 is {:.3g} times it.", facts.rank,
                        percentText(facts.overMedian - 1), counted(facts.tracedRanks, "traced rank"),
                        facts.p99OverMedian),
            "Move that rank to another node: if the delay follows the rank, its share of the work is larger."};
}

FindingWords wordsFor(const found::OtherJob& facts) {
    return {fmt::format(
                "On {} it takes {:.3g} times as long as the job of “{}” would, so it is treated as a different job.",
                counted(facts.ranks, "GPU"), facts.timeOverModel, facts.system),
            "Check the unit of its times, its ranks, and the system's workload."};
}

FindingWords wordsFor(const found::ImpossibleTimes& facts) {
    return {fmt::format("{}. One of the runs stopped early, or did other work.",
                        capitalised(explainImpossibility(facts.cause))),
            "Check how each run ended, and add a column with its status or take out its row."};
}

FindingWords wordsFor(const found::Slowdown& facts) {
    const SweepStep& step = facts.step;
    return {fmt::format("It gets less done on {} than on {}: a speedup of {:.3g} against {:.3g}.",
                        sweepSizeText(step.countsNodes, step.to.size), countText(step.from.size), step.to.speedup,
                        step.from.speedup),
            "Trace both sizes, and time a zero-byte collective on each."};
}

FindingWords wordsFor(const found::Superlinear& facts) {
    return {
        fmt::format("Efficiency rises {}, as when the data begins to fit a cache.", efficiencyChangeText(facts.step)),
        "Check that the smaller size was not short of memory, and that both did the same work."};
}

FindingWords wordsFor(const found::Bend& facts) {
    return {fmt::format("Efficiency falls {}, where the job leaves one node. That points to the NICs.",
                        efficiencyChangeText(facts.step)),
            "Run the job's collective alone on one node and on two."};
}

FindingWords wordsFor(const found::Stair& facts) {
    return {fmt::format("Efficiency falls {}{}", efficiencyChangeText(facts.step),
                        facts.crossesTier ? ", where the job first crosses a tier of switches."
                                          : ", more than on either side: perhaps a tier of switches."),
            "Run that size again with the ranks reordered; a gain points to oversubscription."};
}

FindingWords wordsFor(const found::UnevenRepeats& facts) {
    const SweepSize& size = facts.size;
    return {
        fmt::format("On {}, the slowest of {} takes {}, which is {} over their median. A deadline must allow for that.",
                    sweepSizeText(facts.countsNodes, size.size), counted(size.repeats, "repeat"), text(size.slowest),
                    percentText(size.slowest / size.median - 1)),
        "Repeat that size, noting each run's nodes and what else ran beside it."};
}

} // namespace scalewright
