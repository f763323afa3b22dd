#include "models/evidence/nccl/BusFactor.h"

#include <algorithm>
#include <cmath>

namespace scalewright::nccl {
namespace {

/// Half of the last digit printed in six characters, and a little for arithmetic.
double roundingOf(double gigabytesPerSecond, bool mayBeRetyped) {
    const auto isMultipleOf = [&](double step) {
        return mayBeRetyped && std::abs(std::remainder(gigabytesPerSecond, step)) < 1e-6;
    };
    if (gigabytesPerSecond >= 1e4 || isMultipleOf(1)) {
        return 0.501;
    }
    return gigabytesPerSecond >= 1e3 || isMultipleOf(0.1) ? 0.0501 : 0.00501;
}

} // namespace

void FactorRange::narrowTo(const CollectiveRow& row, bool mayBeRetyped) {
    for (const auto& timing : {row.outOfPlace, row.inPlace}) {
        const double alg = timing ? timing->algbw / gigabytePerSecond : 0;
        if (const double algRounding = roundingOf(alg, mayBeRetyped); alg > algRounding) {
            const double bus = timing->busbw / gigabytePerSecond;
            low = std::max(low, (bus - roundingOf(bus, mayBeRetyped)) / (alg + algRounding));
            high = std::min(high, (bus + roundingOf(bus, mayBeRetyped)) / (alg - algRounding));
        }
    }
}

bool areOfDifferentJobs(const CollectiveRow& one, const CollectiveRow& other) {
    // A size that comes again is itself a sign of another job. Rising sizes get the benefit of the doubt.
    const bool mayBeRetyped = one.size != other.size;
    FactorRange first;
    FactorRange second;
    first.narrowTo(one, mayBeRetyped);
    second.narrowTo(other, mayBeRetyped);
    return !first.isEmpty() && !second.isEmpty() && (first.high < second.low || second.high < first.low);
}

} // namespace scalewright::nccl
