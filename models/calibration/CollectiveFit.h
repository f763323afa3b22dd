#pragma once

#include "models/calibration/CasePredictor.h"

#include <string>
#include <vector>

namespace scalewright {

/// A constant to fit, with a log-normal prior.
struct FittedConstant {
    /// The parameters that share its value.
    std::vector<std::string> paths;
    Unit unit = Unit::None;
    double prior = 0;
    /// The factor of one standard deviation.
    double spread = 1;
    double value = 0;
};

/// Reads a table of `paths`, `prior` and `spread`, for parameters of this design.
Result<std::vector<FittedConstant>> readPriors(ByteSource bytes, const Design& design);

/// The values that best explain the measured cases, by Levenberg-Marquardt on a Cauchy loss of log(predicted /
/// measured). Cases of the source `leftOut` are ignored. The predictor is left with those values.
std::vector<FittedConstant> fitConstants(CasePredictor& predictor, std::vector<FittedConstant> constants,
                                         const std::string& leftOut = {});

struct CollectiveFit {
    /// Fitted on every source, and then the four factors of the 80% range.
    std::vector<FittedConstant> constants;
    std::vector<std::string> sources;
    /// Each case as predicted by constants that were fitted without its source.
    std::vector<CasePrediction> heldOut;
};

/// Every case must carry a measurement and a source. The ranges come from the held-out errors.
CollectiveFit fitAndValidate(CasePredictor& predictor, const std::vector<FittedConstant>& priors);

} // namespace scalewright
