#pragma once

#include "models/core/Derivation.h"
#include "models/design/workload/Workload.h"
#include "models/fabric/FabricModel.h"
#include "models/workload/Job.h"

#include <array>

namespace scalewright {

/// Where the wall time of a run goes. A save that a failure spoils counts as lost work.
enum class RunPart { Useful, Checkpoints, LostWork, Detection, Restart, SpareWait };

inline constexpr std::array allRunParts{RunPart::Useful,    RunPart::Checkpoints, RunPart::LostWork,
                                        RunPart::Detection, RunPart::Restart,     RunPart::SpareWait};

/// Seconds for each part. They add up to the wall time.
class RunParts {
public:
    Seconds& operator[](RunPart part) { return m_seconds.at(static_cast<std::size_t>(part)); }
    Seconds operator[](RunPart part) const { return m_seconds.at(static_cast<std::size_t>(part)); }

    Seconds total() const {
        Seconds sum;
        for (const Seconds seconds : m_seconds) {
            sum += seconds;
        }
        return sum;
    }

    double share(RunPart part) const { return (*this)[part] / total(); }

private:
    std::array<Seconds, allRunParts.size()> m_seconds{};
};

/// The size of one checkpoint, and the times to move it. A figure is zero if the design does not say enough to give it.
struct CheckpointMoves {
    Bytes size;
    Seconds toHosts;
    Seconds write;
    Seconds read;
    /// Whether the write and the read are only a stand-in, because no working storage is connected.
    bool lacksStorage = false;
    /// The rates while it is written and read. Zero without storage.
    BytesPerSecond writeRate;
    BytesPerSecond readRate;
};

/// All that the closed form and the simulation know of a run. Its rules are in docs/scale.md.
struct RunSetup {
    /// The time that the run's steps take with no failure. Zero if the run lasts for `fixedTime` instead.
    Seconds work;
    Seconds fixedTime;
    /// The mean time between the job's failures, while it runs or restarts.
    Seconds mtbf;
    /// The work between two checkpoints. It is at least `writeBehind`, and zero only if checkpoints are free.
    Seconds interval;
    /// A checkpoint stalls the job for `pause`, and is safely stored `writeBehind` after that.
    Seconds pause;
    Seconds writeBehind;
    Seconds detection;
    /// The time to restart, including reading the checkpoint.
    Seconds restart;
    Count spareNodes = 0;
    Seconds repairTime;
    /// The share of the failures that send a node for repair.
    double repairShare = 1;

    /// A checkpoint is not started if it could not be stored before the run ends.
    bool takesCheckpoints() const { return work.value == 0 || interval + writeBehind < work; }
};

/// One run of a job, with its failures.
struct RunOutlook {
    /// The share of the wall time that advances the job.
    double goodput = 1;
    Seconds wallTime;
    double interruptions = 0;
    RunParts parts;
    /// The share of the wall time that would be saved if checkpoints were written and read at once.
    double lostToStorage = 0;
    RunSetup setup;
    CheckpointMoves checkpoint;

    /// An option for which this is true cannot pass.
    bool hasNowhereToSave() const { return checkpoint.lacksStorage && setup.takesCheckpoints(); }
};

/// The interval that gives an endless run the most goodput. Young's √(2 δ M) and Daly's series approximate it.
Seconds bestInterval(Seconds pause, Seconds mtbf);

/// The means for exponential failures, in closed form. It leaves `lostToStorage` and `checkpoint` empty.
RunOutlook expectedRun(const RunSetup& setup, const Derivation& derivation = {});

/// `work` is the time that the run's steps take with no failure; a run of fixed wall time ignores it. It allocates only
/// to fill the derivation.
RunOutlook runOutlook(const Job& job, const FabricModel& fabric, Count ranks, Seconds work,
                      const Derivation& derivation = {});

} // namespace scalewright
