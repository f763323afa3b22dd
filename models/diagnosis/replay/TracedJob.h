#pragma once

#include "models/core/Result.h"
#include "models/design/workload/Plan.h"
#include "models/design/workload/Workload.h"

#include <array>
#include <optional>

// What replaying a job's traces gives. Times are of all the traced steps together.
namespace scalewright {

/// The first three are those that CCL-Bench doubles (Ding et al., arXiv 2605.06544).
enum class ReplayResource { Network, ScaleUp, Domain, Arithmetic, Memory, Host };

/// In the order of the enumeration. Users' scripts rely on them.
inline constexpr std::array<std::string_view, 6> replayResourceNames{"network",    "scale-up", "domain",
                                                                     "arithmetic", "memory",   "host"};

/// A what-if on the hardware of every replay.
struct ReplayChange {
    /// The factor on every link between GPUs, in a scale-up domain and across the network.
    double bandwidth = 1;
    std::optional<ReplayResource> doubled;

    bool operator==(const ReplayChange&) const = default;
};

enum class PathPart { Matmul, Attention, Memory, HostCopies, ScaleUp, Network, OtherRanks, Host, KernelGaps };

/// In the order of the enumeration. Users' scripts rely on them.
inline constexpr std::array<std::string_view, 9> pathPartNames{
    "matmul", "attention", "other_kernels", "host_copies", "scale_up", "network", "other_ranks", "host", "gaps"};

/// The kernels of one name on the critical path, or the calls of one collective among groups of one size.
struct PathEntry {
    PathPart part = PathPart::Memory;
    std::string name;
    /// Zero unless it is a collective.
    Count groupSize = 0;
    Count calls = 0;
    Seconds time;
};

/// The chain of work that sets the replay's time.
struct CriticalPath {
    /// Indexed by PathPart. They add up to the replay's time.
    std::array<Seconds, pathPartNames.size()> parts{};
    /// The few that take longest, the longest first.
    std::vector<PathEntry> entries;
};

struct ReplayDoubling {
    ReplayResource resource = ReplayResource::Network;
    Seconds time;
    /// The share of the time that it saves, which CCL-Bench calls its utility.
    double saving = 0;
};

struct Replay {
    Seconds time;
    CriticalPath path;
    /// The largest saving first.
    std::vector<ReplayDoubling> doublings;
};

/// The traced step as phases, and the axes that its collectives run along.
struct TracedWorkload {
    Workload workload;
    ParallelPlan plan;
};

struct OptionReplay {
    std::string id;
    std::string name;
    /// An error message is a clause, to be placed in a longer sentence.
    Result<Replay> replay;
    /// Whether the job needs more GPUs than are drawn.
    bool isGrown = false;
    /// They take as long on this option as its replay does. If it has none, they are those of the traced system.
    TracedWorkload phases;
};

/// How the system that the traces were recorded on is known.
enum class TracedBasis { Stated, ByGpu, Unknown };

struct TracedOn {
    /// Of the stated system, or of the assumed node.
    std::string name;
    /// As the trace names it, if it does.
    std::string device;
    TracedBasis basis = TracedBasis::Unknown;
};

/// The communication kernels of all the traces.
struct TracedCallCounts {
    Count all = 0;
    /// Those that were found on another rank too.
    Count matched = 0;
    Count withoutSize = 0;
    Count withoutGroup = 0;
};

struct TracedJob {
    std::string name;
    Count ranks = 0;
    bool knowsRanks = false;
    Count tracedRanks = 0;
    Count kernels = 0;
    /// Zero if the traces mark none.
    Count steps = 0;
    TracedCallCounts calls;
    bool recordsHost = false;
    TracedOn system;
    /// The time of the slowest rank.
    Seconds measured;

    ReplayChange change;
    /// On the traced system. Like those on the options, it has the change.
    Replay asTraced;
    std::vector<OptionReplay> options;

    Seconds perStep(Seconds time) const { return time / real(std::max<Count>(1, steps)); }
};

} // namespace scalewright
