#include "reports/memo/sections/ReviewSections.h"

#include "models/fabric/Resize.h"
#include "reports/content/decision/ReviewContent.h"
#include "reports/content/memo/Assumptions.h"
#include "reports/content/memo/Definitions.h"
#include "reports/content/topology/ResizingContent.h"

namespace scalewright {

void findingsSection(BlockList& memo, const MemoSubject& subject) {
    memo.heading("Review findings");
    addPassages(memo, reviewPassages(subject.design, subject.assessment, subject.assessed));
    Table others{{{"Option"}, {"Kind"}, {"Problem"}}};
    for (const OptionAssessment& option : subject.assessment.options) {
        for (const Problem& problem : &option == &subject.assessed ? std::span<const Problem>() : option.problems) {
            others.add({option.name, problem.severity == Severity::Error ? "Error" : "Warning", problem.message});
        }
    }
    if (!others.rows.empty()) {
        memo.subheading("Problems in the other options");
        memo.table(others);
    }
}

void questionsSection(BlockList& memo, const MemoSubject& subject) {
    if (subject.assessed.work.ladder() != nullptr) {
        memo.heading("Six questions for the design");
        memo.table(sixQuestionsTable(subject.design, subject.assessment, subject.assessed));
    }
}

void doublingSection(BlockList& memo, const MemoSubject& subject) {
    if (!subject.assessed.cost.buys || !subject.option.purchases.empty() ||
        subject.assessed.work.service() != nullptr) {
        return;
    }
    const Cluster& cluster = subject.option.cluster;
    const auto doubling =
        resize(cluster, subject.design.catalog, 2 * cluster.nodeCount()).and_then([&](const Cluster& doubled) {
            return planResizing(subject.design, subject.option, doubled);
        });
    if (doubling) {
        memo.heading("If it must double");
        memo.table(doublingTestTable(subject.design, subject.assessed, *doubling));
        memo.table(resizingTable(*doubling, subject.format()));
    }
}

void claimsSection(BlockList& memo, const MemoSubject& subject) {
    if (!subject.design.claims.empty()) {
        memo.heading("Vendors' claims");
    }
    for (const VendorClaim& claim : subject.design.claims) {
        addPassages(memo, claimPassages(claim, subject.design.limits));
    }
}

void definitionSection(BlockList& memo, const MemoSubject& subject) {
    memo.heading("Definitions");
    memo.paragraph("A figure is the base estimate, with every input at its stated value, unless it is marked P50 or "
                   "P90. There is a 50% chance of staying within a P50, and a 90% chance of staying within a P90.");
    memo.table(definitionTable(subject.assessment));
}

void assumptionSection(BlockList& memo, const MemoSubject& subject) {
    memo.heading("Assumptions and sources");
    memo.table(assumptionTable(subject.design, subject.assessment));
}

} // namespace scalewright
