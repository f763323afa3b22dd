#include "models/calibration/CollectivePredictor.h"

#include "models/calibration/correct/LinkFits.h"

#include <map>
#include <tuple>

namespace scalewright {
namespace {

CollectivePrediction predictCase(const CollectiveCase& run, const FabricModel& fabric, const Profile& profile,
                                 const Correction& correction) {
    const CollectiveModel model(fabric, profile, correction, run.collective, {run.ranks, run.ranks});
    return {model.time(run.size), model.range(run.size), model.isExtrapolated()};
}

} // namespace

Result<CollectivePredictor> CollectivePredictor::make(const TextTable& table, const Library& library) {
    auto cases = readCollectiveCases(table);
    if (!cases) {
        return passOn(cases);
    }
    CollectivePredictor predictor(std::move(*cases), library);
    for (const CollectiveCase& run : predictor.m_cases) {
        const auto system = predictor.m_fabrics.add(run.system);
        if (!system) {
            return fail("line {}: {}", run.line, system.error().message);
        }
        predictor.m_systemOf.push_back(*system);
    }
    return predictor;
}

std::vector<CollectivePrediction> CollectivePredictor::predict(const Design& constants) const {
    const std::vector<FabricModel> fabrics = m_fabrics.fabricsWith(constants.catalog);
    std::vector<CollectivePrediction> predictions;
    predictions.reserve(m_cases.size());
    for (std::size_t index = 0; index < m_cases.size(); ++index) {
        predictions.push_back(predictCase(m_cases[index], fabrics[m_systemOf[index]], constants.profile, noCorrection));
    }
    return predictions;
}

std::vector<CollectivePrediction> CollectivePredictor::predictCalibrated() const {
    std::map<std::tuple<std::size_t, Collective, Count>, CurveSample> curves;
    for (std::size_t index = 0; index < m_cases.size(); ++index) {
        if (const CollectiveCase& run = m_cases[index]; run.measured && run.size.value > 0) {
            const CurveSample empty{calibrationKeyOf(run.system),
                                    m_fabrics.fabric(m_systemOf[index]),
                                    run.collective,
                                    {run.ranks, run.ranks}};
            curves.try_emplace({m_systemOf[index], run.collective, run.ranks}, empty)
                .first->second.points.push_back({run.size, *run.measured});
        }
    }
    std::vector<CurveSample> samples;
    for (auto& [key, curve] : curves) {
        std::ranges::sort(curve.points, {}, &TimedSize::size);
        samples.push_back(std::move(curve));
    }
    const LinkFits fits = fitLinks(samples, design().profile, design().rules.healthyShare);

    std::vector<CollectivePrediction> predictions;
    for (std::size_t index = 0; index < m_cases.size(); ++index) {
        const Correction correction = fits.correctionFor(calibrationKeyOf(m_cases[index].system));
        predictions.push_back(
            predictCase(m_cases[index], m_fabrics.fabric(m_systemOf[index]), design().profile, correction));
    }
    return predictions;
}

Score scoreOf(std::span<const CollectiveCase> cases, std::span<const CollectivePrediction> predictions, Bytes from) {
    std::vector<ScoredTime> times;
    for (std::size_t index = 0; index < cases.size(); ++index) {
        if (const auto& measured = cases[index].measured; measured && cases[index].size >= from) {
            const CollectivePrediction& made = predictions[index];
            times.push_back({*measured, made.time.total(), made.range.low, made.range.high});
        }
    }
    return scoreOf(times);
}

} // namespace scalewright
