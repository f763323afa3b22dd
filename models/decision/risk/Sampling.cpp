#include "models/decision/risk/Sampling.h"

#include "models/core/ParallelFor.h"

#include <cmath>
#include <numbers>
#include <random>

namespace scalewright {
namespace {

/// An input that changes the hardware or the job is evaluated at this many points on each side of its value.
constexpr int knotsEachSide = 3;

/// Random numbers that are the same on every platform. The standard fixes its engines, but not its distributions.
class Dice {
public:
    /// Each input has dice of its own, so that changing one input leaves the samples of the others as they were.
    explicit Dice(std::string_view name) {
        std::seed_seq seeds(name.begin(), name.end());
        m_engine.seed(seeds);
    }

    /// As if so many uniform numbers had been drawn. A normal one takes two.
    void skip(Count numbers) { m_engine.discard(static_cast<unsigned long long>(numbers)); }

    double uniform() { return (static_cast<double>(m_engine() >> 11U) + 0.5) * 0x1p-53; }

    double normal() {
        const double radius = std::sqrt(-2 * std::log(uniform()));
        return radius * std::cos(2 * std::numbers::pi * uniform());
    }

    double triangular(const MovableInput& input) {
        const double width = input.high - input.low;
        const double place = uniform() * width;
        return place < input.value - input.low ? input.low + std::sqrt(place * (input.value - input.low))
                                               : input.high - std::sqrt((width - place) * (input.high - input.value));
    }

private:
    std::mt19937_64 m_engine;
};

/// Adds to a basis how far a point between two others lies from the assessed one.
struct BasisShift {
    const CostBasis& from;
    const CostBasis& to;
    const CostBasis& assessed;
    double along;

    void applyTo(CostBasis& own) const {
        for (const auto price : {&CostBasis::onDemandPrice, &CostBasis::committedPrice}) {
            own.*price += from.*price * (1 - along) + to.*price * along - assessed.*price;
        }
        shiftLot(own.owned, from.owned, to.owned, assessed.owned);
        shiftLot(own.ordered, from.ordered, to.ordered, assessed.ordered);
        for (std::size_t pod = 0; pod < own.pods.size(); ++pod) {
            shiftLot(own.pods[pod], from.pods[pod], to.pods[pod], assessed.pods[pod]);
        }
    }

    void shiftLot(HardwareLot& own, const HardwareLot& low, const HardwareLot& high, const HardwareLot& base) const {
        for (const auto price : {&HardwareLot::hardware, &HardwareLot::fabric, &HardwareLot::extras}) {
            own.*price += low.*price * (1 - along) + high.*price * along - base.*price;
        }
        own.rating += low.rating * (1 - along) + high.rating * along - base.rating;
        own.racks += (along < 0.5 ? low : high).racks - base.racks;
    }
};

/// Multiplies a need's times by those at a point between two others, over the assessed ones.
void shiftNeed(Need& own, const Need& from, const Need& to, const Need& assessed, double along) {
    stretchBy(own, (from.held * (1 - along) + to.held * along) / assessed.held);
    own.stepShare *= std::lerp(from.stepShare, to.stepShare, along) / assessed.stepShare;
    if (own.fleet) {
        own.fleet->load *= std::lerp(from.fleet->load, to.fleet->load, along);
    }
}

/// How each option's figures follow one input, interpolated between the points at which it was evaluated.
class InputResponse {
public:
    InputResponse(Scenario& scenario, const MovableInput& input) {
        for (int knot = -knotsEachSide; knot <= knotsEachSide; ++knot) {
            const double value =
                std::lerp(input.value, knot < 0 ? input.low : input.high, std::abs(knot) / double{knotsEachSide});
            if (m_values.empty() || value > m_values.back()) {
                m_values.push_back(value);
                m_figures.push_back(knot == 0 ? scenario.allFigures() : scenario.figuresWith(input, value));
            }
        }
    }

