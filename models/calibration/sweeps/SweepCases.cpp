#include "models/calibration/sweeps/SweepCases.h"

#include "models/calibration/runs/RowReader.h"
#include "models/calibration/sweeps/ImpossibleSweep.h"
#include "models/core/Text.h"

#include <map>
#include <tuple>

namespace scalewright {
namespace {

using SweepKey = std::tuple<std::string, bool, std::string>;

SweepKey sweepKeyOf(const SweepCase& run) {
    return {lowered(run.series), run.isWeak, run.unit};
}

Result<SweepFit> fitOfSeries(const ScalingSweep& sweep, const CalibrationConstants& constants) {
    if (sweep.points.empty()) {
        return fail("no row of the series '{}' in this mode and unit has seconds to predict it from",
                    excerpt(sweep.name));
    }
    if (const auto found = findImpossibility(sizesOf(sweep), constants.fitting)) {
        return fail("in the series '{}', {}; empty the seconds of a run that failed", excerpt(sweep.name),
                    explainImpossibility(*found));
    }
    return SweepFit(sweep, constants);
}

} // namespace

Result<std::vector<SweepCase>> readSweepCases(const TextTable& table) {
    return readRows(table, [](RowReader& row) {
        constexpr std::array<std::string_view, 2> modes{"strong", "weak"};
        SweepCase run{row.line(), std::string(row.cell("id")), std::string(row.cell("series")),
                      row.choice("mode", modes) == 1, row.count(sweepKeyColumn, Count{1} << 40)};
        if (!row.cell("seconds").empty()) {
            run.measured = Seconds(row.number({.key = "seconds", .min = 1e-12, .max = 1e12}));
        }
        run.unit = lowered(row.cell("unit"));
        if (run.unit.ends_with('s')) {
            run.unit.pop_back();
        }
        return run;
    });
}

std::vector<Result<SweepForecast>> forecastSweeps(std::span<const SweepCase> cases,
                                                  const CalibrationConstants& constants) {
    std::map<SweepKey, ScalingSweep> sweeps;
    for (const SweepCase& run : cases) {
        ScalingSweep& sweep = sweeps.try_emplace(sweepKeyOf(run), run.series, run.isWeak).first->second;
        if (run.measured) {
            sweep.points.push_back({run.size, *run.measured});
        }
    }
    std::map<SweepKey, Result<SweepFit>> fits;
    for (const auto& [key, sweep] : sweeps) {
        fits.emplace(key, fitOfSeries(sweep, constants));
    }
    std::vector<Result<SweepForecast>> forecasts;
    forecasts.reserve(cases.size());
    for (const SweepCase& run : cases) {
        forecasts.push_back(fits.at(sweepKeyOf(run)).map([&](const SweepFit& fit) { return fit.at(real(run.size)); }));
    }
    return forecasts;
}

} // namespace scalewright
