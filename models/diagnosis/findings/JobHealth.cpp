#include "models/diagnosis/findings/JobHealth.h"

#include "models/diagnosis/findings/FindingFacts.h"
#include "models/diagnosis/findings/JobFindings.h"

namespace scalewright {

Health JobHealth::status() const {
    Health worst = Health::Healthy;
    for (const Finding& finding : findings) {
        worst = std::max(worst, healthWith(finding.kind));
    }
    return worst;
}

tl::expected<JobHealth, ImpossibleJob> checkHealth(const JobFigures& job, const ReviewRules& rules) {
    /// Two for the forward pass, and four for the backward.
    constexpr double flopsPerParameterAndToken = 6;
    JobHealth health{.tokensPerGpuSecond =
                         real(job.globalBatch) * real(job.sequenceLength) / real(job.gpus) / job.step.value};
    health.ratePerGpu = FlopsPerSecond(flopsPerParameterAndToken * job.parameters * health.tokensPerGpuSecond);
    health.mfu = health.ratePerGpu / job.peak;
    if (const auto finding = judgeMfu(health.mfu, {MfuBasis::Formula::SixFlopsPerParameter}, rules)) {
        if (finding->kind == FindingKind::Impossible) {
            return tl::unexpected(ImpossibleJob(*finding));
        }
        health.findings.push_back(*finding);
    }
    if (job.communication > job.step) {
        return tl::unexpected(ImpossibleJob(CommunicationPastStep{*job.communication, job.step}));
    }
    if (job.communication) {
        health.communicationShare = *job.communication / job.step;
    }
    if (health.communicationShare > rules.communicationShare) {
        health.findings.push_back(
            findingOf(found::CommunicationInStep{*health.communicationShare, rules.communicationShare}));
    }
    return health;
}

} // namespace scalewright
