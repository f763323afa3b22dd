#include "models/decision/risk/Risk.h"

#include "models/decision/risk/FlipPoints.h"
#include "models/decision/risk/Resources.h"
#include "models/decision/risk/Sampling.h"

namespace scalewright {
namespace {

/// A swing that moves neither the cost nor the finish is left out.
void addSwing(OptionRisk& risk, VariedInput input, std::array<double, 2> ends, const OptionScore& low,
              const OptionScore& high) {
    if (std::abs(low.tco.presentValue / high.tco.presentValue - 1) > 1e-9 || low.finish != high.finish) {
        risk.swings.push_back({std::move(input),
                               ends,
                               {low.tco.presentValue, high.tco.presentValue},
                               {low.tco.run, high.tco.run},
                               {low.finish, high.finish}});
    }
}

void addSwings(Risk& risk, Scenario& scenario, std::span<const MovableInput> inputs, const std::stop_token& stop) {
    for (auto input = inputs.begin(); input != inputs.end() && !stop.stop_requested(); ++input) {
        const std::vector<OptionScore> low = scenario.scoresWith(*input, input->low, StartOfWork::Own);
        const std::vector<OptionScore> high = scenario.scoresWith(*input, input->high, StartOfWork::Own);
        for (std::size_t index = 0; index < risk.options.size(); ++index) {
            if (risk.options[index]) {
                addSwing(*risk.options[index], input->identity(), {input->low, input->high}, low[index], high[index]);
            }
        }
    }
    for (std::size_t index = 0; index < risk.options.size(); ++index) {
        if (std::optional<OptionRisk>& own = risk.options[index]) {
            const StepRange range = scenario.assessment().options[index].work.need->range;
            const auto atEnd = [&](bool isSlow) {
                return scenario.scoresWith(index, atRangeEnd(scenario.allFigures()[index], isSlow))[index];
            };
            addSwing(*own, VariedInput(), {range.low, range.high}, atEnd(false), atEnd(true));
            std::ranges::stable_sort(own->swings, std::greater(), [](const Swing& swing) {
                return std::abs((swing.presentValue[1] - swing.presentValue[0]).value);
            });
        }
    }
}

} // namespace

Result<Risk> assessRisk(const Design& design, const Assessment& assessment, AssessCache& cache,
                        const std::stop_token& stop) {
    const Count simulations = design.rules.decision.simulations;
    Scenario scenario(design, assessment, cache.fabrics());
    scenario.sizeFleetsOverTheirRanges(cache.runs(), stop);
    const std::vector<MovableInput> inputs = scenario.rangedInputs();
    const auto overTheSameYears = [&](const auto& work) {
        const OverrideScope scope(std::array{heldHorizonOf(scenario.design())});
        return work();
    };
    const std::vector<SampledOutcome> sampled =
        overTheSameYears([&] { return sampleOutcomes(scenario, inputs, simulations, {stop}); });
    Risk risk{simulations, std::vector<std::optional<OptionRisk>>(design.options.size())};
    for (std::size_t index = 0; index < design.options.size() && !stop.stop_requested(); ++index) {
        if (assessment.options[index].isSound()) {
            ResourceChanges changes = changeResources(scenario, index);
            risk.options[index] = {
                .sampled = sampled[index], .doublings = std::move(changes.doublings), .half = std::move(changes.half)};
        }
    }
    overTheSameYears([&] { addSwings(risk, scenario, inputs, stop); });
    risk.flips = findFlipPoints(scenario, inputs, stop);
    risk.flipReach = design.rules.decision.flipReach;
    return stop.stop_requested() ? cancelled() : Result<Risk>(std::move(risk));
}

} // namespace scalewright
