#include "models/calibration/CollectiveFit.h"

#include "models/calibration/TextTable.h"
#include "models/design/Parameters.h"
#include "models/design/ValueText.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <stdexcept>
#include <unsupported/Eigen/LevenbergMarquardt>

namespace scalewright {
namespace {

/// How far like runs at different sites lie apart, in log time: large messages agree far better than small ones.
constexpr double largeScatter = 0.04;
constexpr double smallScatter = 0.15;

/// The repository of an address such as https://github.com/owner/name/blob/….
std::string sourceOf(const CollectiveCase& run) {
    constexpr std::string_view site = "https://github.com/";
    const std::string path = run.source.starts_with(site) ? run.source.substr(site.size()) : run.source;
    return path.substr(0, path.find("/blob/"));
}

void applyConstants(Design& design, std::vector<FittedConstant>& constants) {
    for (FittedConstant& constant : constants) {
        for (const std::string& path : constant.paths) {
            const ParameterView view = *findParameter(design, path);
            const Provenance provenance = view.provenance();
            constant.value = std::clamp(constant.value, view.parameter->min, view.parameter->max);
            if (!setValue(design, path, constant.value) || !setProvenance(design, path, provenance)) {
                throw std::logic_error("a fitted constant is not a number: " + path);
            }
        }
    }
}

/// Residuals whose squares sum to the loss. The unknowns are in standard deviations from the priors.
class Residuals : public Eigen::DenseFunctor<double> {
public:
    Residuals(CasePredictor& predictor, std::vector<FittedConstant>& constants, const std::string& leftOut)
        : DenseFunctor(static_cast<int>(constants.size()),
                       static_cast<int>(constants.size() + predictor.cases().size())),
          m_predictor(predictor), m_constants(constants) {
        std::map<std::string, double> rows;
        for (const CollectiveCase& run : predictor.cases()) {
            ++rows[sourceOf(run)];
        }
        // Rows of one site share its quirks, so many of them count for less than as many sites.
        for (const CollectiveCase& run : predictor.cases()) {
            m_weights.push_back(
                run.measured && (leftOut.empty() || sourceOf(run) != leftOut) ? 2 / std::sqrt(rows[sourceOf(run)]) : 0);
        }
    }

    int operator()(const InputType& deviations, ValueType& residuals) const {
        for (Eigen::Index index = 0; index < inputs(); ++index) {
            FittedConstant& constant = m_constants[index];
            constant.value = constant.prior * std::pow(constant.spread, deviations[index]);
            residuals[index] = deviations[index];
        }
        applyConstants(m_predictor.design(), m_constants);
        const std::vector<CasePrediction> predictions = m_predictor.predict();
        for (Eigen::Index index = 0; index < std::ssize(predictions); ++index) {
            const CollectiveCase& run = m_predictor.cases()[index];
            const double miss = m_weights[index] > 0 ? std::log(predictions[index].time.total() / *run.measured) /
                                                           (run.size >= largeMessage ? largeScatter : smallScatter)
                                                     : 0;
            residuals[inputs() + index] =
                std::copysign(std::sqrt(2 * m_weights[index] * std::log1p(miss * miss)), miss);
        }
        return 0;
    }

