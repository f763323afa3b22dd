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
    Delivery delivery{delivered.nodes, delivered.gpusPerNode, bench.node().nics, delivered.scaleUpNodes};
    review.tests = planHardwareTests(bench, delivered);
    Count loadedNodes = delivered.nodes;
    if (assessed.serving) {
        delivery.serving = &*assessed.serving;
        planServingTests(review.tests, *assessed.serving);
        loadedNodes = std::min(loadedNodes, assessed.serving->size().nodes());
    } else if (assessed.performance) {
        review.passMark = jobPassMark(review, assessed);
        delivery.sweptSizes = std::clamp<Count>(planJobTests(review, bench, assessed), 1, fewestOfSweep);
        loadedNodes = delivered.nodesFor(healthyOutlook(review).job->ranks);
    }
    review.tests.push_back(planSoakTest(bench, loadedNodes));
    review.checklist = fillChecklist(review.results, delivery, rules);
}

} // namespace scalewright
