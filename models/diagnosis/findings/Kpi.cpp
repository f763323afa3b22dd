#include "models/diagnosis/findings/Kpi.h"

#include <array>

namespace scalewright {

std::string_view firstChecks(Symptom symptom) {
    // In the order of Symptom.
    constexpr auto checks = std::to_array<std::string_view>({
        "Check link speeds and error counters, GPUDirect RDMA, the network plug-in and any change of driver or "
        "library.",
        "Check the step time, slow ranks, the collectives, checkpoints and the data loader.",
        "Check the efficiency, the all_reduce time, congestion and the batch size.",
        "Check the batching, the queue depth and the p99.",
        "Check the data loader, storage, the CPUs, PCIe and the network.",
        "Check the congestion control, incast and uneven paths.",
        "Check for head-of-line blocking, and the switches' buffers.",
        "Check for queues that overflow, the lossless settings and the routing.",
        "Check the clocks, the cooling, the batch and the precision.",
    });
    return checks.at(static_cast<std::size_t>(symptom));
}

} // namespace scalewright
