#include "reports/memo/sections/TrainingSection.h"

#include "reports/content/workload/ActivityContent.h"
#include "reports/content/workload/StageContent.h"
#include "reports/content/workload/TierContent.h"
#include "reports/wording/OptionWording.h"

#include <algorithm>

namespace scalewright {
namespace {

constexpr std::size_t mostPlansAbreast = 4;

void addPlanTable(BlockList& memo, const Table& plans) {
    for (const Table& part : splitByColumns(plans, mostPlansAbreast)) {
        memo.table(part);
    }
    memo.caption("MFU is the share of the GPUs' peak that the model needs, with attention counted as causal. HFU also "
                 "counts what is masked or recomputed. TP, CP, PP, DP and EP are the ranks on the tensor, context, "
                 "pipeline, data and expert axes; the figure after × is the virtual stages on each rank.");
}

void addTrainingFigures(BlockList& memo, const TrainedOption& trained) {
    addBars(memo, activityChart(trained));
    memo.caption(activityNote(trained));
    addBars(memo, memoryChart(trained.detail));
    memo.caption(memoryNote(trained.detail));
    if (const PipelineFigure pipeline = pipelineFigure(trained.detail, trained.target.step.total()); pipeline.chart) {
        addBars(memo, *pipeline.chart);
        memo.caption(pipeline.note);
    } else {
        memo.paragraph(pipeline.note);
    }
    if (const TierFigures tiers = tierFigures(trained); !tiers.chart.rows.empty()) {
        addBars(memo, tiers.chart);
        memo.caption(tiers.note);
        memo.table(tiers.table);
    }
}

} // namespace

void trainingSection(BlockList& memo, const MemoSubject& subject) {
    const Table plans = trainingTable(subject.design, subject.assessment);
    const std::vector<OptionAssessment>& options = subject.assessment.options;
    if (plans.rows.empty() && std::ranges::none_of(options, refusedPlanOf)) {
        return;
    }
    memo.heading("The training plan");
    if (!plans.rows.empty()) {
        addPlanTable(memo, plans);
    }
    if (const auto trained = trainingOf(subject.design, subject.assessed)) {
        memo.subheading("On " + quotedName(subject.assessed));
        memo.paragraph(trainingFinding(*trained) + ". " + trainingFacts(*trained));
        addTrainingFigures(memo, *trained);
    }
    for (const OptionAssessment& option : options) {
        if (const TrainingDetail* refused = refusedPlanOf(option)) {
            memo.subheading("On " + quotedName(option));
            const PlanTrouble& trouble = *option.work.planTrouble();
            memo.paragraph(troubleFinding(trouble) + ". " + troubleFacts(trouble));
            addBars(memo, memoryChart(*refused));
        }
    }
}

} // namespace scalewright
