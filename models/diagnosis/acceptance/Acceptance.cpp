#include "models/diagnosis/acceptance/Acceptance.h"

#include "models/decision/BilledCluster.h"
#include "models/diagnosis/acceptance/Checklist.h"
#include "models/diagnosis/acceptance/JobTests.h"
#include "models/diagnosis/acceptance/ServingTests.h"
#include "models/diagnosis/acceptance/TestPlan.h"

namespace scalewright {

void addAcceptance(EvidenceReview& review, const ReferenceSystem& reference, const OptionAssessment& assessed) {
    const ReviewRules& rules = reference.design().rules;
    if (!reference.fabric()) {
        review.checklist = fillChecklist(review.results, {}, rules);
        return;
    }
    const FabricModel delivered =
        reference.holding(billedNodes(assessed, *reference.fabric())).value_or(*reference.fabric());
    Delivery delivery{delivered.nodes, delivered.gpusPerNode, reference.node().nics, delivered.scaleUpNodes};
    review.tests = planHardwareTests(reference, delivered);
    Count loadedNodes = delivered.nodes;
    if (assessed.serving) {
        delivery.serving = &*assessed.serving;
        planServingTests(review.tests, *assessed.serving);
        loadedNodes = std::min(loadedNodes, assessed.serving->size().nodes());
    } else if (assessed.performance) {
        review.passMark = jobPassMark(review, assessed);
        delivery.sweptSizes = std::clamp<Count>(planJobTests(review, reference, assessed), 1, fewestOfSweep);
        loadedNodes = delivered.nodesFor(healthyOutlook(review).job->ranks);
    }
    review.tests.push_back(planSoakTest(reference, loadedNodes));
    review.checklist = fillChecklist(review.results, delivery, rules);
}

} // namespace scalewright
