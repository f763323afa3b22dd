#include "models/scaling/Goodput.h"

#include "models/scaling/Checkpoint.h"
#include "models/scaling/SparePool.h"

#include <algorithm>
#include <cmath>

// Failures are exponential with a mean gap M, and strike while the job runs or restarts. The job works for Δ between
// checkpoints, each of which stalls it for δ and is safe L later. Detection takes D, and a restart R. B is the share of
// the time spent waiting for a node, by Erlang's loss formula. A run has k saves, and then r of work.
//
//     load    = share of failures that need repair × repair time / (M + D)
//     running = M (k exp(L / M) (exp((Δ + δ) / M) − 1) + exp(r / M) − 1)
//     goodput = (1 − B) × M / (M + D) × exp(−R / M) × work / running
//
// All of it is exact for these rules but B, which is too high when detection takes much of the time between failures.

namespace scalewright {
namespace {

/// Keeps a hopeless run's wall time finite.
constexpr double leastGoodput = 1e-6;

/// Shares of the time in which the job runs. The rest of that time is lost work.
struct RunningShares {
    double useful = 1;
    double saving = 0;
};

/// A stretch of length t that starts again after each failure runs for M (exp(t / M) − 1) in all: Daly, Future
/// Generation Computer Systems 22, 2006. A write in the background must survive too, and the next stretch gets the
/// benefit of that time, which leaves a factor exp(write / M).
RunningShares runningShares(const RunSetup& setup) {
    const auto untilThrough = [&](Seconds stretch) { return setup.mtbf * std::expm1(stretch / setup.mtbf); };
    if (!setup.takesCheckpoints()) {
        return {.useful = setup.work / untilThrough(setup.work)};
    }
    if (setup.interval.value == 0) {
        return {};
    }
    const Seconds forEachSave = untilThrough(setup.interval + setup.pause) * std::exp(setup.writeBehind / setup.mtbf);
    if (setup.work.value == 0) {
        return {setup.interval / forEachSave, setup.pause / forEachSave};
    }
    const double saves = std::max(1.0, std::ceil((setup.work - setup.writeBehind) / setup.interval) - 1);
    const Seconds last = std::clamp(setup.work - setup.interval * saves, Seconds(), setup.interval + setup.writeBehind);
    const Seconds running = forEachSave * saves + untilThrough(last);
    return {setup.work / running, setup.pause * saves / running};
}

double repairShareOf(const FabricModel& fabric) {
    const auto shareOf = [&](FailureSource source) {
        return fabric.failureShares.at(static_cast<std::size_t>(source));
    };
    return 1 - shareOf(FailureSource::Links) - shareOf(FailureSource::Switches);
}

/// Completes a setup with what follows from the checkpoint's moves.
RunSetup withCheckpoints(RunSetup setup, const Workload& workload, const CheckpointMoves& moves,
                         const Derivation& derivation = {}) {
    const bool isBehind = workload.checkpointing == Checkpointing::Background;
    setup.pause = std::max(workload.checkpointTime, isBehind ? moves.toHosts : moves.write);
    setup.writeBehind = isBehind ? moves.write : Seconds();
    setup.restart = workload.restartTime + moves.read;
    if (moves.size.value > 0) {
        derivation.note("checkpoint stall δ",
                        isBehind ? "the longer of the given stall and the copy"
                                 : "the longer of the given stall and the write",
                        setup.pause);
        derivation.note("restart R", "restart time + checkpoint read", setup.restart);
    }
    if (workload.checkpointInterval.value > 0) {
        setup.interval =
            derivation.note("checkpoint interval Δ", isBehind ? "as given, or the write if longer" : "as given",
                            std::max(workload.checkpointInterval, setup.writeBehind));
        return setup;
    }
    setup.interval = std::max(bestInterval(setup.pause, setup.mtbf), setup.writeBehind);
    const char* formula = setup.interval > setup.writeBehind || !isBehind ? "the root of Δ = M (1 − exp(−(Δ + δ) / M))"
                                                                          : "as long as the write";
    RunSetup unsaved = setup;
    unsaved.interval = setup.work;
    if (setup.work.value > 0 && runningShares(unsaved).useful > runningShares(setup).useful) {
        setup = unsaved;
        formula = "the whole run, which does better with no checkpoint";
    }
    derivation.note("checkpoint interval Δ", formula, setup.interval);
    return setup;
}

} // namespace

Seconds bestInterval(Seconds pause, Seconds mtbf) {
    // With y = (Δ + δ) / M, the optimum has y − 1 + exp(−y) = δ / M. That is convex, so Newton's method converges.
    const double cost = pause / mtbf;
    const double young = std::sqrt(2 * cost);
    if (cost < 1e-12) { // Young's interval is then right to six digits, and the equation drowns in rounding
        return mtbf * young;
    }
    double period = std::min(young, 1.0) + cost;
    for (int round = 0; round < 20; ++round) {
        const double slope = -std::expm1(-period);
        const double change = (period - slope - cost) / slope;
        period -= change;
        if (std::abs(change) < 1e-7 * period) {
            break;
        }
    }
    return mtbf * -std::expm1(-period);
}

RunOutlook expectedRun(const RunSetup& setup, const Derivation& derivation) {
    // From the outside in: the wait for spares, then detection, then restarts, each as a share of the wall time.
    const double load = repairLoad(setup);
    const double waitRatio = spareWaitRatio(setup.spareNodes, load);
    const double notWaiting = 1 / (1 + waitRatio);
    if (load > 0) {
        derivation.note("nodes under repair a", "share that needs repair × repair time / (M + detection D)", load);
        derivation.note("waiting for a spare B", "Erlang's loss formula for spares + 1 and a", waitRatio * notWaiting,
                        Unit::Share);
    }
    const double exposed = notWaiting * (setup.mtbf / (setup.mtbf + setup.detection));
    const double running = exposed * std::exp(-(setup.restart / setup.mtbf));
    const RunningShares shares = runningShares(setup);

    RunOutlook run{.setup = setup};
    const double unclamped = running * shares.useful;
    run.goodput = derivation.note("goodput", "(1 − B) × M / (M + D) × exp(−R / M) × work / time spent running",
                                  std::clamp(unclamped, leastGoodput, 1.0), Unit::Share);
    run.wallTime = setup.work.value > 0
                       ? derivation.note("wall time", "steps × step / goodput", setup.work / run.goodput)
                       : derivation.note("wall time", "as given", setup.fixedTime);
    const Seconds whole = run.wallTime * (unclamped < leastGoodput ? (1 - leastGoodput) / (1 - unclamped) : 1);
    run.parts[RunPart::Useful] = run.wallTime * run.goodput;
    run.parts[RunPart::Checkpoints] = whole * running * shares.saving;
    run.parts[RunPart::LostWork] = whole * running * std::max(0.0, 1 - shares.useful - shares.saving);
    run.parts[RunPart::Detection] = whole * exposed * (setup.detection / setup.mtbf);
    run.parts[RunPart::Restart] = whole * (exposed - running);
    run.parts[RunPart::SpareWait] = whole * waitRatio * notWaiting;
    run.interruptions =
        derivation.note("interruptions", exposed < 1 ? "(wall time − detection − waiting) / M" : "wall time / M",
                        run.wallTime * exposed / setup.mtbf);
    return run;
}

RunOutlook runOutlook(const Job& job, const FabricModel& fabric, Count ranks, Seconds work,
                      const Derivation& derivation) {
    const Workload& workload = job.workload;
    const bool isFixed = workload.runLength == RunLength::WallTime;
    const RunSetup common{
        .work = isFixed ? Seconds() : work,
        .fixedTime = isFixed ? workload.wallTime : Seconds(),
        .mtbf = derivation.note("job's MTBF M", "node MTBF / nodes", fabric.nodeMtbf / real(fabric.nodesFor(ranks))),
        .detection = workload.detectionTime,
        .spareNodes = job.spareNodes,
        .repairTime = job.repairTime,
        .repairShare = repairShareOf(fabric)};
    const CheckpointMoves moves = checkpointMoves(job, fabric, ranks, derivation);
    RunOutlook run = expectedRun(withCheckpoints(common, workload, moves, derivation), derivation);
    run.checkpoint = moves;
    if (moves.write.value > 0) {
        const CheckpointMoves instant{.size = moves.size, .toHosts = moves.toHosts};
        const double ideal = expectedRun(withCheckpoints(common, workload, instant)).goodput;
        run.lostToStorage = derivation.note("lost to storage", "1 − goodput / goodput with instant storage",
                                            std::max(0.0, 1 - run.goodput / ideal), Unit::Share);
    }
    return run;
}

} // namespace scalewright
