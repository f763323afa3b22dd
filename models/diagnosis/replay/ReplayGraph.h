#pragma once

#include "models/diagnosis/replay/JobTraces.h"

#include <deque>
#include <limits>
#include <stop_token>

namespace scalewright {

/// In place of the index of a node, an edge or a meeting.
inline constexpr std::uint32_t noReplayIndex = std::numeric_limits<std::uint32_t>::max();

/// A node starts no sooner than `gap` and `host` after the end of another.
struct ReplayEdge {
    /// The host's own work, which a faster host shortens.
    Seconds host;
    /// What the trace does not explain, such as the time to start a kernel. It is negative if the two overlapped.
    Seconds gap;
    std::uint32_t from = 0;
};

/// A kernel, or a moment on the host, which takes no time.
struct ReplayNode {
    /// For a member of a meeting, from when the last member began.
    Seconds duration;
    /// How long it waited for that.
    Seconds peerWait;
    /// Its edges run from here to the next node's first.
    std::uint32_t firstEdge = 0;
    std::uint32_t meeting = noReplayIndex;
    /// Indices into the graph's lists.
    std::uint32_t name = 0;
    std::uint32_t call = 0;
    std::uint32_t rank = 0;
    KernelKind kind = KernelKind::Memory;
    bool isKernel = false;

    bool communicates() const { return kind == KernelKind::Communication; }
};

struct ReplayedRank {
    /// When its host began, on the clock of the first rank. It is the one time of day that a schedule is given.
    Seconds origin;
    /// The nodes between which its time is taken.
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    /// That time, as it was traced.
    Seconds measured;
};

/// What waited for what in a job's traces. Every edge comes from an earlier node.
struct ReplayGraph {
    std::vector<ReplayNode> nodes;
    std::deque<ReplayEdge> edges;
    /// The nodes of each meeting, in order.
    std::vector<std::vector<std::uint32_t>> meetings;
    std::vector<ReplayedRank> ranks;
    std::vector<std::string> names;
    std::vector<TracedCall> calls;
};

/// Requires at least one trace. It fails only if it is stopped. ReplayGraph.cpp has the rules.
Result<ReplayGraph> buildReplayGraph(const JobTraces& job, const std::stop_token& stop = {});

} // namespace scalewright
