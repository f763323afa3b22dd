#include "models/decision/evidence/JobTests.h"

#include "models/decision/evidence/Checklist.h"
#include "models/decision/evidence/SlurmCommands.h"
#include "models/design/QuantityText.h"
#include "models/workload/transformer/PlanRules.h"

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

std::string scalingMark(double efficiency) {
    return fmt::format("About {} efficient at the last size against the first", percentText(efficiency));
}

PlannedTest sweepOfTransformer(const Job& job, const Bench& bench, const Performance& performance, Count ranks) {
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
    return {5, fmt::format("The job at each size, three times{}{}", batchNote(job), otherPlans),
            SlurmCommands(bench).sweep(nodes, fewestOfSweep, true),
            scalingMark(gpuTime(sizes.front()) / gpuTime(sizes.back()))};
}

PlannedTest sweepOfLadder(const Ladder& ladder, const Bench& bench, bool isOfHealthyCluster) {
    const Count perNode = bench.fabric()->gpusPerNode;
    std::vector<Count> nodes;
    const Rung* smallest = &ladder.target;
    for (const Rung& rung : ladder.rungs | std::views::reverse) {
        if (rung.ranks <= ladder.target.ranks && rung.ranks % perNode == 0 && nodes.size() < mostSweptSizes) {
            nodes.insert(nodes.begin(), rung.ranks / perNode);
            smallest = &rung;
        }
    }
    return {5, "The job at each size, three times", SlurmCommands(bench).sweep(nodes, fewestOfSweep, false),
            isOfHealthyCluster ? scalingMark(ladder.target.efficiency / smallest->efficiency) : "No bend or slowdown"};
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

void planJobTests(EvidenceReview& review, const Bench& bench, const OptionAssessment& assessed) {
    const Performance& performance = *assessed.performance;
    const CalibratedOutlook& outlook = healthyOutlook(review);
    const JobOutlook& healthy = *outlook.job;
    Profile profile = bench.design().profile;
    profile.correction = outlook.correction;
    const Job own = jobOf(bench.design(), bench.option());
    Job job{own.workload, profile,  healthy.plan, assessed.isStepped() ? own.transformer : nullptr,
            own.stack,    own.batch};
    job.batch = job.transformer == nullptr ? job.batch : trimmedBatch(job, healthy.ranks);

    review.tests.push_back(
        {4,
         fmt::format("The job on {}{}{}", counted(healthy.ranks, "GPU"),
                     job.transformer == nullptr ? "" : ", as " + planText(job.plan, healthy.ranks), batchNote(job)),
         SlurmCommands(bench).job(performance.fabric.nodesFor(healthy.ranks)),
         fmt::format("A median {} of {}; {} {}", assessed.isStepped() ? "step" : "run", text(healthy.step),
                     assessed.sizing ? "none over" : "at most", text(review.passMark))});
    PlannedTest sweep = job.transformer == nullptr
                            ? sweepOfLadder(performance.ladder, bench, outlook.correction == review.correction())
                            : sweepOfTransformer(job, bench, performance, healthy.ranks);
    sweep.expected += fmt::format(", with repeats within {}", percentText(bench.design().rules.repeatSpread));
    review.tests.push_back(std::move(sweep));
}

} // namespace scalewright
