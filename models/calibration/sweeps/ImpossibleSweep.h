#pragma once

#include "models/calibration/sweeps/SweepFit.h"
#include "models/design/Method.h"

#include <string>

namespace scalewright {

/// Two sizes of a sweep whose times cannot both be of completed runs of one job.
struct SweepImpossibility {
    enum class Kind { TooEfficient, TooSlow };

    Kind kind = Kind::TooEfficient;
    Count size = 0;
    /// The smaller size that it is compared with.
    Count baseSize = 0;
    /// The size's efficiency over the base's if it is too efficient, and its time over the base's if it is too slow.
    double ratio = 1;
};

/// The first such pair. Empty if the times are possible.
std::optional<SweepImpossibility> findImpossibility(std::span<const SweepSize> sizes,
                                                    const FittingConstants& constants);

/// The error message for it: a clause, to be placed in a longer sentence.
std::string explainImpossibility(const SweepImpossibility& found);

} // namespace scalewright
