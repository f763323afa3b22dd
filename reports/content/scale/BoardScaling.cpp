#include "reports/content/scale/BoardScaling.h"

#include "models/core/QuantityText.h"
#include "models/decision/RecordedHistory.h"
#include "models/design/demand/DemandPlan.h"
#include "reports/content/scale/FleetPlots.h"
#include "reports/content/scale/LadderCurve.h"
#include "reports/wording/FleetWording.h"
#include "reports/wording/HistoryWording.h"

namespace scalewright {
namespace {

Plot efficiencyPlotOf(const OptionAssessment& option) {
    const LadderCurve curve = curveOf(option, {});
    const Ladder& ladder = curve.ladder();
    const std::vector<QPointF> line = curve.line();
    const double best = std::ranges::max(line, {}, &QPointF::y).y();
    Plot plot{.x = {"GPUs", line.front().x(), line.back().x(), binaryCountText},
              // A small excess is clipped, since it would add a whole step to the axis.
              .y = {"Efficiency", 0, best > 1.02 ? best : 1, percentText},
              .series = {{.look = {"Speed of each GPU, against a small cluster", Mark::Line, Ink::First},
                          .points = line,
                          .lineWidth = 3.5}},
              .levels = {{{"Target " + percentText(ladder.efficiencyTarget), Mark::Dashes, Ink::Error},
                          ladder.efficiencyTarget}}};
    if (const CurvePoint* own = curve.pointAt(ladder.target.ranks)) {
        plot.series.push_back({.look = {"", Mark::Dots, Ink::Second}, .points = {own->at}, .dotSize = 13});
        plot.markers.push_back({own->at.x(), "This plan: " + countText(ladder.target.ranks)});
    }
    if (ladder.knee && !ladder.kneeIsLowerBound) {
        plot.shadeFrom = {real(ladder.knee->ranks), "Past the knee"};
    }
    return plot;
}

/// `own` is the size that the plan gives the job.
std::string kneeStatement(const Ladder& ladder, const std::string& job, Count own) {
    const std::string target = percentText(ladder.efficiencyTarget);
    if (!ladder.knee) {
        return fmt::format("{} is less than {} efficient at every size", job, target);
    }
    const Count knee = ladder.knee->ranks;
    return fmt::format("{} stays above {} efficiency up to {}{}, {} this plan uses {}", job, target,
                       ladder.kneeIsLowerBound ? "at least " : "", counted(knee, "GPU"), own > knee ? "but" : "and",
                       countText(own));
}

} // namespace

Plot scalingPlotOf(const Design& design, const OptionAssessment& option, const std::string& job) {
    const Ladder& ladder = *option.work.ladder();
    Plot plot = efficiencyPlotOf(option);
    const std::size_t main = mainEntryOf(design);
    if (!isJobHistory(design, main)) {
        // A run that shares the cluster, or ends before a later order arrives, gets less than it was timed on.
        const bool isOneRun = option.score && option.cost.detail.asks[main].kind == AskKind::OneRun;
        const Count given = isOneRun ? std::llround(std::ceil(option.schedule.timeline.asks[main].mostGpus - 1e-6)) : 0;
        const bool getsLess = given > 0 && given < ladder.target.ranks;
        plot.title = kneeStatement(ladder, job, getsLess ? given : ladder.target.ranks);
        if (getsLess && !plot.markers.empty()) {
            plot.markers.front().label = "With no other work: " + countText(ladder.target.ranks);
        }
        return plot;
    }
    plot.title =
        fmt::format("Your jobs use {}, and one like {} {}", historySizesText(design, main), standInName(design, main),
                    ladder.knee ? "scales to " + countText(ladder.knee->ranks) : "does not scale");
    plot.series.resize(1);
    plot.markers.clear();
    if (const Count most = std::ranges::max(design.demand[main].history, {}, &JobClass::gpus).gpus;
        real(most) >= plot.series.front().points.front().x() && real(most) <= plot.series.front().points.back().x()) {
        plot.markers.push_back({real(most), "Your largest jobs: " + countText(most)});
    }
    return plot;
}

std::string failuresRemark(const Ladder& ladder) {
    const double lost = 1 - ladder.target.run.goodput;
    return lost < 0.1 ? ""
                      : fmt::format(" On top of that, failures take {} of the time on {}.", percentText(lost),
                                    counted(ladder.target.ranks, "GPU"));
}

Plot plainLatencyPlotOf(const ServiceResult& serving, const std::string& fleet) {
    Plot plot = latencyByLoadPlot(serving);
    std::erase_if(plot.series, [](const Series& series) { return series.look.mark != Mark::Line; });
    for (Series& series : plot.series) {
        series.lineWidth = 3;
    }
    plot.y.title = "Share of target";
    if (const double load = serving.fleet->withinTargets.load; load > 0) {
        plot.title = fmt::format("{}{} meets its latency targets up to {}, against a peak of {}", fleet,
                                 atTheStartText(serving), loadText(serving.service, load), loadText(serving.service));
    }
    return plot;
}

std::string latencyTermsNote(const Service& service) {
    return service.isLanguage() ? "TTFT is the time to first token, and TPOT the time per output token." : "";
}

} // namespace scalewright
