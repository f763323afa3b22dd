// The words for findings on quality targets, baselines and unread tables.

#include "models/core/QuantityText.h"
#include "reports/wording/findings/FindingWording.h"
#include "reports/wording/findings/FindingWords.h"
#include "reports/wording/findings/QualityWording.h"

namespace scalewright {
namespace {

std::string qualityFigureText(const QualityFigure& figure) {
    return qualityValueText(qualityScaleOf(figure.metric), figure.value);
}

std::string metricNameOf(const QualityFigure& figure) {
    const std::string_view label = qualityScaleOf(figure.metric).label;
    return label == "F1" ? std::string(label) : uncapitalised(label);
}

} // namespace

FindingWords wordsFor(const found::MissedQuality& facts) {
    const bool isOwn = facts.evaluation.empty();
    return {fmt::format("{} {} is {}, and the target is {}. A run that misses its target is no evidence of speed.",
                        isOwn ? "Its" : fmt::format("In {}, the model's", facts.evaluation), metricNameOf(facts.figure),
                        qualityFigureText(facts.figure),
                        qualityBoundText(qualityScaleOf(facts.figure.metric), facts.target)),
            fmt::format("{}{}", firstChecks(Symptom::Quality),
                        isOwn ? "" : " If that result is of another model, leave it out.")};
}

FindingWords wordsFor(const found::RunsMissedQuality& facts) {
    return {fmt::format("{} of its {} missed the quality target. Only the others are used.", countText(facts.missed),
                        counted(facts.runs, "run")),
            std::string(firstChecks(Symptom::Quality))};
}

FindingWords wordsFor(const found::UnevenQuality& facts) {
    return {fmt::format("The {} of its runs goes from {} to {}, so their times are not comparable.",
                        metricNameOf(facts.least), qualityFigureText(facts.least), qualityFigureText(facts.most)),
            "State the workload's quality target, so that only the runs that reach it count."};
}

FindingWords wordsFor(const found::OtherQuality& facts) {
    return {fmt::format("Its {} is {}, and the baseline's was {}. Their figures are not compared.",
                        metricNameOf(facts.ofResult), qualityFigureText(facts.ofResult),
                        qualityFigureText(facts.ofBaseline)),
            "State the workload's quality target: runs that both reach it are compared."};
}

FindingWords wordsFor(const found::OtherDivision& facts) {
    return {
        fmt::format("It is in MLPerf's {} division, and the baseline is in the {} one. Their figures are not compared.",
                    facts.ofResult, facts.ofBaseline),
        "Run it under the baseline's rules, or make it a baseline of its own."};
}

FindingWords wordsFor(const found::ChangedWorkload& facts) {
    const auto stated = [](const std::string& workload) { return workload.empty() ? "no stated setup" : workload; };
    return {
        fmt::format("The workload has changed: the baseline had {}, and this has {}. Their figures are not compared.",
                    stated(facts.ofBaseline), stated(facts.ofResult)),
        "Run the baseline's own script again; if the new workload is the real one, make it the baseline."};
}

FindingWords wordsFor(const found::Regression& facts) {
    const Kpi& figure = facts.figure;
    const bool hasNewSoftware =
        !facts.baselineSoftware.empty() && !facts.software.empty() && facts.baselineSoftware != facts.software;
    return {fmt::format("{} has gone from {} in the baseline, “{}”, to {}.{}", figure.label(),
                        roundedText(*figure.baseline, figure.kind.unit), facts.baselineFile,
                        roundedText(figure.measured, figure.kind.unit),
                        hasNewSoftware ? fmt::format(" The software has gone from {} to {}.", facts.baselineSoftware,
                                                     facts.software)
                                       : ""),
            std::string(firstChecks(figure.kind.symptom))};
}

FindingWords wordsFor(const found::UnmappedTable& facts) {
    const TableQuestion& question = facts.question;
    return {question.text,
            question.key.empty()
                ? "Fix the file, and import it again."
                : fmt::format("Answer with Map columns in the window, or with --map {}=ANSWER.", question.key)};
}

} // namespace scalewright
