#include "models/scaling/Bottleneck.h"

#include <algorithm>
#include <array>
#include <span>

namespace scalewright {
namespace {

Term largestOverhead(const StepTime& step) {
    return *std::ranges::max_element(std::span(allTerms).subspan(1), {}, [&](Term term) { return step.terms[term]; });
}

Constraint constraintOf(Term term, Bottleneck bottleneck) {
    // In the order of Bottleneck, and of Term.
    constexpr std::array links{Constraint::ScaleUpBandwidth, Constraint::NicBandwidth, Constraint::UplinkBandwidth};
    const std::array byTerm{
        Constraint::Compute, Constraint::Serial,  Constraint::Latency, links.at(static_cast<std::size_t>(bottleneck)),
        Constraint::Bubble,  Constraint::Storage, Constraint::Variance};
    return byTerm.at(static_cast<std::size_t>(term));
}

} // namespace

const ConstraintText& textOf(Constraint constraint) {
    // In the order of Constraint.
    static constexpr std::array<ConstraintText, 11> texts{{
        {"compute", "Compute", "More GPUs or faster kernels. A faster fabric would buy little.",
         "A profile of one step on one node"},
        {"serial", "Serial work", "Divide or overlap the work that does not shrink. More GPUs help less and less.",
         "A sweep in powers of two, with repeats"},
        {"latency", "Latency", "Use hierarchical collectives, and fewer, larger calls.", "A zero-byte collective"},
        {"bandwidth", "In-node bandwidth", "Use less tensor parallelism, overlap it, and do more work for each byte.",
         "nvbandwidth, and all_reduce on one node"},
        {"bandwidth", "NIC bandwidth", "Overlap communication with compute; give each GPU a faster NIC, with RDMA.",
         "The collective, run alone"},
        {"bandwidth", "Uplink bandwidth", "Add uplinks, wire by rails, and place jobs with the topology in mind.",
         "The same run with its ranks reordered"},
        {"bubble", "The pipeline bubble", "Use more micro-batches or fewer stages, interleave them, and even them out.",
         "A trace of the first and last stages"},
        {"storage", "Storage", "Add storage, save checkpoints in the background, and read ahead behind compute.",
         "The data loader and one checkpoint, each run alone"},
        {"variance", "Variance", "Gate nodes on health checks, so that stragglers stay out of the job.",
         "Each rank's arrival time at a collective"},
        {"failure", "Failure", "Save sharded checkpoints in the background, and restart elastically.",
         "The log of interruptions"},
        {"failure", "Lost goodput", "Keep spares, detect failures fast, and make checkpoints cheap.",
         "Progress against the wall clock"},
    }};
    return texts.at(static_cast<std::size_t>(constraint));
}

Constraint largestLoss(const StepTime& step, const RunOutlook& run, const Profile& profile) {
    const auto lostTo = [&](Term term) {
        return run.goodput * (step.terms[term] / step.total()) + (term == Term::Storage ? run.lostToStorage : 0);
    };
    const Term overhead = *std::ranges::max_element(std::span(allTerms).subspan(1), {}, lostTo);
    const double lostInSteps = lostTo(overhead);
    const double lostToFailure = 1 - run.goodput - run.lostToStorage;
    if (std::max(lostInSteps, lostToFailure) <= profile.negligibleLoss) {
        return Constraint::Compute;
    }
    if (lostInSteps >= lostToFailure) {
        return constraintOf(overhead, step.bottleneck);
    }
    return lostToFailure > run.goodput ? Constraint::LostGoodput : Constraint::Failure;
}

Constraint textbookBottleneck(const StepTime& step, const RunOutlook& run, const Profile& profile) {
    if (run.interruptions >= 1 - 1e-12) { // exactly one, but for rounding
        return Constraint::Failure;
    }
    if (1 - step.terms[Term::Compute] / step.total() < profile.negligibleLoss) {
        return Constraint::Compute;
    }
    return constraintOf(largestOverhead(step), step.bottleneck);
}

} // namespace scalewright
