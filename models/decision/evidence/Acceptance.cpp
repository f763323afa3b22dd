#include "models/decision/evidence/Acceptance.h"

#include "models/decision/BilledCluster.h"
#include "models/decision/evidence/Checklist.h"
#include "models/decision/evidence/JobTests.h"
#include "models/decision/evidence/TestPlan.h"
#include "models/decision/serving/ServingTests.h"

namespace scalewright {

void addAcceptance(EvidenceReview& review, const Bench& bench, const OptionAssessment& assessed) {
    const ReviewRules& rules = bench.design().rules;
    if (!bench.fabric()) {
        review.checklist = fillChecklist(review.results, {}, rules);
        return;
    }
    const FabricModel delivered = bench.holding(billedNodes(assessed, *bench.fabric())).value_or(*bench.fabric());
    review.checklist = fillChecklist(review.results,
                                     {delivered.nodes, delivered.gpusPerNode, bench.node().nics, delivered.scaleUpNodes,
                                      assessed.serving ? &*assessed.serving : nullptr},
                                     rules);
    review.tests = planHardwareTests(bench, delivered);
    Count loadedNodes = delivered.nodes;
    if (assessed.serving) {
        planServingTests(review.tests, *assessed.serving);
        loadedNodes = std::min(loadedNodes, assessed.serving->size().nodes());
    } else if (assessed.performance) {
        review.passMark = jobPassMark(review, assessed);
        planJobTests(review, bench, assessed);
        loadedNodes = delivered.nodesFor(healthyOutlook(review).job->ranks);
    }
    review.tests.push_back(planSoakTest(bench, loadedNodes));
}

} // namespace scalewright
