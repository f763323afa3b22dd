#pragma once

#include "models/calibration/CollectiveCases.h"
#include "models/design/Library.h"
#include "models/fabric/CollectiveTime.h"

#include <span>
#include <vector>

namespace scalewright {

struct CasePrediction {
    CollectiveTime time;
    TimeRange range;
    bool isExtrapolated = false;
};

/// Draws each distinct system of some cases as an option of one design, and times the cases on them.
class CasePredictor {
public:
    /// Fails, naming the line, if a case names an unknown part or cannot be built.
    static Result<CasePredictor> make(std::vector<CollectiveCase> cases, const Library& library);

    std::span<const CollectiveCase> cases() const { return m_cases; }

    /// Its constants may be changed between predictions.
    Design& design() { return m_design; }

    /// Parallel to the cases.
    std::vector<CasePrediction> predict() const;

private:
    Design m_design;
    std::vector<CollectiveCase> m_cases;
    /// For each case, its option's index.
    std::vector<std::size_t> m_optionOf;
};

/// Absolute errors of predicted against measured, as shares.
struct Score {
    Count rows = 0;
    double median = 0;
    double mean = 0;
    double p90 = 0;
    /// The share of the measurements that lie within their ranges.
    double covered = 0;
};

/// Over the cases of at least this size that carry a measurement.
Score scoreOf(std::span<const CollectiveCase> cases, std::span<const CasePrediction> predictions, Bytes from = {});

/// From here on, bandwidth rather than latency sets the time of a published run.
inline constexpr Bytes largeMessage = 256 * mebibyte;

/// By linear interpolation between the sorted values, of which there is at least one.
double quantileOf(std::vector<double> values, double share);

} // namespace scalewright
