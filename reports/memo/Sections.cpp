#include "reports/memo/Sections.h"

#include "models/core/Ids.h"
#include "reports/memo/paper/DecisionPage.h"
#include "reports/memo/paper/PaperSections.h"
#include "reports/memo/sections/AccuracySection.h"
#include "reports/memo/sections/DecisionSections.h"
#include "reports/memo/sections/DemandSection.h"
#include "reports/memo/sections/DesignSections.h"
#include "reports/memo/sections/EvidenceSections.h"
#include "reports/memo/sections/FleetSections.h"
#include "reports/memo/sections/GoodputSection.h"
#include "reports/memo/sections/HallSection.h"
#include "reports/memo/sections/MoneySection.h"
#include "reports/memo/sections/NetworkSection.h"
#include "reports/memo/sections/PhaseSection.h"
#include "reports/memo/sections/PlanSection.h"
#include "reports/memo/sections/ReferenceSection.h"
#include "reports/memo/sections/ReplaySection.h"
#include "reports/memo/sections/ReviewSections.h"
#include "reports/memo/sections/TrainingSection.h"

namespace scalewright {
namespace {

struct SectionKind {
    /// Saved designs hold the id, so it must never change.
    std::string_view id;
    std::string_view title;
    /// Adds nothing if the section does not apply.
    void (*add)(BlockList&, const MemoSubject&);
    Volume volume = Volume::Appendix;
};

/// The sections, in their usual order.
constexpr auto sectionKinds = std::to_array<SectionKind>({
    {decisionPart, "The decision", decisionSection, Volume::BoardPaper},
    {"board_work", "The work and the capacity", boardWorkSection, Volume::BoardPaper},
    {"board_money", "Cash and total cost", boardMoneySection, Volume::BoardPaper},
    {"board_cluster", "The cluster and its hall", boardClusterSection, Volume::BoardPaper},
    {"board_scaling", "Where scaling stops", boardScalingSection, Volume::BoardPaper},
    {"board_risks", "The risks", boardRiskSection, Volume::BoardPaper},
    {"options", "Options and limits", optionsSection},
    {"sizing", "Sizing for the window", sizingSection},
    {"sharing", "The work, month by month", demandSection},
    {"fleet", "The fleet", fleetSection},
    {"findings", "Review findings", findingsSection},
    {"design", "Cluster and workload", designSection},
    {"phases", "Phase by phase", phaseSection},
    {"training", "The training plan", trainingSection},
    {"ladder", "Scaling in detail", ladderSection},
    {"map", "The boundary map", mapSection},
    {"plans", "The plan against the best", planSection},
    {"measurements", "What was measured", measurementSection},
    {"replay", "Replayed traces", replaySection},
    {"curves", "Collective bandwidth", curveSection},
    {"network", "The network under load", networkSection},
    {"failures", "The failure budget", goodputSection},
    {"hall", "The hall", hallSection},
    {"money", "What it costs", moneySection},
    {"risk", "Risk in detail", riskSection},
    {"questions", "Six questions", questionsSection},
    {"doubling", "If it must double", doublingSection},
    {"claims", "Vendors' claims", claimsSection},
    {"reference", "Reference systems", referenceSection},
    {"specification", "Specification for vendors", specificationSection},
    {"acceptance", "Acceptance", acceptanceSection},
    {"definitions", "Definitions", definitionSection},
    {"assumptions", "Assumptions and sources", assumptionSection},
    {"accuracy", "The model's accuracy", accuracySection},
});

} // namespace

std::vector<MemoPart> arrangedParts(const MemoSettings& settings) {
    std::vector<MemoPart> parts = settings.parts;
    auto next = parts.begin();
    for (const SectionKind& kind : sectionKinds) {
        const auto listed = std::ranges::find(parts, kind.id, &MemoPart::id);
        next = std::next(listed == parts.end() ? parts.insert(next, {std::string(kind.id)}) : listed);
    }
    const auto decision = std::ranges::find(parts, decisionPart, &MemoPart::id);
    std::rotate(parts.begin(), decision, decision + 1);
    parts.front().isLeftOut = false;
    std::vector<MemoPart> paper;
    std::vector<MemoPart> appendix;
    Volume volume = Volume::BoardPaper;
    for (MemoPart& part : parts) {
        const SectionKind* kind = findById(sectionKinds, part.id);
        volume = kind ? kind->volume : volume;
        (volume == Volume::BoardPaper ? paper : appendix).push_back(std::move(part));
    }
    std::ranges::move(appendix, std::back_inserter(paper));
    return paper;
}

std::size_t boardPaperPartCount(std::span<const MemoPart> arranged) {
    const auto firstOfAppendix = std::ranges::find_if(arranged, [](const MemoPart& part) {
        return !isOwnPart(part) && findById(sectionKinds, part.id)->volume == Volume::Appendix;
    });
    return static_cast<std::size_t>(firstOfAppendix - arranged.begin());
}

bool isOwnPart(const MemoPart& part) {
    return findById(sectionKinds, part.id) == nullptr;
}

std::string titleOf(const MemoPart& part) {
    return isOwnPart(part) ? labelOf(part) : std::string(findById(sectionKinds, part.id)->title);
}

void addMemoSections(BlockList& memo, const Evaluation& evaluation, Volume volume) {
    const std::size_t featured = evaluation.assessment.featured();
    const MemoSubject subject{evaluation.design, evaluation.assessment, evaluation.design.options[featured],
                              evaluation.assessment.options[featured]};
    const std::vector<MemoPart> parts = arrangedParts(evaluation.design.memo);
    const std::size_t inPaper = boardPaperPartCount(parts);
    for (const MemoPart& part :
         volume == Volume::BoardPaper ? std::span(parts).first(inPaper) : std::span(parts).subspan(inPaper)) {
        if (part.isLeftOut) {
            continue;
        }
        const std::size_t before = memo.blocks().size();
        if (const SectionKind* kind = findById(sectionKinds, part.id)) {
            kind->add(memo, subject);
        }
        // The user's words are printed even if their section has nothing else to say.
        if (memo.blocks().size() == before && !part.text.empty()) {
            memo.heading(titleOf(part));
        }
        for (const QString& paragraph : qText(part.text).split('\n', Qt::SkipEmptyParts)) {
            memo.paragraph(paragraph.trimmed().toStdString());
        }
        if (part.id == decisionPart) {
            memo.endPage();
        }
    }
}

} // namespace scalewright
