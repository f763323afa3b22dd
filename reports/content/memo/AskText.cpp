#include "reports/content/memo/AskText.h"

#include "models/core/QuantityText.h"
#include "models/decision/risk/Funding.h"
#include "reports/content/memo/BoardTerms.h"
#include "reports/wording/ListWording.h"
#include "reports/wording/review/RiskWording.h"

namespace scalewright {
namespace {

const OptionAssessment& featuredIn(const Assessment& assessment) {
    return assessment.options[assessment.featured()];
}

std::optional<Funding> askedFunding(const Assessment& assessment) {
    return assessment.verdict.choice.empty() ? std::nullopt : fundingOf(assessment, featuredIn(assessment));
}

/// Where the base estimate is above the P50, it is the base estimate that is asked for.
bool isAskAtP50(const Assessment& assessment, const Funding& funding) {
    const OptionRisk* risk = riskOf(assessment, featuredIn(assessment));
    // Figures are printed to three digits.
    return risk != nullptr && toDigits(funding.ask().value, 3) == toDigits(risk->sampled.spend.p50, 3);
}

std::array<Tile, 2> askAndReserveTiles(const Assessment& assessment, const Funding& funding, Formatter format) {
    const bool isAtP50 = isAskAtP50(assessment, funding);
    return {{{"ask", "The ask", format.money(funding.ask()), isAtP50 ? "50% likely to suffice" : "the base estimate"},
             {"reserve", "Reserve", funding.reserve.value > 0 ? format.money(funding.reserve) : "none",
              funding.reserve.value > 0 ? "with it, 90% likely" : "the P90 is no higher"}}};
}

void addMetricTile(std::vector<Tile>& tiles, std::string_view id, const OptionAssessment& option, Formatter format) {
    if (const std::optional<Headline> headline = headlineOf(metricOf(id), option, format)) {
        tiles.push_back({std::string(id), headline->label, headline->text, headline->note});
    }
}

} // namespace

std::string askRemarks(const Design& design, const Assessment& assessment) {
    constexpr double largeReserve = 0.25;
    const std::optional<Funding> funding = askedFunding(assessment);
    if (!funding) {
        return "";
    }
    std::string words;
    if (const Money budget = design.limits.budget; budget.value > 0 && funding->ask() > budget) {
        words += fmt::format(" The budget of {} is for capital and commitments only.", Formatter(design).money(budget));
    }
    if (const OptionRisk* risk = riskOf(assessment, featuredIn(assessment));
        risk != nullptr && !risk->swings.empty() && funding->reserve > funding->ask() * largeReserve) {
        words += fmt::format(" The cost depends most on {}.", inputNounText(risk->swings.front().input));
    }
    return words;
}

std::string askText(const Design& design, const Assessment& assessment) {
    if (!design.memo.ask.empty()) {
        return design.memo.ask;
    }
    const OptionAssessment& option = featuredIn(assessment);
    const std::optional<Funding> funding = askedFunding(assessment);
    if (!funding) {
        return option.isSound() ? "No money is asked for. Decide which limit may move, or ask for another option."
                                : "No money is asked for until the design's problems are fixed.";
    }
    const Formatter format(design);
    const std::vector<Ask>& asks = option.cost.detail.asks;
    const bool rentsOneRun =
        option.cost.tenure == Tenure::OnDemand && asks.size() == 1 && asks.front().kind == AskKind::OneRun;
    return fmt::format("Approve {}{} {}{}.", format.money(funding->ask()),
                       isAskAtP50(assessment, *funding) ? " (P50)" : "",
                       rentsOneRun ? "for the run" : "over " + text(option.score->tco.horizon),
                       funding->reserve.value > 0
                           ? fmt::format(", and hold a further {} in reserve (to P90)", format.money(funding->reserve))
                           : "");
}

std::string askBreakdownText(const Design& design, const Assessment& assessment) {
    const std::optional<Funding> funding = askedFunding(assessment);
    if (!funding) {
        return "";
    }
    const bool owns = ownsHardware(featuredIn(assessment).cost.tenure);
    std::vector<std::string> parts;
    for (const auto& [amount, what] : {std::pair{funding->capital, "capital"},
                                       {funding->running, owns ? "running costs" : "rent and running costs"},
                                       {funding->contingency, "contingency"}}) {
        if (amount.value > 0) {
            parts.push_back(fmt::format("{} of {}", Formatter(design).money(amount), what));
        }
    }
    return parts.empty() ? "" : fmt::format("The ask is {}.", listText(parts));
}

std::vector<Tile> fundingFigures(const Design& design, const Assessment& assessment) {
    const std::optional<Funding> funding = askedFunding(assessment);
    if (!funding) {
        return {};
    }
    const Formatter format(design);
    const OptionAssessment& option = featuredIn(assessment);
    std::vector<Tile> tiles;
    if (funding->capital.value > 0) {
        addMetricTile(tiles, "capital", option, format);
    }
    addMetricTile(tiles, "running_cost", option, format);
    if (funding->contingency.value > 0) {
        tiles.push_back({"contingency", "Contingency", format.money(funding->contingency), "for what is uncertain"});
    }
    std::ranges::copy(askAndReserveTiles(assessment, *funding, format), std::back_inserter(tiles));
    return tiles;
}

std::vector<Tile> askFigures(const Design& design, const Assessment& assessment) {
    const OptionAssessment& option = featuredIn(assessment);
    if (!option.isSound()) {
        return {};
    }
    const Formatter format(design);
    std::vector<Tile> tiles;
    if (const std::optional<Funding> funding = askedFunding(assessment)) {
        std::ranges::copy(askAndReserveTiles(assessment, *funding, format), std::back_inserter(tiles));
    } else {
        addMetricTile(tiles, "total_spend", option, format);
    }
    addMetricTile(tiles, "capital", option, format);
    addMetricTile(tiles, boardTermsOf(option).timeMetric, option, format);
    return tiles;
}

} // namespace scalewright
