#include "models/decision/risk/Risk.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/decision/risk/FlipPoints.h"
#include "models/decision/risk/Resources.h"
#include "models/decision/risk/Sampling.h"

namespace scalewright {
namespace {

constexpr Count riskDraws = 10'000;

void addSwing(OptionRisk& risk, Swing swing, const OptionScore& low, const OptionScore& high) {
    swing.runCost = {low.cost.run, high.cost.run};
    swing.finish = {low.finish, high.finish};
    if (std::abs(low.cost.run / high.cost.run - 1) > 1e-9 || low.finish != high.finish) {
        risk.swings.push_back(std::move(swing));
    }
}

void addSwings(Risk& risk, Scenario& scenario, std::span<const MovableInput> inputs, const std::stop_token& stop) {
    const Design& design = scenario.design();
    for (auto input = inputs.begin(); input != inputs.end() && !stop.stop_requested(); ++input) {
        const std::vector<OptionScore> low = scenario.scoresWith(*input, input->low);
        const std::vector<OptionScore> high = scenario.scoresWith(*input, input->high);
        const Unit unit = input->view.parameter->unit;
        for (std::size_t index = 0; index < risk.options.size(); ++index) {
            if (risk.options[index]) {
                addSwing(
                    *risk.options[index],
                    {input->label, input->view.path(), {roundedText(input->low, unit), roundedText(input->high, unit)}},
                    low[index], high[index]);
            }
        }
    }
    for (std::size_t index = 0; index < risk.options.size(); ++index) {
        if (std::optional<OptionRisk>& own = risk.options[index]) {
            const Option& option = design.options[index];
            const StepRange range = scenario.assessment().options[index].range();
            const auto slowed = [&](double factor) {
                return scenario.scoreFor(index, slowedBy(scenario.allFigures()[index], factor,
                                                         *findById(design.workloads, option.workload)));
            };
            addSwing(
                *own,
                {"The model's error", "", {fmt::format("× {:.3g}", range.low), fmt::format("× {:.3g}", range.high)}},
                slowed(range.low), slowed(range.high));
            std::ranges::stable_sort(own->swings, std::greater(), [](const Swing& swing) {
                return std::abs((swing.runCost[1] - swing.runCost[0]).value);
            });
        }
    }
}

} // namespace

Result<Risk> assessRisk(const Design& design, const Assessment& assessment, FabricCache& cache,
                        const std::stop_token& stop) {
    const CurrencyScope scope(design.catalog.currency);
    Scenario scenario(design, assessment, cache);
    const std::vector<MovableInput> inputs = scenario.rangedInputs();
    const std::vector<SampledOutcome> sampled = sampleOutcomes(scenario, inputs, riskDraws, stop);
    Risk risk{riskDraws, std::vector<std::optional<OptionRisk>>(design.options.size())};
    for (std::size_t index = 0; index < design.options.size() && !stop.stop_requested(); ++index) {
        if (const OptionAssessment& option = assessment.options[index];
            option.isSound() && (option.serving || option.sharing)) {
            risk.options[index] = {.sampled = sampled[index]};
        } else if (option.isSound()) {
            risk.options[index] = {.sampled = sampled[index],
                                   .doublings = doubleEachResource(scenario, index),
                                   .half = halveCapacity(scenario, index)};
        }
    }
    addSwings(risk, scenario, inputs, stop);
    risk.flips = findFlipPoints(scenario, inputs, stop);
    return stop.stop_requested() ? cancelled() : Result<Risk>(std::move(risk));
}

} // namespace scalewright
