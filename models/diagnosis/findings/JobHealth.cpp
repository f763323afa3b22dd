#include "models/diagnosis/findings/JobHealth.h"

#include "models/core/QuantityText.h"
#include "models/diagnosis/findings/JobFindings.h"

namespace scalewright {

Health JobHealth::status() const {
    Health worst = Health::Healthy;
    for (const Finding& finding : findings) {
        worst = std::max(worst, healthWith(finding.kind));
    }
    return worst;
}

Result<JobHealth> checkHealth(const JobFigures& job, const ReviewRules& rules) {
    /// Two for the forward pass, and four for the backward.
    constexpr double flopsPerParameterAndToken = 6;
    JobHealth health{.tokensPerGpuSecond =
                         real(job.globalBatch) * real(job.sequenceLength) / real(job.gpus) / job.step.value};
    health.ratePerGpu = FlopsPerSecond(flopsPerParameterAndToken * job.parameters * health.tokensPerGpuSecond);
    health.mfu = health.ratePerGpu / job.peak;
    if (const auto finding = judgeMfu(health.mfu, "by 6 × parameters × tokens", false, rules)) {
        if (finding->kind == FindingKind::Impossible) {
            return fail("{} {}", finding->text, finding->next);
        }
        health.findings.push_back(*finding);
    }
    if (job.communication > job.step) {
        return fail("{} of communication cannot fit in a step of {}", text(*job.communication), text(job.step));
    }
    if (job.communication) {
        health.communicationShare = *job.communication / job.step;
    }
    if (health.communicationShare > rules.communicationShare) {
        health.findings.push_back(
            {FindingKind::Communication,
             fmt::format("Communication takes {} of the step, which is over {}.",
                         percentText(*health.communicationShare), percentText(rules.communicationShare)),
             "Run the job's largest collective alone on the same nodes."});
    }
    return health;
}

} // namespace scalewright
