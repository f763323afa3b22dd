#include "models/diagnosis/acceptance/JobTests.h"

#include "models/core/QuantityText.h"
#include "models/diagnosis/acceptance/Checklist.h"
#include "models/diagnosis/acceptance/SlurmCommands.h"
#include "models/workload/training/PlanRules.h"

#include <ranges>

namespace scalewright {
namespace {

constexpr std::size_t mostSweptSizes = 4;

struct SweptSize {
    Count ranks = 0;
    ParallelPlan plan;
};

/// From the job's own size down: whole nodes on which its plan fits and divides its batch with none left over. Each is
/// at most the one before over `ratio`.
std::vector<SweptSize> sizesThatDivide(const Job& job, const FabricModel& fabric, Count ranks, Count ratio) {
    std::vector<SweptSize> sizes{{ranks, job.plan}};
    const Count replica = job.plan.replicaRanks();
    for (Count smaller = ranks - replica; smaller > 0 && sizes.size() < mostSweptSizes; smaller -= replica) {
        if (smaller * ratio <= sizes.back().ranks && smaller % fabric.gpusPerNode == 0 &&
            trimmedBatch(job, smaller) == job.batch && planFault(job, fabric.gpu, smaller) == PlanFault::None) {
            sizes.push_back({smaller, job.plan});
        }
    }
    return sizes;
}

/// Halvings if there are enough of them, and else closer sizes. If its plan fits too few, the ladder's plans add more.
std::vector<SweptSize> sizesOfTransformer(const Job& job, const Performance& performance, Count ranks) {
    std::vector<SweptSize> sizes = sizesThatDivide(job, performance.fabric, ranks, 2);
    if (std::ssize(sizes) < fewestOfSweep) {
        sizes = sizesThatDivide(job, performance.fabric, ranks, 1);
    }
    for (const Rung& rung : performance.ladder.rungs | std::views::reverse) {
        Job replanned = job;
        replanned.plan = rung.plan;
        if (std::ssize(sizes) < fewestOfSweep && rung.ranks < sizes.back().ranks &&
            trimmedBatch(replanned, rung.ranks) == job.batch) {
            sizes.push_back({rung.ranks, rung.plan});
        }
    }
    std::ranges::reverse(sizes);
    return sizes;
}

std::string batchNote(const Job& job) {
    return job.transformer == nullptr ? "" : fmt::format(", with a batch of {}", counted(job.batch, "sequence"));
}

struct JobSweep {
    /// Ascending.
    std::vector<Count> nodes;
    /// Of the last size against the first. It is empty if it is not known for a healthy cluster.
    std::optional<double> efficiency;
    /// A clause for each size that needs another plan.
    std::string otherPlans;
};

std::string sweepMark(const JobSweep& sweep, const ReviewRules& rules) {
    const std::string repeats = "repeats within " + percentText(rules.repeatSpread);
    if (sweep.nodes.size() < 2) {
        return "No smaller size can run it as planned, so only " + repeats;
    }
    return sweep.efficiency ? fmt::format("About {} efficient at the last size against the first, with {}",
                                          percentText(*sweep.efficiency), repeats)
                            : "No bend or slowdown, with " + repeats;
}

JobSweep sweepOfTransformer(const Job& job, const Performance& performance, Count ranks) {
    const FabricModel& fabric = performance.fabric;
    const std::vector<SweptSize> sizes = sizesOfTransformer(job, performance, ranks);
    std::vector<Count> nodes;
    std::string otherPlans;
    for (const auto& [size, plan] : sizes) {
        nodes.push_back(fabric.nodesFor(size));
        if (plan != job.plan) {
            otherPlans += fmt::format("; on {} as {}", counted(nodes.back(), "node"), planText(plan, size));
        }
    }
    const auto gpuTime = [&](const SweptSize& size) {
        Job planned = job;
        planned.plan = size.plan;
        return StepModel(planned).step(fabric, size.ranks).total() * real(size.ranks);
    };
    return {nodes, gpuTime(sizes.front()) / gpuTime(sizes.back()), otherPlans};
}

JobSweep sweepOfLadder(const Ladder& ladder, Count perNode, bool isOfHealthyCluster) {
    std::vector<Count> nodes;
    const Rung* smallest = &ladder.target;
    for (const Rung& rung : ladder.rungs | std::views::reverse) {
        if (rung.ranks <= ladder.target.ranks && rung.ranks % perNode == 0 && nodes.size() < mostSweptSizes) {
            nodes.insert(nodes.begin(), rung.ranks / perNode);
            smallest = &rung;
        }
    }
    return {nodes, isOfHealthyCluster ? std::optional(ladder.target.efficiency / smallest->efficiency) : std::nullopt};
}

} // namespace

const CalibratedOutlook& healthyOutlook(const EvidenceReview& review) {
    const bool ranSlow = std::ranges::any_of(review.results, [](const ReviewedResult& each) {
        return each.result->kind == ResultKind::Job && each.result->counts() &&
               each.result->health() == Health::Degraded;
    });
    return review.outlook(ranSlow ? Calibrate::Off : Calibrate::IfRetuned);
}

Seconds jobPassMark(const EvidenceReview& review, const OptionAssessment& assessed) {
    const JobOutlook& healthy = *healthyOutlook(review).job;
    return assessed.sizing ? assessed.sizing->allowed : healthy.step * healthy.range.high;
}

Count planJobTests(EvidenceReview& review, const ReferenceSystem& reference, const OptionAssessment& assessed) {
    const Performance& performance = *assessed.performance;
    const CalibratedOutlook& outlook = healthyOutlook(review);
    const JobOutlook& healthy = *outlook.job;
    Profile profile = reference.design().profile;
    profile.correction = outlook.correction;
    const Job own = jobOf(reference.design(), reference.option());
    Job job{own.workload, profile,  healthy.plan, assessed.isStepped() ? own.transformer : nullptr,
            own.stack,    own.batch};
    job.batch = job.transformer == nullptr ? job.batch : trimmedBatch(job, healthy.ranks);

    review.tests.push_back(
        {4,
         fmt::format("The job on {}{}{}", counted(healthy.ranks, "GPU"),
                     job.transformer == nullptr ? "" : ", as " + planText(job.plan, healthy.ranks), batchNote(job)),
         SlurmCommands(reference).job(performance.fabric.nodesFor(healthy.ranks)),
         fmt::format("A median {} of {}; {} {}", assessed.isStepped() ? "step" : "run", text(healthy.step),
                     assessed.sizing ? "none over" : "at most", text(review.passMark))});
    const JobSweep sweep = job.transformer == nullptr
                               ? sweepOfLadder(performance.ladder, performance.fabric.gpusPerNode,
                                               outlook.correction == review.correction())
                               : sweepOfTransformer(job, performance, healthy.ranks);
    review.tests.push_back({5, fmt::format("The job at each size, three times{}{}", batchNote(job), sweep.otherPlans),
                            SlurmCommands(reference).sweep(sweep.nodes, fewestOfSweep, job.transformer != nullptr),
                            sweepMark(sweep, reference.design().rules)});
    return std::ssize(sweep.nodes);
}

} // namespace scalewright
