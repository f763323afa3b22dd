#include "models/diagnosis/acceptance/PlanAcceptance.h"

#include "models/core/Ids.h"
#include "models/diagnosis/acceptance/Checklist.h"
#include "models/diagnosis/acceptance/ServingTests.h"
#include "models/diagnosis/acceptance/TestPlan.h"

#include <algorithm>

namespace scalewright {
namespace {

/// Requires a reference system that has a fabric.
FabricModel deliveredFabric(const ReferenceSystem& reference, Count billedNodes) {
    return reference.holding(billedNodes).value_or(*reference.fabric());
}

QualityTarget acceptedQuality(const ReferenceSystem& reference) {
    const Workload* workload = findById(reference.design().workloads, reference.option().workload);
    return workload == nullptr ? QualityTarget() : workload->qualityTarget();
}

Delivery deliveryOf(const ReferenceSystem& reference, const FabricModel& delivered) {
    const planned::Storage storage = planStorageTest(reference, delivered).value_or(planned::Storage());
    return {delivered.nodes,
            delivered.gpusPerNode,
            reference.node().nics,
            delivered.scaleUpNodes,
            storage.reads.expected,
            storage.writes.expected,
            acceptedQuality(reference).isStated()};
}

/// `ofWork` are steps 4 and 5, which put a load on `loadedNodes`.
std::vector<PlannedTest> wholeTestPlan(const ReferenceSystem& reference, const FabricModel& delivered,
                                       const std::vector<PlannedTest>& ofWork, Count loadedNodes) {
    std::vector<PlannedTest> tests = planHardwareTests(reference, delivered);
    tests.insert(tests.end(), ofWork.begin(), ofWork.end());
    tests.push_back(planSoakTest(reference, loadedNodes));
    return tests;
}

} // namespace

Acceptance planAcceptance(const EvidenceReview& review, const ReferenceSystem& reference, Count billedNodes) {
    const ReviewRules& rules = reference.design().rules;
    if (reference.fabric() == nullptr) {
        return {jobChecklist(review.results, {}, rules.acceptance.fewestOfSweep, rules), {}};
    }
    const FabricModel delivered = deliveredFabric(reference, billedNodes);
    return {jobChecklist(review.results, deliveryOf(reference, delivered), rules.acceptance.fewestOfSweep, rules),
            wholeTestPlan(reference, delivered, {}, delivered.nodes)};
}

Acceptance planAcceptance(const EvidenceReview& review, const ReferenceSystem& reference, Count billedNodes,
                          const JobTests& job) {
    const ReviewRules& rules = reference.design().rules;
    const FabricModel delivered = deliveredFabric(reference, billedNodes);
    return {jobChecklist(review.results, deliveryOf(reference, delivered),
                         std::clamp<Count>(job.sweptSizes, 1, rules.acceptance.fewestOfSweep), rules),
            wholeTestPlan(reference, delivered, job.tests, delivered.nodesFor(job.gpus))};
}

Acceptance planAcceptance(const EvidenceReview& review, const ReferenceSystem& reference, Count billedNodes,
                          const ServiceResult& service) {
    const ReviewRules& rules = reference.design().rules;
    const FabricModel delivered = deliveredFabric(reference, billedNodes);
    return {serviceChecklist(review.results, deliveryOf(reference, delivered), service, rules),
            wholeTestPlan(reference, delivered,
                          planServingTests(service, acceptedQuality(reference), rules.acceptance.fewestOfSweep),
                          std::min(delivered.nodes, service.heldSize().nodes()))};
}

} // namespace scalewright
