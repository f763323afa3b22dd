#include "models/decision/risk/VariedFigures.h"

#include "models/core/Normal.h"

#include <cmath>

namespace scalewright {

VariedFigures stretchedBy(VariedFigures figures, double factor) {
    figures.basis.run = figures.basis.run * factor;
    figures.need->held = figures.basis.run;
    if (std::optional<RunTimes>& run = figures.need->run) {
        for (Seconds* time : {&run->expected, &run->shortest, &run->longest, &run->limiting}) {
            *time = *time * factor;
        }
    }
    return figures;
}

VariedFigures slowedBy(VariedFigures figures, double factor) {
    if (!figures.need) {
        return figures;
    }
    Need& need = *figures.need;
    if (need.fleet) {
        need.fleet->slowdown *= factor;
    } else if (need.run && need.run->isFixed) {
        need.stepShare *= factor;
    } else {
        return stretchedBy(figures, factor);
    }
    return figures;
}

VariedFigures withModelError(const VariedFigures& figures, double deviations) {
    const StepRange range = figures.need->range;
    VariedFigures erring =
        slowedBy(figures, std::pow(deviations < 0 ? range.low : range.high, std::abs(deviations) / deviationsAtP90));
    if (std::optional<RunTimes>& run = erring.need->run) {
        switch (run->limitingIs) {
        case LimitingRun::Expected:
            break;
        case LimitingRun::SlowestMeasured:
            run->limiting = figures.need->run->limiting;
            break;
        case LimitingRun::SlowestForecast:
            run->limiting = run->limiting / range.high;
            break;
        }
    }
    return erring;
}

} // namespace scalewright
