#include "models/decision/risk/VariedFigures.h"

#include "models/core/Normal.h"

#include <cmath>

namespace scalewright {

void slowBy(Need& need, double factor) {
    if (need.fleet) {
        need.fleet->slowdown *= factor;
    } else if (need.run && need.run->isFixed) {
        need.stepShare *= factor;
    } else {
        stretchBy(need, factor);
    }
}

void stretchBy(Need& need, double factor) {
    need.held = need.held * factor;
    if (std::optional<RunTimes>& run = need.run) {
        for (Seconds* time : {&run->expected, &run->shortest, &run->longest, &run->limiting}) {
            *time = *time * factor;
        }
    }
}

VariedFigures slowedBy(VariedFigures figures, double factor) {
    for (EntryNeed& entry : figures.needs) {
        slowBy(entry.need, factor);
    }
    return figures;
}

VariedFigures atRangeEnd(VariedFigures figures, bool isSlow) {
    for (EntryNeed& entry : figures.needs) {
        slowBy(entry.need, isSlow ? entry.need.range.high : entry.need.range.low);
    }
    return figures;
}

VariedFigures withModelError(VariedFigures figures, double deviations) {
    for (EntryNeed& entry : figures.needs) {
        Need& need = entry.need;
        const Seconds limiting = need.run ? need.run->limiting : Seconds();
        slowBy(need,
               std::pow(deviations < 0 ? need.range.low : need.range.high, std::abs(deviations) / deviationsAtP90));
        if (need.run && need.run->limitingIs == LimitingRun::SlowestMeasured) {
            need.run->limiting = limiting;
        } else if (need.run && need.run->limitingIs == LimitingRun::SlowestForecast) {
            need.run->limiting = need.run->limiting / need.range.high;
        }
    }
    return figures;
}

} // namespace scalewright
