#include "reports/wording/BottleneckWording.h"

#include <array>

namespace scalewright {

const ConstraintText& textOf(Constraint constraint) {
    // In the order of Constraint.
    static constexpr std::array<ConstraintText, 11> texts{{
        {"compute", "Compute", "Add GPUs or use faster kernels. A faster fabric would gain little.",
         "A profile of one step on one node"},
        {"serial", "Serial work", "Divide or overlap the work that does not shrink. More GPUs help less and less.",
         "A scaling test in powers of two, with repeats"},
        {"latency", "Latency", "Use hierarchical collectives, and fewer, larger calls.", "A zero-byte collective"},
        {"bandwidth", "In-node bandwidth", "Move fewer bytes between a node's GPUs, or hide them behind compute.",
         "nvbandwidth, and all_reduce on one node"},
        {"bandwidth", "NIC bandwidth", "Overlap communication with compute; give each GPU a faster NIC, with RDMA.",
         "The collective, run alone"},
        {"bandwidth", "Uplink bandwidth", "Add uplinks, wire by rails, and place jobs with the topology in mind.",
         "The same run with its ranks reordered"},
        {"bubble", "The pipeline bubble", "Use more micro-batches or fewer stages, interleave them, and even them out.",
         "A trace of the first and last stages"},
        {"storage", "Storage", "Add storage, save checkpoints in the background, and read ahead behind compute.",
         "The data loader and one checkpoint, each run alone"},
        {"variance", "Variance", "Run health checks on the nodes, so that stragglers stay out of the job.",
         "Each rank's arrival time at a collective"},
        {"failure", "Failure", "Save sharded checkpoints in the background, and restart elastically.",
         "The log of interruptions"},
        {"failure", "Lost goodput", "Keep spares, detect failures fast, and make checkpoints cheap.",
         "Progress against the wall clock"},
    }};
    return texts.at(static_cast<std::size_t>(constraint));
}

} // namespace scalewright