    /// Applies the input's effect at a value. The effects of several inputs on an amount add up, and those on a time
    /// multiply.
    void apply(double value, std::span<const VariedFigures> assessed, std::span<VariedFigures> sampled) const {
        const auto above = static_cast<std::size_t>(std::upper_bound(m_values.begin() + 1, m_values.end() - 1, value) -
                                                    m_values.begin());
        const double along = (value - m_values[above - 1]) / (m_values[above] - m_values[above - 1]);
        for (std::size_t option = 0; option < sampled.size(); ++option) {
            const VariedFigures& from = m_figures[above - 1][option];
            const VariedFigures& to = m_figures[above][option];
            const VariedFigures& base = assessed[option];
            VariedFigures& own = sampled[option];
            own.runs = own.runs && (along < 0.5 ? from : to).runs;
            if (!own.runs) {
                continue;
            }
            const BasisShift shift{from.basis, to.basis, base.basis, along};
            shift.applyTo(own.basis);
            for (std::size_t entry = 0; entry < own.needs.size(); ++entry) {
                shiftNeed(own.needs[entry].need, from.needs[entry].need, to.needs[entry].need, base.needs[entry].need,
                          along);
            }
        }
    }

private:
    std::vector<double> m_values;
    /// By point, and then by option.
    std::vector<std::vector<VariedFigures>> m_figures;
};

Percentiles percentilesOf(std::vector<double>& values) {
    const auto at = [&](double share) {
        const auto place = values.begin() + static_cast<std::ptrdiff_t>(share * real(std::ssize(values)));
        std::ranges::nth_element(values, place);
        return *place;
    };
    return values.empty() ? Percentiles() : Percentiles{at(0.1), at(0.5), at(0.9)};
}

class OutcomeTally {
public:
    void add(const OptionScore& score, bool runs, bool wins) {
        ++m_simulations;
        m_counts.wins += wins ? 1 : 0;
        m_counts.passes += score.passes ? 1 : 0;
        if (!runs) {
            return;
        }
        for (std::size_t limit = 0; limit < score.limits.size(); ++limit) {
            m_counts.chances.at(limit) += score.limits.at(limit).passes() ? 1 : 0;
        }
        m_finishes.push_back(score.finish.value);
        m_runs.push_back(score.run.value);
        m_capitals.push_back(score.tco.capital().value);
        m_runCosts.push_back(score.tco.run.value);
        m_spends.push_back(score.tco.spend().value);
        m_presentValues.push_back(score.tco.presentValue.value);
    }

    void add(const OutcomeTally& other) {
        m_simulations += other.m_simulations;
        m_counts.wins += other.m_counts.wins;
        m_counts.passes += other.m_counts.passes;
        std::ranges::transform(m_counts.chances, other.m_counts.chances, m_counts.chances.begin(), std::plus());
        for (const auto values : {&OutcomeTally::m_finishes, &OutcomeTally::m_runs, &OutcomeTally::m_capitals,
                                  &OutcomeTally::m_runCosts, &OutcomeTally::m_spends, &OutcomeTally::m_presentValues}) {
            std::ranges::copy(other.*values, std::back_inserter(this->*values));
        }
    }

