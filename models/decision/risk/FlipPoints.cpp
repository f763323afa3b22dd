#include "models/decision/risk/FlipPoints.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/core/Text.h"
#include "models/cost/Prices.h"

#include <cmath>
#include <set>

namespace scalewright {
namespace {

using Chosen = std::optional<std::size_t>;

constexpr double farthestFactor = 4;
constexpr int bisections = 20;

struct Crossing {
    double value = 0;
    Chosen choice;
};

/// Walks from `from` towards `to` in so many steps, and narrows down the first change. A choice that comes and goes
/// within one step is missed.
template <class ChoiceAt>
std::optional<Crossing> firstCrossing(double from, double to, int steps, Chosen present, ChoiceAt choiceAt) {
    double holds = from;
    for (int step = 1; step <= steps && from != to; ++step) {
        const double value = std::lerp(from, to, real(step) / steps);
        Crossing crossing{value, choiceAt(value)};
        if (crossing.choice == present) {
            holds = value;
            continue;
        }
        for (int round = 0; round < bisections; ++round) {
            const double middle = (holds + crossing.value) / 2;
            if (const Chosen choice = choiceAt(middle); choice == present) {
                holds = middle;
            } else {
                crossing = {middle, choice};
            }
        }
        return crossing;
    }
    return std::nullopt;
}

std::set<std::string> usualSuspects(const Design& design) {
    std::set<std::string> paths{"economics.utilisation", "economics.electricity_price",
                                "economics.life",        "economics.discount_rate",
                                "limits.budget",         "limits.deadline",
                                "limits.window",         "limits.run_budget",
                                "limits.power"};
    for (const Option& option : design.options) {
        paths.insert(rentPathOf(design, option));
        if (option.terms.leadTime.value > 0) {
            paths.insert(pathOf(option) + ".terms.lead_time");
        } else {
            paths.insert(buysHardware(option.terms.tenure) ? "economics.purchase_lead_time"
                                                           : "economics.rental_lead_time");
        }
        if (const NodeType* node = nodeTypeOf(option.cluster, design.catalog);
            node != nullptr && buysHardware(option.terms.tenure)) {
            paths.insert(fmt::format("catalog.nodes.{}.price", node->id));
        }
    }
    paths.erase("");
    return paths;
}

/// The input as the subject of a sentence.
std::string subjectOf(const MovableInput& input) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 8> phrases{
        {{"electricity_price", "the price of a kWh"},
         {"purchase_lead_time", "the wait for owned hardware"},
         {"rental_lead_time", "the wait for rented GPUs"},
         {"price", "the price of the {}"},
         {"on_demand_price", "the hourly rent of the {}"},
         {"committed_price", "the committed rent of the {}"},
         {"rent", "the hourly rent of {}"},
         {"lead_time", "the lead time of {}"}}};
    const Parameter& parameter = *input.view.parameter;
    if (const auto* known = std::ranges::find(phrases, parameter.key, [](const auto& each) { return each.first; });
        known != phrases.end()) {
        const std::size_t open = parameter.label.size() + 2;
        return fmt::format(fmt::runtime(known->second),
                           open < input.label.size() ? input.label.substr(open, input.label.size() - open - 1) : "");
    }
    const bool isPlainNoun =
        input.view.record.path == "limits" || parameter.key == "life" || parameter.key == "discount_rate";
    return isPlainNoun ? "the " + lowered(parameter.label) : fmt::format("“{}”", input.label);
}

class FlipFinder {
public:
    explicit FlipFinder(Scenario& scenario)
        : m_scenario(scenario), m_design(scenario.design()),
          m_present(cheapestPassing(scenario.scoresOf(scenario.allFigures()))) {}

    void move(const MovableInput& input) {
        const Parameter& parameter = *input.view.parameter;
        const bool isCheap = input.reach != Reach::Everything;
        const auto choiceAt = [&](double value) { return cheapestPassing(m_scenario.scoresWith(input, value)); };
        double least = isCheap ? std::min(input.low, input.value / farthestFactor) : input.low;
        double most = isCheap ? std::max(input.high, input.value * farthestFactor) : input.high;
        if (input.view.path() == "economics.utilisation") {
            least = 0;
            most = 1;
        } else if (parameter.key.ends_with("lead_time")) {
            most = std::max(most, m_design.limits.deadline.value);
        }
        // A limit of zero is none, and has nothing to move.
        for (const double end : {least, most}) {
            const double within = end == input.value ? end : std::clamp(end, parameter.min, parameter.max);
            if (const auto crossing = firstCrossing(input.value, within, isCheap ? 24 : 4, m_present, choiceAt)) {
                add(input, *crossing);
            }
        }
    }

