#include "models/decision/risk/FlipPoints.h"

#include "models/core/Ids.h"
#include "models/cost/Prices.h"
#include "models/decision/RecordedHistory.h"
#include "models/decision/risk/DefaultRanges.h"
#include "models/design/demand/DemandPlan.h"
#include "models/design/inputs/Relevance.h"

#include <cmath>
#include <set>

namespace scalewright {
namespace {

using Chosen = std::optional<std::size_t>;

constexpr int bisections = 20;

struct Crossing {
    double value = 0;
    Chosen choice;
};

// Both are assumptions: the yearly growth that is tried whatever is given, and the factor within which a change to an
// input with no range is plausible.
constexpr double leastGrowthTried = 0.5;
constexpr double plausibleFactor = 2;

/// Walks from `from` towards `to` in so many steps, and bisects each step in which the choice changes, up to `most` of
/// them. A choice that comes and goes within one step is missed.
template <class ChoiceAt>
std::vector<Crossing> crossingsOf(double from, double to, int steps, std::size_t most, Chosen present,
                                  ChoiceAt choiceAt) {
    std::vector<Crossing> crossings;
    double holds = from;
    for (int step = 1; step <= steps && from != to && crossings.size() < most;) {
        const double value = std::lerp(from, to, real(step) / steps);
        Crossing crossing{value, choiceAt(value)};
        if (crossing.choice == present) {
            holds = value;
            ++step;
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
        crossings.push_back(crossing);
        holds = crossing.value;
        present = crossing.choice;
    }
    return crossings;
}

/// The logarithm of the factor by which the input must change. For a growth, that is the factor on a year's work. An
/// input that is now zero has no such factor, and counts as far away.
double distanceTo(const FlipPoint& flip) {
    const double base = flip.input.parameter != nullptr && isYearlyGrowth(*flip.input.parameter) ? 1 : 0;
    return base + flip.present > 0 ? std::abs(std::log((base + flip.value) / (base + flip.present)))
                                   : std::numeric_limits<double>::infinity();
}

std::set<std::string> pathsAlwaysMoved(const Design& design) {
    std::set<std::string> paths{"economics.utilisation",
                                "economics.electricity_price",
                                "economics.life",
                                "economics.discount_rate",
                                "limits.budget",
                                "limits.deadline",
                                "limits.window",
                                "limits.run_budget",
                                "limits.power",
                                "limits.total_spend",
                                "horizon"};
    for (std::size_t index = 0; index < design.demand.size(); ++index) {
        const std::string entry = pathOf(design.demand[index]);
        for (const char* key : {"runs_per_year", "jobs_per_day", "due", "growth"}) {
            paths.insert(matters(design, *findParameter(design, joinPath(entry, key))) ? joinPath(entry, key) : "");
        }
    }
    for (const Option& option : design.options) {
        paths.insert(rentPathOf(design, option));
        if (option.terms.leadTime.value > 0) {
            paths.insert(pathOf(option) + ".terms.lead_time");
        } else {
            paths.insert(ownsHardware(option.terms.tenure) ? "economics.purchase_lead_time"
                                                           : "economics.rental_lead_time");
        }
        if (const NodeType* node = nodeTypeOf(option.cluster, design.catalog);
            node != nullptr && buysHardware(option) && option.quote.lines.empty()) {
            paths.insert(fmt::format("catalog.nodes.{}.price", node->id));
        }
    }
    for (const Option& option : design.options) {
        for (const QuoteLine& line : option.quote.lines) {
            if (buysHardware(option) && pricesParts(line.kind) && line.part.starts_with("nodes.")) {
                paths.insert(fmt::format("{}.quote.lines.{}.unit_price", pathOf(option), line.id));
            }
        }
    }
    // Other options that build on the owned cluster have copies of its life, which could not really differ.
    if (const Option& present = recordingOptionOf(design);
        present.terms.tenure == Tenure::Existing && present.terms.lifeLeft.value > 0) {
        paths.insert(pathOf(present) + ".terms.life_left");
    }
    paths.erase("");
    return paths;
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
        double least = isCheap ? std::min(input.low, input.value / reach()) : input.low;
        double most = isCheap ? std::max(input.high, input.value * reach()) : input.high;
        if (input.view.path() == "economics.utilisation") {
            least = 0;
            most = 1;
        } else if (parameter.key.ends_with("lead_time")) {
            most = std::max(most, m_design.limits.deadline.value);
        } else if (isCheap && isYearlyGrowth(parameter)) {
            least = std::min(least, 0.0);
            most = std::max(most, leastGrowthTried);
        }
        // A limit of zero means no limit, so it is not clamped into its bounds and does not move.
        for (const double end : {least, most}) {
            const double within = end == input.value ? end : std::clamp(end, parameter.min, parameter.max);
            const std::vector<Crossing> crossings = crossingsOf(
                input.value, within, isCheap ? 24 : 4, isCheap ? m_design.options.size() : 1, m_present, choiceAt);
            for (const Crossing& crossing : crossings) {
                (&crossing == crossings.data() ? m_flips : m_farther)
                    .push_back({input.identity(), input.value, crossing.value,
                                input.low <= crossing.value && crossing.value <= input.high, idOf(m_present),
                                idOf(crossing.choice)});
            }
        }
    }

    /// Scales the step of the present choice, and of the options that run the same job alike, up to this factor. The
    /// hours of a history stay as they were recorded.
    void moveModelError(double farthest) {
        if (m_present) {
            moveTimes({}, *m_present, farthest, [&](std::size_t option, std::size_t entry) {
                return m_scenario.firstAlike(option) == m_scenario.firstAlike(*m_present) &&
                       !runsAsRecorded(m_design, m_design.options[option], entry);
            });
        }
    }

    /// Scales the times that a history's jobs are assumed to take on each type of GPU but the present choice's.
    void moveHistorySpeeds(double farthest) {
        const auto gpuOf = [&](std::size_t option) {
            return acceleratorOf(m_design.options[option].cluster, m_design.catalog);
        };
        std::set<const Accelerator*> moved{nullptr, m_present ? gpuOf(*m_present) : nullptr};
        for (std::size_t rival = 0; m_present && rival < m_design.options.size(); ++rival) {
            if (m_scenario.allFigures()[rival].runs && moved.insert(gpuOf(rival)).second) {
                moveTimes({.label = labelOf(*gpuOf(rival))}, rival, farthest,
                          [&](std::size_t option, std::size_t entry) {
                              return gpuOf(option) == gpuOf(rival) && isJobHistory(m_design, entry) &&
                                     !runsAsRecorded(m_design, m_design.options[option], entry);
                          });
            }
        }
    }

    /// The nearest plausible way for each rival to win comes first, so that a short list names them all.
    std::vector<FlipPoint> done() {
        const auto nearness = [](const FlipPoint& flip) { return std::pair{!flip.isInRange, distanceTo(flip)}; };
        std::ranges::stable_sort(m_farther, {}, nearness);
        for (const FlipPoint& flip : m_farther) {
            if (!flip.choice.empty() && flip.choice != flip.presentChoice &&
                std::ranges::count(m_flips, flip.choice, &FlipPoint::choice) == 0) {
                m_flips.push_back(flip);
            }
        }
        std::ranges::stable_sort(m_flips, {}, nearness);
        std::set<std::string> named;
        std::vector<FlipPoint> ordered;
        std::vector<FlipPoint> rest;
        for (FlipPoint& flip : m_flips) {
            const bool isPlausible = flip.isInRange || std::exp(distanceTo(flip)) <= plausibleFactor;
            (isPlausible && named.insert(flip.choice).second ? ordered : rest).push_back(std::move(flip));
        }
        std::ranges::move(rest, std::back_inserter(ordered));
        return ordered;
    }

private:
    /// `moves` says whether an option's entry is scaled. The factor is held against the range of the option `ranged`.
    template <class Moves>
    void moveTimes(const VariedInput& input, std::size_t ranged, double farthest, Moves moves) {
        const std::vector<VariedFigures>& assessed = m_scenario.allFigures();
        std::vector<std::pair<std::size_t, std::size_t>> scaled;
        for (std::size_t option = 0; option < assessed.size(); ++option) {
            for (std::size_t entry = 0; entry < assessed[option].needs.size(); ++entry) {
                if (moves(option, entry)) {
                    scaled.emplace_back(option, entry);
                }
            }
        }
        if (scaled.empty()) {
            return;
        }
        const auto choiceAt = [&](double factor) {
            std::vector<VariedFigures> allFigures = assessed;
            for (const auto& [option, entry] : scaled) {
                slowBy(allFigures[option].needs[entry].need, factor);
            }
            return cheapestPassing(m_scenario.scoresOf(allFigures));
        };
        const std::size_t main = mainEntryOf(m_design);
        const StepRange range = assessed[ranged].needs[moves(ranged, main) ? main : scaled.front().second].need.range;
        for (const auto& [factor, choice] : crossingsOf(1, farthest, 24, 1, m_present, choiceAt)) {
            m_flips.push_back(
                {input, 1, factor, range.low <= factor && factor <= range.high, idOf(m_present), idOf(choice)});
        }
    }

    double reach() const { return m_design.rules.decision.flipReach; }
    std::string idOf(Chosen choice) const { return choice ? m_design.options[*choice].id : ""; }

    Scenario& m_scenario;
    const Design& m_design;
    Chosen m_present;
    std::vector<FlipPoint> m_flips;
    /// Those past the first along an input.
    std::vector<FlipPoint> m_farther;
};

} // namespace

std::vector<FlipPoint> findFlipPoints(Scenario& scenario, std::span<const MovableInput> ranged,
                                      const std::stop_token& stop) {
    std::set<std::string> paths = pathsAlwaysMoved(scenario.design());
    for (const MovableInput& input : ranged) {
        paths.insert(input.view.path());
    }
    FlipFinder finder(scenario);
    for (auto path = paths.begin(); path != paths.end() && !stop.stop_requested(); ++path) {
        finder.move(scenario.inputAt(*path));
    }
    for (const double farthest : {2.0, 0.5}) {
        finder.moveModelError(farthest);
        finder.moveHistorySpeeds(farthest);
    }
    return finder.done();
}

} // namespace scalewright
