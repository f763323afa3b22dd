#include "models/calibration/serving/ServingCorrections.h"

#include "models/calibration/correct/FactorFit.h"

#include <cmath>

namespace scalewright {
namespace {

double logMiss(const std::optional<Seconds>& modelled, const std::optional<Seconds>& measured) {
    return measured ? std::log(*modelled / *measured) : 0;
}

} // namespace

ServingMeans modelledMeans(const ServingSample& sample, const ServingCorrection& correction) {
    ReplicaSetup setup = sample.setup;
    setup.correction = correction;
    setup.streams = sample.clients > 0;
    const ReplicaModel replica(setup);
    const SteadyState state =
        sample.clients > 0 ? closedLoop(replica, sample.size, sample.clients) : offline(replica, sample.size);
    return {state.firstToken, state.betweenTokens, Seconds(1 / state.outputTokensPerSecond)};
}

ServingCorrection fitServing(std::span<const ServingSample> samples, const CalibrationConstants& constants) {
    constexpr std::size_t figures = 3;
    const auto missesAt = [&](std::span<const double> factors, std::span<double> misses) {
        for (std::size_t index = 0; index < samples.size(); ++index) {
            const ServingMeans modelled = modelledMeans(samples[index], {factors[0], factors[1]});
            const ServingMeans& measured = samples[index].measured;
            misses[figures * index] =
                logMiss(modelled.firstToken, measured.firstToken) / constants.fitting.firstTokenScatter;
            misses[figures * index + 1] =
                logMiss(modelled.betweenTokens, measured.betweenTokens) / constants.fitting.tokenScatter;
            misses[figures * index + 2] =
                logMiss(modelled.perToken, measured.perToken) / constants.fitting.tokenScatter;
        }
    };
    if (samples.empty()) {
        return {};
    }
    const std::optional<FittedFactors> fit = fitFactors(
        {{constants.kernelSpread, constants.kernelSpread}, std::vector(figures * samples.size(), 1.0), missesAt});
    return fit ? ServingCorrection{fit->factors[0], fit->factors[1]} : ServingCorrection();
}

double typicalMiss(std::span<const ServingSample> samples, const ServingCorrection& correction) {
    double squares = 0;
    double count = 0;
    for (const ServingSample& sample : samples) {
        const ServingMeans modelled = modelledMeans(sample, correction);
        for (const auto figure : {&ServingMeans::betweenTokens, &ServingMeans::perToken}) {
            squares += std::pow(logMiss(modelled.*figure, sample.measured.*figure), 2);
            count += (sample.measured.*figure).has_value() ? 1 : 0;
        }
    }
    return count > 0 ? std::sqrt(squares / count) : 0;
}

} // namespace scalewright
