#include "models/core/MaxOfNormals.h"

#include <boost/math/distributions/normal.hpp>

#include <cmath>

namespace scalewright {

double expectedMaxOfNormals(double n) {
    // By default Boost works in long double, which takes several times as long.
    using InDouble = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
    return boost::math::quantile(boost::math::normal_distribution<double, InDouble>(), (n - 0.375) / (n + 0.25));
}

double quantileOfMaxOfNormals(double n, double chance) {
    return boost::math::quantile(boost::math::normal(), std::pow(chance, 1 / n));
}

} // namespace scalewright
