#include "models/design/Profile.h"
#include "models/design/RecordTypes.h"
#include "models/design/inputs/Use.h"
#include "models/schema/SchemaBuilder.h"

namespace scalewright {

namespace {

RecordType describeCalibration() {
    using Constants = CalibrationConstants;
    constexpr Bounds spread{1e-3, 10};
    constexpr Bounds width{0, 10};
    // clang-format off
    return Describe<Constants>("Calibration constants").usuallyUsedFor(use::calibrated).restAreFitted()
        .number(&Constants::linkSpread, "link_spread", "Link spread", spread, "The standard deviation, before measuring, of the log of a link's rate or latency.")
        .number(&Constants::mixedSpread, "mixed_spread", "Mixed-path spread", spread, "The same for the scale-up rate of a collective that also crosses the network.")
        .number(&Constants::kernelSpread, "kernel_spread", "Kernel spread", spread, "The same for the time of a job's kernels.")
        .number(&Constants::serialSpread, "serial_spread", "Serial spread", spread, "The same for its serial time.")
        .number(&Constants::trafficSpread, "traffic_spread", "Traffic spread", spread, "The same for the time that traffic holds it up.")
        .number(&Constants::stepScatter, "step_scatter", "Step scatter", spread, "How far repeats of a measured step lie apart, in log time.")
        .number(&Constants::traceScatter, "trace_scatter", "Trace scatter", spread, "The same for the parts of a profiled step.")
        .share(&Constants::carryOver, "carry_over", "Carry-over", {0, 1}, "The share of one model's correction, in log time, that another model gets on the same GPUs and software.")
        .number(&Constants::nearWidth, "near_width", "Range at a measurement", width, "Half the 80% range of a step at a measured size, in log time.")
        .number(&Constants::fasterPerDoubling, "faster_per_doubling", "Faster, a doubling", width, "What each doubling away from a measured size adds to the fast end.")
        .number(&Constants::slowerPerDoubling, "slower_per_doubling", "Slower, a doubling", width, "What it adds to the slow end.")
        .number(&Constants::otherPlanWidth, "other_plan_width", "Another plan", width, "What a plan that was not measured adds, in quadrature.")
        .share(&Constants::curveNearShare, "curve_near_share", "Range at a curve", {0, 1}, "The share of a collective's usual range that is left at a measured size of job.")
        .share(&Constants::curveSharePerDoubling, "curve_share_per_doubling", "Curve, a doubling", {0, 10}, "What each doubling of the ranks adds to that share.")
        .number(&Constants::strongSweepFloor, "strong_sweep_floor", "Strong scaling floor", width, "The least standard deviation, in log time, of a forecast one doubling past a strong scaling test.")
        .number(&Constants::weakSweepFloor, "weak_sweep_floor", "Weak scaling floor", width, "The same for a weak scaling test.")
        .record(&Constants::fitting, "fitting", fittingConstantsType())
        .done();
    // clang-format on
}

} // namespace

const RecordType& profileType() {
    static const RecordType calibration = describeCalibration();
    // clang-format off
    static const RecordType type = Describe<Profile>("Performance model")
        .choice(&Profile::algorithms, "algorithms", "Algorithms", {{"fastest", "The fastest"}, {"ring", "Ring only"}},
                "Whether a collective takes the fastest of ring, tree and NVLink SHARP (NVLS), or always a plain ring.")
        .choice(&Profile::tuning, "tuned_stack", "Tuned stack",
                {{"not_said", "Not stated"}, {"no", "No"}, {"yes", "Yes"}, {"as_published", "As in its published runs"}},
                "Whether experts have tuned your training software for this model and hardware, as vendors do for their benchmarks.")
            .usedFor(use::training)
        .share(&Profile::jitter, "jitter", "Jitter", {0, 1},
               "The standard deviation of one rank's step time. A step waits for its slowest rank.")
            .usedFor(use::stepped)
        .restAreFitted()
        .share(&Profile::negligibleLoss, "negligible_loss", "Negligible loss", {0, 1},
               "While no single loss takes this share of the time, compute is the bottleneck.")
            .usedFor(use::stepped)
        .share(&Profile::memoryEfficiency, "memory_efficiency", "Memory efficiency", {0.01, 1},
               "The share of peak memory bandwidth that kernels reach.")
        .quantity(&Profile::startUp, "start_up", "Start-up", {0, 1}, "The fixed cost of one collective call.")
        .quantity(&Profile::scaleUpHop, "scale_up_hop", "In-node hop", {0, 1},
                  "One step of a collective between two GPUs of a node.")
        .share(&Profile::scaleUpEfficiency, "scale_up_efficiency", "In-node efficiency", {0.01, 1},
               "The share of scale-up bandwidth that large messages reach.")
        .share(&Profile::meshEfficiency, "mesh_efficiency", "Mesh efficiency", {0.01, 1},
               "The same where the GPUs are joined directly, or by PCIe.")
        .share(&Profile::treeEfficiency, "tree_efficiency", "Tree efficiency", {0.01, 1},
               "The share of a ring's network rate that a tree over more than two nodes reaches.")
        .quantity(&Profile::routerHop, "router_hop", "Router hop", {0, 1},
                  "The time to pass through a node where nodes are cabled to each other, as in a torus.")
        .share(&Profile::mixedPathEfficiency, "mixed_path_efficiency", "Mixed-path efficiency", {0.01, 1},
               "What is left of that when the same collective also feeds the NICs.")
        .number(&Profile::ringFill, "ring_fill", "Ring fill", {0, 10},
                "Filling a ring's pipeline costs this times the geometric mean of its latency and transfer.")
        .number(&Profile::treeFill, "tree_fill", "Tree fill", {0, 10}, "The same for a tree.")
        .number(&Profile::treeHopFactor, "tree_hop_factor", "Tree hop factor", {1, 100},
                "One level of a tree across nodes, in network hops.")
        .share(&Profile::lowLatencyHopShare, "low_latency_hop_share", "Low-latency hops", {0.001, 1},
               "The latency of the low-latency protocol, as a share of the usual one.")
        .number(&Profile::lowLatencyTransferFactor, "low_latency_transfer_factor", "Low-latency transfer", {1, 1000},
                "How many times longer the low-latency protocol takes to move the bytes.")
        .share(&Profile::flaggedHopShare, "ll128_hop_share", "LL128 hops", {0.001, 1},
               "The latency of the LL128 protocol, as a share of the usual one.")
        .number(&Profile::flaggedTransferFactor, "ll128_transfer_factor", "LL128 transfer", {1, 1000},
                "How many times longer the LL128 protocol takes to move the bytes.")
        .quantity(&Profile::inSwitchLatencyPerGpu, "in_switch_latency_per_gpu", "NVLS latency", {0, 1},
                  "The latency of a reduction in the node's switch, for each GPU that takes part.")
        .count(&Profile::inSwitchMinRanks, "in_switch_min_ranks", "NVLS ranks", {2, 1024},
               "A reduction in the switch among fewer ranks than this takes as long as one among this many.")
        .quantity(&Profile::allToAllPerPeer, "alltoall_per_peer", "Alltoall peer cost", {0, 1},
                  "The cost in an alltoall of each peer on another node.")
        .number(&Profile::latencyLow, "latency_low", "Latency, low", {0.01, 1},
                "One measured collective in ten has less latency than this times the modelled one.")
        .number(&Profile::latencyHigh, "latency_high", "Latency, high", {1, 100}, "One in ten has more than this times it.")
        .number(&Profile::transferLow, "transfer_low", "Transfer, low", {0.01, 1},
                "One measured collective in ten moves its bytes in less than this times the modelled time.")
        .number(&Profile::transferHigh, "transfer_high", "Transfer, high", {1, 100}, "One in ten takes more than this times it.")
        .number(&Profile::extrapolationWidening, "extrapolation_widening", "Range widening", {1, 10},
                "Past the published measurements, the factors of a range are raised to this power.")
        .number(&Profile::computeLow, "compute_low", "Compute, low", {0.01, 1},
                "One run in ten of phases that are drawn by hand computes in less than this times the modelled time.")
            .usedFor(use::givenCompute)
        .number(&Profile::computeHigh, "compute_high", "Compute, high", {1, 100}, "One in ten takes more than this times it.")
            .usedFor(use::givenCompute)
        .quantity(&Profile::checkpointWithoutStorage, "checkpoint_without_storage", "Checkpoint, no storage", {0, 1e6},
                  "Stands for the write of a checkpoint, and for its read, until storage is drawn. Such an option cannot pass.")
            .usedFor(use::checkpointsWithoutStorage)
        .record(&Profile::training, "training", trainingConstantsType())
        .record(&Profile::calibration, "calibration", calibration)
        .record(&Profile::serving, "serving", servingConstantsType())
        .record(&Profile::planSearch, "plan_search", planSearchConstantsType())
        .record(&Profile::criticalBatch, "critical_batch", criticalBatchLawType())
        .done();
    // clang-format on
    return type;
}

} // namespace scalewright
