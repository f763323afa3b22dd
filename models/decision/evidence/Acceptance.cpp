#include "models/decision/evidence/Acceptance.h"

#include "models/decision/evidence/Checklist.h"
#include "models/decision/evidence/TestPlan.h"
#include "models/decision/serving/ServingTests.h"

namespace scalewright {

void addAcceptance(EvidenceReview& review, const Bench& bench, const OptionAssessment& assessed) {
    const Count drawnNodes = bench.fabric() ? bench.fabric()->nodes : 0;
    // A fleet outgrows its drawing, and all of it is to be accepted.
    const Count nodes =
        assessed.serving ? std::max(drawnNodes, assessed.serving->paidGpus / bench.fabric()->gpusPerNode) : drawnNodes;
    review.checklist = fillChecklist(review.results, nodes, bench.design().rules);
    if (bench.fabric()) {
        review.tests = planTests(review, bench, bench.holding(nodes).value_or(*bench.fabric()), assessed.performance);
    }
    if (assessed.serving) {
        planServingTests(review.tests, *assessed.serving);
    }
}

} // namespace scalewright
