#include "reports/content/evidence/AcceptanceContent.h"

#include "models/core/QuantityText.h"
#include "models/diagnosis/findings/StoredResult.h"
#include "reports/wording/acceptance/ChecklistWording.h"
#include "reports/wording/acceptance/TestPlanWording.h"
#include "reports/wording/findings/FindingWording.h"

namespace scalewright {

std::string acceptanceFinding(const EvidenceReview& review) {
    const std::vector<ChecklistLine> steps = checklistLines(review);
    if (const auto failed = std::ranges::find(steps, StepState::Failed, &ChecklistLine::state); failed != steps.end()) {
        return fmt::format("Acceptance fails at step {}, so the later steps do not count", failed - steps.begin() + 1);
    }
    const auto passed = std::ranges::count(steps, StepState::Passed, &ChecklistLine::state);
    if (passed == std::ssize(steps)) {
        return "Every step of acceptance has passed";
    }
    return passed == 0 ? "No step of acceptance has passed yet"
                       : fmt::format("{} of {} steps of acceptance {} passed", passed, steps.size(),
                                     passed == 1 ? "has" : "have");
}

std::string acceptanceFailure(const EvidenceReview& review) {
    return std::ranges::count(checklistLines(review), StepState::Failed, &ChecklistLine::state) > 0
               ? fmt::format(" {}.", acceptanceFinding(review))
               : "";
}

Table checklistTable(const EvidenceReview& review) {
    // In the order of StepState.
    constexpr std::array inks{Ink::Muted, Ink::Warning, Ink::Good, Ink::Error, Ink::Muted};
    Table table{{{"Step"}, {"State"}, {"Evidence"}}};
    for (const ChecklistLine& step : checklistLines(review)) {
        table
            .add({fmt::format("{}. {}", table.rows.size() + 1, step.title), std::string(nameOf(step.state)),
                  step.evidence})
            .cells[1]
            .ink = inks.at(static_cast<std::size_t>(step.state));
    }
    return table;
}

Table testPlanTable(const EvidenceReview& review) {
    Table table{{{"Step"}, {"Command"}, {"A healthy cluster reaches"}}};
    for (const TestPlanLine& test : testPlanLines(review)) {
        table.add({fmt::format("{}. {}", test.step, test.what), test.command, test.expected});
    }
    return table;
}

Table renewalTable(const EvidenceReview& review) {
    Table table{{{"Result"}, {"Date"}, {"Baseline", true}, {"Now", true}, {"Outcome"}}};
    for (const ReviewedResult& each : review.results) {
        const StoredResult& result = *each.result;
        const bool hasChanged = result.has(FindingKind::ChangedWorkload);
        const auto compared =
            std::ranges::find_if(result.figures, [](const Kpi& figure) { return figure.baseline.has_value(); });
        if (compared == result.figures.end() && !hasChanged) {
            continue;
        }
        Row& row = table.add(
            {fmt::format("{} ({})", result.title, result.name()), result.label.date, noFigure, noFigure, "holds"});
        row.path = result.path();
        row.cells.back().ink = Ink::Good;
        if (!hasChanged) {
            row.cells[2] = numberCell(*compared->baseline, compared->kind.unit);
            row.cells[3] = numberCell(compared->measured, compared->kind.unit);
        }
        for (const Finding& finding : result.findings) {
            if (finding.kind == FindingKind::Regression || finding.kind == FindingKind::ChangedWorkload) {
                row.cells.back() = {findingText(finding), hasChanged ? Ink::Warning : Ink::Error};
            }
        }
    }
    return table;
}

} // namespace scalewright
