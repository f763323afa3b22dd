#include "models/cost/HourlyCost.h"

namespace scalewright {

Money energyCost(Watts rating, Seconds time, const Economics& economics) {
    return economics.pricePerKilowattHour * (rating / kilowatt) * economics.load * economics.pue * (time / hour);
}

GpuHourCost gpuHourCost(Money capital, Watts rating, Count gpus, const Economics& economics) {
    const double gpuHours = real(gpus) * (economics.life / hour) * economics.utilisation;
    return {capital / gpuHours, energyCost(rating, economics.life, economics) / gpuHours};
}

} // namespace scalewright