    SampledOutcome outcome() {
        const double total = std::max(1.0, real(m_simulations));
        SampledOutcome sampled{percentilesOf(m_finishes),
                               percentilesOf(m_runs),
                               percentilesOf(m_capitals),
                               percentilesOf(m_runCosts),
                               percentilesOf(m_presentValues),
                               percentilesOf(m_spends),
                               {},
                               m_counts.passes / total,
                               m_counts.wins / total};
        std::ranges::transform(m_counts.chances, sampled.chances.begin(), [&](double count) { return count / total; });
        return sampled;
    }

private:
    Count m_simulations = 0;
    SampledOutcome m_counts;
    std::vector<double> m_finishes;
    std::vector<double> m_runs;
    std::vector<double> m_capitals;
    std::vector<double> m_runCosts;
    std::vector<double> m_presentValues;
    std::vector<double> m_spends;
};

/// One share of the variance of the model's error is common to all options, and the rest to those that are alike.
void applyModelErrors(const Scenario& scenario, Dice& dice, std::span<VariedFigures> allFigures) {
    const double sharedError = scenario.design().rules.decision.sharedError;
    const double common = dice.normal();
    std::vector<double> own(allFigures.size());
    for (std::size_t option = 0; option < allFigures.size(); ++option) {
        own[option] = dice.normal();
        const double deviations =
            std::sqrt(sharedError) * common + std::sqrt(1 - sharedError) * own[scenario.firstAlike(option)];
        if (allFigures[option].runs) {
            allFigures[option] = withModelError(std::move(allFigures[option]), deviations);
        }
    }
}

/// The simulations from `first` to before `end`, by option. Each draws the same numbers however they are divided.
std::vector<OutcomeTally> simulateSome(const Scenario& scenario, std::span<const MovableInput> given,
                                       std::span<const std::optional<InputResponse>> responses, Count first, Count end,
                                       const std::stop_token& stop) {
    std::vector<MovableInput> inputs;
    std::vector<Dice> dice;
    inputs.reserve(given.size());
    dice.reserve(given.size());
    for (const MovableInput& input : given) {
        inputs.push_back(scenario.inputAt(input.view.path()));
        dice.emplace_back(input.view.path()).skip(first);
    }
    Dice errorDice("the model's error");
    errorDice.skip(first * 2 * (1 + std::ssize(scenario.allFigures())));
    std::vector<OutcomeTally> tallies(scenario.allFigures().size());
    std::vector<VariedFigures> allFigures;
    for (Count done = first; done < end && !stop.stop_requested(); ++done) {
        allFigures = scenario.allFigures();
        for (std::size_t index = 0; index < inputs.size(); ++index) {
            const double value = dice[index].triangular(given[index]);
            inputs[index].set(value);
            if (const std::optional<InputResponse>& response = responses[index]) {
                response->apply(value, scenario.allFigures(), allFigures);
            }
        }
        applyModelErrors(scenario, errorDice, allFigures);
        std::vector<OptionScore> scores = scenario.scoresOf(allFigures);
        const std::optional<std::size_t> choice = cheapestPassing(scores);
        scores = scenario.withOwnStarts(allFigures, std::move(scores));
        for (std::size_t option = 0; option < tallies.size(); ++option) {
            tallies[option].add(scores[option], allFigures[option].runs, choice == option);
        }
    }
    return tallies;
}

} // namespace

std::vector<SampledOutcome> sampleOutcomes(Scenario& scenario, std::span<const MovableInput> inputs, Count simulations,
                                           const Workers& workers) {
    std::vector<std::optional<InputResponse>> responses(inputs.size());
    for (std::size_t index = 0; index < inputs.size() && !workers.stop.stop_requested(); ++index) {
        if (inputs[index].reach != Reach::Terms) {
            responses[index].emplace(scenario, inputs[index]);
        }
    }
    std::vector<std::unique_ptr<Scenario>> forks(workers.count());
    std::ranges::generate(forks, [&] { return scenario.fork(); });
    std::vector<std::vector<OutcomeTally>> parts(forks.size());
    parallelFor(forks.size(), workers, [&](std::size_t part) {
        const auto firstOf = [&](std::size_t each) {
            return simulations * static_cast<Count>(each) / std::ssize(forks);
        };
        parts[part] = simulateSome(*forks[part], inputs, responses, firstOf(part), firstOf(part + 1), workers.stop);
    });
    std::vector<SampledOutcome> outcomes(scenario.allFigures().size());
    for (std::size_t option = 0; option < outcomes.size() && !workers.stop.stop_requested(); ++option) {
        OutcomeTally all;
        for (const std::vector<OutcomeTally>& part : parts) {
            all.add(part[option]);
        }
        outcomes[option] = all.outcome();
    }
    return outcomes;
}

} // namespace scalewright
