#include "models/decision/RecordedHistory.h"
#include "models/design/demand/DemandPlan.h"
#include "reports/content/decision/SizingContent.h"
#include "reports/content/scale/BoardScaling.h"
#include "reports/content/scale/LadderChart.h"
#include "reports/slides/Story.h"
#include "reports/wording/DemandWording.h"
#include "reports/wording/FleetWording.h"
#include "reports/wording/OptionWording.h"
#include "reports/wording/RemedyWording.h"

namespace scalewright {
namespace {

/// The plot's finding becomes the slide's statement.
void leadWith(Slide& slide, Plot plot) {
    slide.statement = std::exchange(plot.title, "");
    slide.picture = std::move(plot);
}

/// What to call the main work, where there is other work beside it.
std::string mainWorkText(const Design& design, const char* ifAlone) {
    return entryCountOf(design) > 1 ? quotedName(shortenedName(entryLabelOf(design, mainEntryOf(design)))) : ifAlone;
}

void showJobScaling(Slide& slide, const SlideSubject& subject, const Ladder& ladder) {
    const auto& [design, assessment, option] = subject;
    const Explorer& explorer = design.explorer;
    // The chart that the user chose stands in for the usual one, if the option is on it.
    if (explorer.figure != LadderFigure::Efficiency || explorer.against != LadderAxis::Gpus) {
        if (std::optional<Plot> chosen = ladderChart(design, assessment, option, explorer.figure, explorer.against);
            chosen && !chosen->readouts.empty()) {
            leadWith(slide, std::move(*chosen));
            return;
        }
    }
    leadWith(slide, scalingPlotOf(design, option, mainWorkText(design, "The job")));
    const std::string cause = option.work.stepped() ? kneeCauseText(ladder) : "";
    slide.notes = {fmt::format("The knee is the largest size at which the job is still {} efficient.{}{}",
                               percentText(ladder.efficiencyTarget),
                               cause.empty() ? "" : fmt::format(" Past it, efficiency is lost mostly to {}.", cause),
                               isJobHistory(design, mainEntryOf(design)) ? "" : failuresRemark(ladder))};
}

void showFleetScaling(Slide& slide, const ServiceResult& serving, const std::string& fleet) {
    leadWith(slide, plainLatencyPlotOf(serving, fleet));
    const std::string down = nodesDownText(serving.service.nodesDown);
    slide.notes = {fmt::format("The chart shows the {} latency with every node up{}.",
                               percentileText(serving.service.percentile),
                               down.empty() ? "" : "; the figures beside it are at the peak, " + down)};
    if (serving.grown) {
        slide.notes.insert(slide.notes.begin(), grownFleetSentence(serving));
    }
    if (std::string terms = latencyTermsNote(serving.service); !terms.empty()) {
        slide.notes.push_back(std::move(terms));
    }
}

} // namespace

Slide scalingSlide(const SlideSubject& subject) {
    const OptionAssessment& option = subject.option;
    const SweepResult* swept = option.work.swept();
    Slide slide{.topic = "Scaling"};
    if (const ServiceResult* serving = option.work.service()) {
        showFleetScaling(slide, *serving, mainWorkText(subject.design, "The fleet"));
        slide.figures =
            metricTilesOf(option, {"ranks", "first_token", "between_tokens", "whole_request"}, subject.format());
    } else if (swept != nullptr && swept->sizing) {
        leadWith(slide, sizingPlot(*swept));
        slide.figures = metricTilesOf(option, {"ranks", "run_time", "slowest_run"}, subject.format());
    } else if (const Ladder* ladder = option.work.ladder()) {
        showJobScaling(slide, subject, *ladder);
        slide.figures = metricTilesOf(option, {"ranks", "efficiency", "knee_ranks"}, subject.format());
        // The size of a history's stand-in is not that of its jobs.
        if (isJobHistory(subject.design, mainEntryOf(subject.design))) {
            slide.figures = metricTilesOf(option, {"knee_ranks"}, subject.format());
        }
        if (const auto knee = std::ranges::find(slide.figures, "knee_ranks", &Tile::id); knee != slide.figures.end()) {
            knee->note = "the largest efficient size";
        }
    }
    return slide;
}

} // namespace scalewright
