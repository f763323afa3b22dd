#include "reports/wording/findings/FindingWording.h"

#include "models/core/Overloaded.h"
#include "models/core/QuantityText.h"
#include "reports/wording/findings/FindingWords.h"

namespace scalewright {
namespace {

FindingWords wordsOfFinding(const Finding& finding) {
    return std::visit([](const auto& facts) { return wordsFor(facts); }, finding.facts->value);
}

} // namespace

std::string findingText(const Finding& finding) {
    return wordsOfFinding(finding).seen;
}

std::string nextStepText(const Finding& finding) {
    return wordsOfFinding(finding).next;
}

std::string_view firstChecks(Symptom symptom) {
    switch (symptom) {
    case Symptom::SlowLinks:
        return "Check link speeds and error counters, GPUDirect RDMA, the network plug-in and any change of driver or "
               "library.";
    case Symptom::Completion:
        return "Check the step time, slow ranks, the collectives, checkpoints and the data loader.";
    case Symptom::Scaling:
        return "Check the efficiency, the all_reduce time, congestion and the batch size.";
    case Symptom::Latency:
        return "Check the batching, the queue depth and the p99.";
    case Symptom::Idle:
        return "Check the data loader, storage, the CPUs, PCIe and the network.";
    case Symptom::Congestion:
        return "Check the congestion control, incast and uneven paths.";
    case Symptom::Pauses:
        return "Check for head-of-line blocking, and the switches' buffers.";
    case Symptom::Drops:
        return "Check for queues that overflow, the lossless settings and the routing.";
    case Symptom::Storage:
        return "Check the striping, the mount options, the storage network, and what else used the storage.";
    case Symptom::Quality:
        return "Check the data, the seeds, the batch and the precision.";
    case Symptom::Power:
        break;
    }
    return "Check the clocks, the cooling, the batch and the precision.";
}

Error impossibleJobError(const ImpossibleJob& job) {
    return {std::visit(Overloaded{[](const Finding& finding) {
                                      return fmt::format("{} {}", findingText(finding), nextStepText(finding));
                                  },
                                  [](const CommunicationPastStep& times) {
                                      return fmt::format("{} of communication cannot fit in a step of {}",
                                                         text(times.communication), text(times.step));
                                  }},
                       job)};
}

} // namespace scalewright