    /// The step of the present choice and of those like it, as far as so many times as long.
    void paceTheChoice(double farthest) {
        if (!m_present) {
            return;
        }
        const Option& option = m_design.options[*m_present];
        const auto crossing = firstCrossing(1, farthest, 24, m_present, [&](double factor) {
            std::vector<OptionFigures> allFigures = m_scenario.allFigures();
            for (std::size_t other = 0; other < allFigures.size(); ++other) {
                if (m_scenario.firstAlike(other) == m_scenario.firstAlike(*m_present)) {
                    allFigures[other] =
                        slowedBy(allFigures[other], factor, *findById(m_design.workloads, option.workload));
                }
            }
            return cheapestPassing(m_scenario.scoresOf(allFigures));
        });
        if (crossing) {
            const StepRange range = m_scenario.assessment().options[*m_present].range();
            const double factor = crossing->value;
            m_flips.emplace_back(
                std::abs(std::log(factor)),
                FlipPoint{"", factor, factor > 1, range.low <= factor && factor <= range.high, idOf(crossing->choice),
                          fmt::format("{} if {} takes {} {} than expected on {}.", outcomeOf(crossing->choice),
                                      serviceOf(m_design, option) ? "each step" : "the job",
                                      percentText(std::abs(factor - 1)), factor > 1 ? "longer" : "less time",
                                      labelOf(option))});
        }
    }

    std::vector<FlipPoint> done() {
        std::ranges::stable_sort(m_flips, {},
                                 [](const auto& each) { return std::pair{!each.second.isInRange, each.first}; });
        std::vector<FlipPoint> flips;
        flips.reserve(m_flips.size());
        for (auto& [distance, flip] : m_flips) {
            flips.push_back(std::move(flip));
        }
        return flips;
    }

private:
    std::string idOf(Chosen choice) const { return choice ? m_design.options[*choice].id : ""; }

    std::string outcomeOf(Chosen choice) const {
        if (!choice) {
            return "No option passes";
        }
        const Option& option = m_design.options[*choice];
        if (!m_present) {
            return labelOf(option) + " passes";
        }
        const bool owns = buysHardware(option.terms.tenure);
        const bool changesTenure = owns != buysHardware(m_design.options[*m_present].terms.tenure);
        const bool saysSo = lowered(labelOf(option)).find(owns ? "own" : "rent") != std::string::npos;
        return changesTenure && !saysSo ? fmt::format("{} {} wins", owns ? "Owning" : "Renting", labelOf(option))
                                        : labelOf(option) + " wins";
    }

    void add(const MovableInput& input, const Crossing& crossing) {
        const Unit unit = input.view.parameter->unit;
        const bool isAbove = crossing.value > input.value;
        const std::string rounded = roundedText(crossing.value, unit);
        const std::string threshold = fmt::format("{}{} {}", rounded == roundedText(input.value, unit) ? "just " : "",
                                                  isAbove ? "above" : "below", rounded);
        const std::string condition = input.view.path() == "economics.utilisation"
                                          ? threshold + " use"
                                          : fmt::format("if {} is {}", subjectOf(input), threshold);
        m_flips.emplace_back(
            input.value > 0 ? std::abs(std::log(crossing.value / input.value)) : farthestFactor,
            FlipPoint{input.view.path(), crossing.value, isAbove,
                      input.low <= crossing.value && crossing.value <= input.high, idOf(crossing.choice),
                      fmt::format("{} {}; {} now.", outcomeOf(crossing.choice), condition,
                                  input.value == 0 ? "none is counted" : "it is " + roundedText(input.value, unit))});
    }

    Scenario& m_scenario;
    const Design& m_design;
    Chosen m_present;
    /// Each with its distance, in log value.
    std::vector<std::pair<double, FlipPoint>> m_flips;
};

} // namespace

std::vector<FlipPoint> findFlipPoints(Scenario& scenario, std::span<const MovableInput> ranged,
                                      const std::stop_token& stop) {
    std::set<std::string> paths = usualSuspects(scenario.design());
    for (const MovableInput& input : ranged) {
        paths.insert(input.view.path());
    }
    FlipFinder finder(scenario);
    for (auto path = paths.begin(); path != paths.end() && !stop.stop_requested(); ++path) {
        finder.move(scenario.inputAt(*path));
    }
    finder.paceTheChoice(2);
    finder.paceTheChoice(0.5);
    return finder.done();
}

} // namespace scalewright
