#include "reports/memo/sections/EvidenceSections.h"

#include "models/core/QuantityText.h"
#include "models/diagnosis/acceptance/Acceptance.h"
#include "models/diagnosis/judge/Study.h"
#include "reports/content/evidence/AcceptanceContent.h"
#include "reports/content/evidence/CalibrationContent.h"
#include "reports/content/evidence/EvidenceContent.h"
#include "reports/content/evidence/ResultFigures.h"
#include "reports/content/scale/CurveContent.h"
#include "reports/wording/OptionWording.h"
#include "reports/wording/acceptance/SpendWording.h"

namespace scalewright {
namespace {

constexpr std::size_t mostResultsPlotted = 4;
constexpr std::size_t mostEvidenceRows = 20;

/// Adds a table's first rows, under a subheading that says if some are left out. A table with no rows is left out.
void addShortened(BlockList& memo, const std::string& title, Table table) {
    if (table.rows.empty()) {
        return;
    }
    const std::size_t rows = table.rows.size();
    table.rows.resize(std::min(rows, mostEvidenceRows));
    memo.subheading(rows > mostEvidenceRows ? fmt::format("{}: the first {} of {}", title, mostEvidenceRows, rows)
                                            : title);
    memo.table(table);
}

void addResult(BlockList& memo, const MemoSubject& subject, const StoredResult& result) {
    const ResultFigure figure =
        figureOf(result, result.earlier ? subject.assessed.review.results[*result.earlier].result.get() : nullptr);
    if (const auto* plot = std::get_if<Plot>(&figure)) {
        addPlot(memo, *plot);
    } else if (const auto* bars = std::get_if<BarChart>(&figure)) {
        addBars(memo, *bars);
    } else {
        return;
    }
    memo.caption(fmt::format("{}. {}", result.title, originNote(result)));
    if (result.kind == ResultKind::Sweep) {
        memo.table(sweepTable(result));
    } else if (result.kind == ResultKind::Job) {
        memo.table(scorecard(result, subject.design.rules));
        if (const std::string note = scorecardNote(result, subject.design.rules); !note.empty()) {
            memo.caption(note);
        }
    }
}

/// Chooses one result of each kind, the most serious first, before a second of any kind.
std::vector<const StoredResult*> worthPlotting(const std::vector<const StoredResult*>& bySeverity) {
    std::map<ResultKind, Count> seen;
    std::vector<std::pair<Count, const StoredResult*>> ranked;
    for (const StoredResult* result : bySeverity) {
        const bool isMain = result->kind == ResultKind::Collective || result->kind == ResultKind::Job ||
                            result->kind == ResultKind::Sweep;
        if (result->counts() && result->kind != ResultKind::Nothing) {
            ranked.emplace_back(2 * seen[result->kind]++ + (isMain ? 0 : 1), result);
        }
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& each) { return each.first; });
    std::vector<const StoredResult*> chosen;
    for (std::size_t index = 0; index < std::min(ranked.size(), mostResultsPlotted); ++index) {
        chosen.push_back(ranked[index].second);
    }
    return chosen;
}

} // namespace

void measurementSection(BlockList& memo, const MemoSubject& subject) {
    const EvidenceReview& review = subject.assessed.review;
    const Study& study = *subject.assessment.study;
    std::vector<const StoredResult*> results = resultsOf(review);
    if (results.empty()) {
        return;
    }
    std::ranges::stable_sort(results, std::greater(),
                             [](const StoredResult* each) { return std::pair{each->counts(), each->health()}; });
    memo.heading("What was measured");
    const SpendAdvice advice = spendAdvice(review, subject.format());
    memo.subheading(advice.headline);
    memo.paragraph(advice.reason + " " + advice.next);
    addShortened(memo, "The results", resultTable(results));
    std::erase_if(results, [](const StoredResult* each) { return !each->counts(); });
    addShortened(memo, "Findings", findingTable(results));
    addShortened(memo, "Not evaluated", notJudgedTable(results));
    for (const StoredResult* result : worthPlotting(results)) {
        addResult(memo, subject, *result);
    }
    if (!study.records.empty()) {
        addShortened(memo, "What the measurements changed for " + quotedName(subject.assessed),
                     correctionTable(review));
        addShortened(memo, "What is left unexplained", fitTable(study));
        memo.caption(fmt::format("{}: {}", quotedName(subject.assessed), calibrationNote(study, review)));
    }
    Table warnings{{{"File"}, {"Warning"}}};
    for (const EvidenceSummary& file : study.files) {
        for (const std::string& warning : file.warnings) {
            warnings.add({file.name, warning});
        }
    }
    addShortened(memo, "Warnings from reading the files", std::move(warnings));
}

void curveSection(BlockList& memo, const MemoSubject& subject) {
    const std::vector<NamedCurve> curves =
        overlaidCurves(subject.assessment, subject.assessed, subject.design.curves.overlay);
    if (curves.empty() || (subject.assessed.isTimed() && subject.assessed.work.stepped() == nullptr)) {
        return;
    }
    memo.heading("Collective bandwidth");
    addPlot(memo, overlayPlot(curves));
    memo.caption(overlayNote(curves, subject.design.profile) +
                 (subject.assessment.study->results.empty()
                      ? " No measurement has been imported, so nothing confirms them."
                      : ""));
    memo.table(winnerTable(curves));
}

void acceptanceSection(BlockList& memo, const MemoSubject& subject) {
    const EvidenceReview& review = subject.assessed.review;
    const auto& [checklist, tests] = *review.acceptance;
    if (tests.empty()) {
        return;
    }
    memo.heading("Acceptance");
    if (std::ranges::count(checklist, StepState::Missing, &ChecklistStep::state) < std::ssize(checklist)) {
        addShortened(memo, acceptanceFinding(review), checklistTable(review));
    }
    addShortened(memo, "Against the baseline", renewalTable(review));
    addShortened(memo, "The tests, in order; a failure voids what follows", testPlanTable(review));
    memo.caption(std::string(testPlanNote));
}

} // namespace scalewright
