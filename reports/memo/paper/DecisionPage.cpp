#include "reports/memo/paper/DecisionPage.h"

#include "models/core/Text.h"
#include "models/decision/risk/Risk.h"
#include "reports/content/memo/AskText.h"
#include "reports/content/memo/BoardContent.h"
#include "reports/memo/Memo.h"
#include "reports/wording/VerdictWording.h"
#include "reports/wording/review/RiskWording.h"

#include <fmt/ranges.h>

namespace scalewright {
namespace {

/// About what a reader takes in within a minute.
constexpr qsizetype mostWordsOnPageOne = 300;
/// The headings, the caption, the signature lines, the date and the footer, at their longest.
constexpr qsizetype standingWords = 58;

constexpr std::size_t mostOptionsOnPageOne = 5;
constexpr std::size_t mostWaysOnPageOne = 3;
constexpr double signatureHeight = 52;

struct DecisionPage {
    std::string purpose;
    VerdictWords verdict;
    std::string ask;
    std::vector<Tile> funding;
    BarChart options;
    std::vector<std::string> waysToBeWrong;
    std::string weakestEvidence;
    std::string release;
};

qsizetype wordsOn(const DecisionPage& page, const Design& design) {
    std::vector<std::string> texts{memoTitle(design), design.memo.author, page.purpose,         page.verdict.sentence,
                                   page.ask,          page.options.title, page.weakestEvidence, page.release};
    std::ranges::copy(page.verdict.reasons, std::back_inserter(texts));
    std::ranges::copy(page.waysToBeWrong, std::back_inserter(texts));
    for (const Tile& tile : page.funding) {
        texts.insert(texts.end(), {tile.label, tile.text, tile.note});
    }
    for (const BarRow& row : page.options.rows) {
        texts.insert(texts.end(), {row.label, row.figure});
    }
    return standingWords + qText(fmt::format("{}", fmt::join(texts, " "))).simplified().count(' ') + 1;
}

/// What is cut here still stands under the risks, and in the table of costs.
void shorten(DecisionPage& page, const MemoSubject& subject) {
    const auto isLong = [&] { return wordsOn(page, subject.design) > mostWordsOnPageOne; };
    while (isLong() && page.waysToBeWrong.size() > 1) {
        page.waysToBeWrong.pop_back();
    }
    if (isLong()) {
        std::ranges::for_each(page.funding, [](Tile& tile) { tile.note.clear(); });
    }
    while (isLong() && page.options.rows.size() > 2) {
        page.options = optionsChart(subject.design, subject.assessment, page.options.rows.size() - 1);
    }
}

DecisionPage decisionPageOf(const MemoSubject& subject) {
    const Design& design = subject.design;
    const Assessment& assessment = subject.assessment;
    const bool hasChoice = !assessment.verdict.choice.empty();
    DecisionPage page{.purpose = purposeText(design, assessment),
                      .verdict = verdictWords(design, assessment),
                      .ask = askText(design, assessment) + askRemarks(design, assessment),
                      .funding = fundingFigures(design, assessment),
                      .options = optionsChart(design, assessment, mostOptionsOnPageOne),
                      .waysToBeWrong = waysToBeWrong(design, assessment, mostWaysOnPageOne),
                      .weakestEvidence =
                          hasChoice ? "Weakest evidence: " + uncapitalised(weakestEvidenceText(design, assessment))
                                    : "",
                      .release = releaseCondition(design, assessment)};
    if (const OptionRisk* risk = riskOf(assessment, subject.assessed);
        risk != nullptr && hasChoice && assessment.options.size() > 1 && risk->sampled.wins < 0.5) {
        page.verdict.reasons.push_back(
            fmt::format("The chance that it proves the best choice is {}.", chanceText(risk->sampled.wins)));
    }
    shorten(page, subject);
    return page;
}

void paintSignatureLines(const Pen& pen, const QRectF& area) {
    constexpr std::array labels{"Approved by", "Signature", "Date"};
    const double pitch = (area.width() + 3 * gap) / labels.size();
    double left = area.left();
    for (const char* label : labels) {
        pen.line({left, area.bottom() - 2 * gap}, {left + pitch - 3 * gap, area.bottom() - 2 * gap}, Ink::Muted, 0.75);
        pen.label({left, area.bottom() - gap + 1}, label, captionStyle);
        left += pitch;
    }
}

} // namespace

void decisionSection(BlockList& memo, const MemoSubject& subject) {
    DecisionPage page = decisionPageOf(subject);
    const bool hasChoice = !subject.assessment.verdict.choice.empty();
    memo.subheading("What the money is for");
    memo.paragraph(page.purpose);
    memo.callout(page.verdict.sentence, page.verdict.reasons, hasChoice ? Ink::Accent : Ink::Warning);
    memo.subheading("The ask");
    memo.paragraph(page.ask);
    if (!page.funding.empty()) {
        memo.tiles(page.funding, "ask");
    }
    if (subject.assessed.isSound()) {
        const double height = preferredHeight(page.options);
        memo.figure(
            height + gap,
            [chart = page.options](const Pen& pen, const QRectF& area) {
                paintBarChart(pen, area.adjusted(0, gap, 0, 0), chart);
            },
            height / 4);
        memo.caption("Present value is all costs, less resale value, in today's money.");
    }
    if (hasChoice) {
        page.waysToBeWrong.push_back(page.weakestEvidence);
    }
    if (!page.waysToBeWrong.empty()) {
        memo.subheading(hasChoice ? "What would make it the wrong choice" : "What would change this");
        memo.bullets(page.waysToBeWrong);
    }
    if (!page.release.empty()) {
        memo.subheading("The condition for releasing the money");
        memo.paragraph(page.release);
    }
    if (hasChoice) {
        memo.figure(signatureHeight, paintSignatureLines, 2 * gap);
    }
}

} // namespace scalewright