    int df(const InputType& deviations, JacobianType& slopes) const {
        constexpr double step = 1e-3;
        ValueType here(values());
        ValueType there(values());
        (*this)(deviations, here);
        for (Eigen::Index index = 0; index < inputs(); ++index) {
            (*this)(deviations + step * InputType::Unit(inputs(), index), there);
            slopes.col(index) = (there - here) / step;
        }
        return 0;
    }

private:
    CasePredictor& m_predictor;
    std::vector<FittedConstant>& m_constants;
    std::vector<double> m_weights;
};

/// Runs that transfer dominates give the transfer's range, and those that latency dominates give the latency's.
std::vector<FittedConstant> rangeFactors(std::span<const CollectiveCase> cases,
                                         std::span<const CasePrediction> heldOut) {
    constexpr double dominant = 0.8;
    std::vector<double> ofLatency{1};
    std::vector<double> ofTransfer{1};
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const double ratio = *cases[index].measured / heldOut[index].time.total();
        if (heldOut[index].range.transferShare >= dominant) {
            ofTransfer.push_back(ratio);
        } else if (1 - heldOut[index].range.transferShare >= dominant) {
            ofLatency.push_back(ratio);
        }
    }
    const auto factor = [](const char* path, const std::vector<double>& ratios, double share) {
        return FittedConstant{.paths = {path}, .value = quantileOf(ratios, share)};
    };
    return {factor("profile.latency_low", ofLatency, 0.1), factor("profile.latency_high", ofLatency, 0.9),
            factor("profile.transfer_low", ofTransfer, 0.1), factor("profile.transfer_high", ofTransfer, 0.9)};
}

} // namespace

Result<std::vector<FittedConstant>> readPriors(ByteSource bytes, const Design& design) {
    const auto table = TextTable::read(std::move(bytes), "paths");
    if (!table) {
        return passOn(table);
    }
    std::vector<FittedConstant> priors;
    for (std::size_t row = 0; row < table->size(); ++row) {
        FittedConstant& constant = priors.emplace_back();
        for (const auto path : std::views::split(table->cell(row, "paths"), ' ')) {
            const auto view = findParameter(design, constant.paths.emplace_back(path.begin(), path.end()));
            const auto prior = view.and_then(
                [&](const ParameterView& found) { return parseValue(*found.parameter, table->cell(row, "prior")); });
            const auto spread = table->number(row, {.key = "spread", .min = 1, .max = 100});
            if (!prior || !spread) {
                return fail("line {}: {}", table->lineOf(row), (prior ? spread.error() : prior.error()).message);
            }
            constant.unit = view->parameter->unit;
            constant.prior = constant.value = std::get<double>(*prior);
            constant.spread = *spread;
        }
    }
    return priors;
}

std::vector<FittedConstant> fitConstants(CasePredictor& predictor, std::vector<FittedConstant> constants,
                                         const std::string& leftOut) {
    Residuals residuals(predictor, constants, leftOut);
    Eigen::VectorXd deviations = Eigen::VectorXd::Zero(residuals.inputs());
    Eigen::LevenbergMarquardt<Residuals> solver(residuals);
    solver.setFactor(1); // the first step goes about one standard deviation
    solver.setFtol(1e-6);
    solver.minimize(deviations);
    Eigen::VectorXd last(residuals.values());
    residuals(deviations, last);
    return constants;
}

CollectiveFit fitAndValidate(CasePredictor& predictor, const std::vector<FittedConstant>& priors) {
    const std::span<const CollectiveCase> cases = predictor.cases();
    std::map<std::string, std::vector<FittedConstant>> without;
    for (const CollectiveCase& run : cases) {
        if (!without.contains(sourceOf(run))) {
            without[sourceOf(run)] = fitConstants(predictor, priors, sourceOf(run));
        }
    }
    CollectiveFit fit{.heldOut = std::vector<CasePrediction>(cases.size())};
    const auto predictHeldOut = [&] {
        for (auto& [source, constants] : without) {
            applyConstants(predictor.design(), constants);
            const std::vector<CasePrediction> predictions = predictor.predict();
            for (std::size_t index = 0; index < cases.size(); ++index) {
                fit.heldOut[index] = sourceOf(cases[index]) == source ? predictions[index] : fit.heldOut[index];
            }
        }
    };
    predictHeldOut();
    std::vector<FittedConstant> factors = rangeFactors(cases, fit.heldOut);
    applyConstants(predictor.design(), factors);
    predictHeldOut(); // again, for the ranges

    fit.constants = fitConstants(predictor, priors);
    std::ranges::copy(factors, std::back_inserter(fit.constants));
    std::ranges::copy(std::views::keys(without), std::back_inserter(fit.sources));
    return fit;
}

} // namespace scalewright
