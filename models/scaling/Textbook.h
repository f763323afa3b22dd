#pragma once

#include "models/scaling/Ladder.h"

#include <span>

// The textbook model: strong scaling with one flat ring all-reduce a step. It and its presets follow scale_boundary.py
// in gahan9/ParallelProgramming.

namespace scalewright {

struct TextbookJob {
    Count ranks = 0;
    Bytes modelBytes;
    /// The compute time of a step on one rank.
    Seconds compute;
    double serialFraction = 0;
    Seconds alpha;
    /// The bandwidth of each rank.
    BytesPerSecond bandwidth;
    Count gpusPerNode = 0;
    Seconds nodeMtbf;
    Seconds jobTime;
    double efficiencyTarget = 0.5;
};

struct TextbookPreset {
    std::string_view name;
    TextbookJob job;
};

std::span<const TextbookPreset> textbookPresets();

/// Draws the job as a cluster and two phases, and builds its ladder as for any design. The rungs are the powers of two
/// below the job's ranks, and then the job's ranks. The knee may lie past them.
Result<Ladder> textbookLadder(const TextbookJob& job, Profile profile);

} // namespace scalewright
