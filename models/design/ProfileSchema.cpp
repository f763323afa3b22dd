#include "models/design/Profile.h"
#include "models/design/SchemaBuilder.h"

namespace scalewright {

const RecordType& profileType() {
    // clang-format off
    static const RecordType type = Describe<Profile>("Model constants")
        .choice(&Profile::algorithms, "algorithms", "Algorithms", {{"fastest", "The fastest"}, {"ring", "Ring only"}},
                "Whether a collective takes the fastest of ring, tree and in-switch, or always a plain ring.")
        .share(&Profile::jitter, "jitter", "Jitter", {0, 1},
               "The standard deviation of one rank's step time. A step waits for its slowest rank.")
        .share(&Profile::negligibleLoss, "negligible_loss", "Negligible loss", {0, 1},
               "While no single loss takes this share of the time, compute is said to bind.")
        .share(&Profile::memoryEfficiency, "memory_efficiency", "Memory efficiency", {0.01, 1},
               "The share of peak memory bandwidth that kernels reach.").more()
        .quantity(&Profile::startUp, "start_up", "Start-up", {0, 1}, "The fixed cost of one collective call.").more()
        .quantity(&Profile::scaleUpHop, "scale_up_hop", "In-node hop", {0, 1},
                  "One step of a collective between two GPUs of a node.").more()
        .share(&Profile::scaleUpEfficiency, "scale_up_efficiency", "In-node efficiency", {0.01, 1},
               "The share of scale-up bandwidth that large messages reach.").more()
        .share(&Profile::meshEfficiency, "mesh_efficiency", "Mesh efficiency", {0.01, 1},
               "The same where the GPUs are joined directly, or by PCIe.").more()
        .share(&Profile::treeEfficiency, "tree_efficiency", "Tree efficiency", {0.01, 1},
               "The share of a ring's network rate that a tree over more than two nodes reaches.").more()
        .quantity(&Profile::routerHop, "router_hop", "Router hop", {0, 1},
                  "The time to pass through a node where nodes are cabled to each other, as in a torus.").more()
        .share(&Profile::mixedPathEfficiency, "mixed_path_efficiency", "Mixed-path efficiency", {0.01, 1},
               "What is left of that when the same collective also feeds the NICs.").more()
        .number(&Profile::ringFill, "ring_fill", "Ring fill", {0, 10},
                "Filling a ring's pipeline costs this times the geometric mean of its latency and transfer.").more()
        .number(&Profile::treeFill, "tree_fill", "Tree fill", {0, 10}, "The same for a tree.").more()
        .number(&Profile::treeHopFactor, "tree_hop_factor", "Tree hop factor", {1, 100},
                "One level of a tree across nodes, in network hops.").more()
        .share(&Profile::lowLatencyHopShare, "low_latency_hop_share", "Low-latency hops", {0.001, 1},
               "The latency of the low-latency protocol, as a share of the usual one.").more()
        .number(&Profile::lowLatencyTransferFactor, "low_latency_transfer_factor", "Low-latency transfer", {1, 1000},
                "How many times longer the low-latency protocol takes to move the bytes.").more()
        .share(&Profile::flaggedHopShare, "ll128_hop_share", "LL128 hops", {0.001, 1},
               "The latency of the LL128 protocol, as a share of the usual one.").more()
        .number(&Profile::flaggedTransferFactor, "ll128_transfer_factor", "LL128 transfer", {1, 1000},
                "How many times longer the LL128 protocol takes to move the bytes.").more()
        .quantity(&Profile::inSwitchLatencyPerGpu, "in_switch_latency_per_gpu", "In-switch latency", {0, 1},
                  "The latency of a reduction in the node's switch, for each GPU that takes part.").more()
        .count(&Profile::inSwitchMinRanks, "in_switch_min_ranks", "In-switch ranks", {2, 1024},
               "A reduction in the switch among fewer ranks than this takes as long as one among this many.").more()
        .quantity(&Profile::allToAllPerPeer, "alltoall_per_peer", "Alltoall peer cost", {0, 1},
                  "The cost in an alltoall of each peer on another node.").more()
        .number(&Profile::latencyLow, "latency_low", "Latency, low", {0.01, 1},
                "One measured collective in ten has less latency than this times the modelled one.").more()
        .number(&Profile::latencyHigh, "latency_high", "Latency, high", {1, 100}, "One in ten has more than this times it.").more()
        .number(&Profile::transferLow, "transfer_low", "Transfer, low", {0.01, 1},
                "One measured collective in ten moves its bytes in less than this times the modelled time.").more()
        .number(&Profile::transferHigh, "transfer_high", "Transfer, high", {1, 100}, "One in ten takes more than this times it.").more()
        .number(&Profile::extrapolationWidening, "extrapolation_widening", "Range widening", {1, 10},
                "Past the published measurements, those four factors are raised to this power.").more()
        .done();
    // clang-format on
    return type;
}

} // namespace scalewright
