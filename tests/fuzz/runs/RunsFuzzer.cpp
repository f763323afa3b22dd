// Gives any bytes to the readers of the tables that `predict` takes. Each predicted time must be finite, and not
// negative.

#include "models/calibration/CollectivePredictor.h"
#include "models/calibration/TrainingPredictor.h"
#include "models/calibration/runs/RunColumns.h"
#include "models/calibration/serving/ServingPredictor.h"
#include "models/calibration/sweeps/SweepCases.h"
#include "tests/fuzz/SourceLibrary.h"

#include <cmath>
#include <cstdint>
#include <cstdlib>

namespace scalewright {
namespace {

void requireTime(Seconds time) {
    if (!std::isfinite(time.value) || time.value < 0) {
        std::abort();
    }
}

template <class Predictor, class TimeOf>
void predictAll(const TextTable& table, const TimeOf& timeOf) {
    if (const auto predictor = Predictor::make(table, sourceLibrary())) {
        for (const auto& prediction : predictor->predictCalibrated()) {
            requireTime(timeOf(prediction));
        }
    }
}

void forecastAll(const TextTable& table) {
    const std::vector<SweepCase> cases = readSweepCases(table).value_or(std::vector<SweepCase>());
    for (const auto& forecast : forecastSweeps(cases, sourceLibrary().defaults.profile.calibration)) {
        requireTime(forecast.value_or(SweepForecast()).high);
    }
}

} // namespace
} // namespace scalewright

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace scalewright;
    const std::string bytes(data, data + size);
    if (const auto table = readRunTable(bytes).map([](const RunTable& runs) { return runs.table; })) {
        predictAll<TrainingPredictor>(*table, [](const TrainingPrediction& run) { return run.high; });
        predictAll<CollectivePredictor>(*table, [](const CollectivePrediction& run) { return run.range.high; });
        predictAll<ServingPredictor>(
            *table, [](const ServingPrediction& run) { return run.firstToken.high + run.perToken.high; });
        forecastAll(*table);
    }
    return 0;
}
