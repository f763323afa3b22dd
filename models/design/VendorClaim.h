#pragma once

#include "models/core/Units.h"

#include <string>

// What each member means is in the parameter table (MemoSchema.cpp).

namespace scalewright {

enum class ClaimRung { NotSaid, Peak, Hpl, Hpcg, Application, Goodput };
enum class ClaimScaling { NotSaid, Strong, Weak };
enum class ClaimBaseline { NotSaid, Smaller, Older, Cpu };
enum class ClaimAnswer { NotSaid, Yes, No };
enum class ClaimRun { NotSaid, Best, Median, Slowest };

/// A vendor's claimed speed-up, with the answers to the seven questions that test it.
struct VendorClaim {
    std::string id;
    std::string name;
    double speedup = 0;
    ClaimRung rung = ClaimRung::NotSaid;
    std::string edition;
    ClaimScaling scaling = ClaimScaling::NotSaid;
    ClaimBaseline baseline = ClaimBaseline::NotSaid;
    Count baselineSize = 0;
    Count largestSize = 0;
    ClaimAnswer samePrecision = ClaimAnswer::NotSaid;
    ClaimAnswer sameProblem = ClaimAnswer::NotSaid;
    double shareOfJob = 0;
    ClaimRun run = ClaimRun::NotSaid;
    Count runs = 0;

    bool operator==(const VendorClaim&) const = default;
};

} // namespace scalewright
