#pragma once

#include "models/evidence/Measurements.h"

#include <optional>
#include <string>
#include <vector>

namespace scalewright::nccl {

/// What all rows of a sweep have in common.
struct SweepKind {
    std::string dataType;
    /// Empty if blank or not printed.
    std::string redop;
    /// -1 if the collective has none. Empty if not printed, as it was not for most tests before August 2022.
    std::optional<Count> root;

    bool operator==(const SweepKind&) const = default;
};

/// A row with the columns that identify the test.
struct SweepRow {
    SweepKind kind;
    /// The count column; 0 if there is none.
    Count elements = 0;
    CollectiveRow values;
};

/// Rows of one kind at rising sizes.
struct Sweep {
    SweepKind kind;
    std::vector<CollectiveRow> rows;
    /// size / (count x element size): 1, or the number of ranks where each has a share. Empty if no row shows it,
    /// and 0 if rows disagree.
    std::optional<Count> shares;
    /// Empty if the header was not seen.
    std::optional<bool> hasRedopHeading;
    /// Whether its bandwidths show other ranks than those of the sweep before it.
    bool followsAnotherJob = false;
};

/// Whether the kind changes, the size drops, or the bandwidths show another number of ranks.
bool startsNewSweep(const SweepRow& row, const std::vector<Sweep>& sweeps);

/// Adds to the last sweep, or starts another.
void addToSweeps(const SweepRow& row, std::vector<Sweep>& sweeps);

/// size / algbw, or `printed` where algbw is 0. For files whose time column is rounded, or is not the elapsed time.
Seconds timeFromBandwidth(Bytes size, BytesPerSecond algbw, Seconds printed);

} // namespace scalewright::nccl
