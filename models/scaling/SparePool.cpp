#include "models/scaling/SparePool.h"

namespace scalewright {

double repairLoad(const RunSetup& setup) {
    return setup.repairShare * (setup.repairTime / (setup.mtbf + setup.detection));
}

double spareWaitRatio(Count spareNodes, double load) {
    constexpr double precision = 1e-15;
    if (load <= 0) {
        return 0;
    }
    // The odds of each shorter queue against the one that stops the job. The terms rise, then fall ever faster.
    double odds = 0;
    double term = 1;
    for (Count away = spareNodes + 1; away > 0 && term > odds * precision; --away) {
        term *= real(away) / load;
        odds += term;
        if (odds > 1 / precision) {
            return 0;
        }
    }
    return 1 / odds;
}

Count enoughSpares(double load, double tolerableWait) {
    const auto isEnough = [&](Count spares) {
        const double ratio = spareWaitRatio(spares, load);
        return ratio / (1 + ratio) <= tolerableWait;
    };
    Count tooFew = -1;
    Count enough = 0;
    while (!isEnough(enough)) {
        tooFew = enough;
        enough = 2 * enough + 1;
    }
    while (enough - tooFew > 1) {
        const Count middle = tooFew + (enough - tooFew) / 2;
        (isEnough(middle) ? enough : tooFew) = middle;
    }
    return enough;
}

} // namespace scalewright
