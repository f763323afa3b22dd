#include "reports/wording/review/RiskWording.h"

#include "models/schema/Schema.h"
#include "reports/wording/OptionWording.h"

namespace scalewright {
namespace {

const OptionAssessment* assessedWithId(const Assessment& assessment, const std::string& id) {
    const auto found = std::ranges::find(assessment.options, id, &OptionAssessment::id);
    return found == assessment.options.end() ? nullptr : &*found;
}

/// What happens past a flip point, as the start of a sentence.
std::string flipOutcomeText(const FlipPoint& flip, const Assessment& assessment) {
    const OptionAssessment* choice = assessedWithId(assessment, flip.choice);
    const OptionAssessment* present = assessedWithId(assessment, flip.presentChoice);
    if (choice == nullptr) {
        return "No option passes";
    }
    if (present == nullptr) {
        return quotedName(*choice) + " passes";
    }
    const bool owns = ownsHardware(choice->cost.tenure);
    return owns != ownsHardware(present->cost.tenure)
               ? fmt::format("{} ({}) wins", owns ? "Owning" : "Renting", quotedName(*choice))
               : quotedName(*choice) + " wins";
}

/// The input as the subject of a sentence.
std::string inputAsSubject(const VariedInput& input) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 15> phrases{
        {{"electricity_price", "the price of a kWh"},
         {"purchase_lead_time", "the delivery lead time"},
         {"rental_lead_time", "the lead time of rented GPUs"},
         {"price", "the price of the {}"},
         {"on_demand_price", "the hourly rent of the {}"},
         {"committed_price", "the committed rent of the {}"},
         {"rent", "the hourly rent of “{}”"},
         {"unit_price", "the quoted price of a node in “{}”"},
         {"life_left", "the remaining life of “{}”"},
         {"runs_per_year", "the number of “{}” runs a year"},
         {"jobs_per_day", "the number of jobs a day in “{}”"},
         {"growth", "the yearly growth of “{}”"},
         {"due", "the time allowed for “{}”"},
         {"total_spend", "the limit on total spend"},
         {"lead_time", "the lead time of “{}”"}}};
    const Parameter& parameter = *input.parameter;
    if (const auto* known = std::ranges::find(phrases, parameter.key, [](const auto& each) { return each.first; });
        known != phrases.end()) {
        // The record's name follows the parameter's label, in brackets.
        const std::size_t open = parameter.label.size() + 2;
        std::string owner = open < input.label.size() ? input.label.substr(open, input.label.size() - open - 1) : "";
        // A line of a quote has no name, and follows its option as an id.
        owner.resize(parameter.key == "unit_price" ? std::min(owner.size(), owner.rfind(", ")) : owner.size());
        return fmt::format(fmt::runtime(known->second), owner);
    }
    const bool isPlainNoun = input.path == fmt::format("limits.{}", parameter.key) || parameter.key == "life" ||
                             parameter.key == "horizon" || parameter.key == "discount_rate";
    return isPlainNoun ? "the " + lowered(parameter.label) : fmt::format("“{}”", input.label);
}

std::string_view workNounOf(const OptionAssessment& option) {
    if (option.work.entries.size() > 1) {
        return "the work";
    }
    return option.work.need->run ? "the job" : "each request";
}

std::string modelErrorCondition(const FlipPoint& flip, const OptionAssessment& present) {
    const std::string change = fmt::format("{} {}", percentText(toDigits(std::abs(flip.value - 1), 2)),
                                           flip.isAbove() ? "longer" : "less time");
    return flip.input.label.empty()
               ? fmt::format("if {} takes {} than expected", workNounOf(present), change)
               : fmt::format("if your jobs take {} on the {} than is assumed", change, flip.input.label);
}

std::string inputCondition(const FlipPoint& flip, const OptionAssessment& baseline, Formatter format) {
    const Unit unit = flip.input.parameter->unit;
    const std::string value = format.rounded(flip.value, unit);
    // The plan's own work may keep the baseline busier than the stated utilisation.
    const bool isOfUtilisation = flip.input.path == "economics.utilisation";
    const double now = isOfUtilisation && baseline.score && baseline.cost.tenure != Tenure::OnDemand
                           ? baseline.score->tco.use
                           : flip.present;
    const std::string present = format.rounded(now, unit);
    const std::string threshold =
        fmt::format("{}{} {}", value == present ? "just " : "", flip.isAbove() ? "above" : "below", value);
    const std::string condition =
        isOfUtilisation ? fmt::format("if the work would take {} {} utilisation", quotedName(baseline), threshold)
                        : fmt::format("if {} is {}", inputAsSubject(flip.input), threshold);
    return now == 0 ? condition : fmt::format("{} ({} now)", condition, present);
}

} // namespace

std::string chanceText(double chance) {
    if (chance < 0.005 || chance > 0.995) {
        return chance < 0.5 ? "under 1%" : "over 99%";
    }
    return fmt::format("{:.0f}%", 100 * chance);
}

std::string aChanceText(double chance) {
    const std::string percent = chanceText(chance);
    const bool startsWithVowel =
        std::string_view("8uo").find(percent.front()) != std::string_view::npos || percent == "11%" || percent == "18%";
    return fmt::format("{} {} chance", startsWithVowel ? "an" : "a", percent);
}

std::string_view inputText(const VariedInput& input) {
    return input.isModelError() ? std::string_view("The model's error") : input.label;
}

std::string inputNounText(const VariedInput& input) {
    return input.isModelError() ? "the model's error" : inputAsSubject(input);
}

std::string swingRangeText(const Swing& swing, Formatter format) {
    const auto endText = [&](double end) {
        if (!swing.input.isModelError()) {
            return format.rounded(end, swing.input.parameter->unit);
        }
        const double percent = std::round(100 * std::abs(end - 1));
        return percent == 0 ? std::string("as modelled")
                            : fmt::format("{:.0f}% {}", percent, end < 1 ? "faster" : "slower");
    };
    return fmt::format("{} to {}", endText(swing.ends[0]), endText(swing.ends[1]));
}

std::string flipText(const FlipPoint& flip, const Assessment& assessment, Formatter format) {
    return fmt::format("{} {}.", flipOutcomeText(flip, assessment),
                       flip.input.isModelError()
                           ? modelErrorCondition(flip, *assessedWithId(assessment, flip.presentChoice))
                           : inputCondition(flip, assessment.options[assessment.baseline], format));
}

std::string_view titleOf(ClusterResource resource) {
    // In the order of ClusterResource.
    constexpr auto titles =
        std::to_array<std::string_view>({"GPUs", "Network bandwidth", "Scale-up bandwidth", "Memory bandwidth",
                                         "Storage bandwidth", "Time between failures"});
    return titles.at(static_cast<std::size_t>(resource));
}

} // namespace scalewright
