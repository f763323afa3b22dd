#include "models/evidence/nccl/Sweep.h"

#include "models/evidence/nccl/BusFactor.h"
#include "models/evidence/nccl/Names.h"

#include <cmath>

namespace scalewright::nccl {

bool startsNewSweep(const SweepRow& row, const std::vector<Sweep>& sweeps) {
    return sweeps.empty() || sweeps.back().kind != row.kind || row.values.size < sweeps.back().rows.back().size ||
           areOfDifferentJobs(sweeps.back().rows.back(), row.values);
}

void addToSweeps(const SweepRow& row, std::vector<Sweep>& sweeps) {
    if (startsNewSweep(row, sweeps)) {
        const bool isOfOtherJob = !sweeps.empty() && areOfDifferentJobs(sweeps.back().rows.back(), row.values);
        sweeps.push_back({.kind = row.kind, .followsAnotherJob = isOfOtherJob});
    }
    Sweep& sweep = sweeps.back();
    sweep.rows.push_back(row.values);

    const auto type = leadingDataType(row.kind.dataType);
    if (type && type->name == row.kind.dataType && row.elements > 0) {
        const double ratio = row.values.size.value / real(row.elements) / real(type->bytes);
        const Count shares = ratio == std::floor(ratio) && ratio < 1e9 ? static_cast<Count>(ratio) : 0;
        sweep.shares = sweep.shares.value_or(shares) == shares ? shares : 0;
    }
}

Seconds timeFromBandwidth(Bytes size, BytesPerSecond algbw, Seconds printed) {
    return algbw.value > 0 ? size / algbw : printed;
}

} // namespace scalewright::nccl
