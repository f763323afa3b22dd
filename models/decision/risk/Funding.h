#pragma once

#include "models/decision/risk/Risk.h"

namespace scalewright {

/// The money that a board is asked for, over the whole horizon.
struct Funding {
    /// These two are the base estimate, and add up to the cash of all the years.
    Money capital;
    Money running;
    /// What takes the base estimate up to the P50 of the total spend. It is never negative, so that the ask always
    /// covers the planned cash.
    Money contingency;
    /// What takes the ask up to the P90.
    Money reserve;

    Money base() const { return capital + running; }
    Money ask() const { return base() + contingency; }
};

/// Empty if the option cannot run. Until the assessment has its risk, there is no contingency and no reserve.
inline std::optional<Funding> fundingOf(const Assessment& assessment, const OptionAssessment& option) {
    if (!option.isSound()) {
        return std::nullopt;
    }
    const Tco& cost = option.score->tco;
    Funding funding{cost.capital(), cost.spend() - cost.capital()};
    if (const OptionRisk* risk = riskOf(assessment, option)) {
        // A gap that rounding would hide in the ask is none.
        const auto excessOver = [](double amount, Money over) {
            return amount > over.value * (1 + 1e-6) ? Money(amount) - over : Money();
        };
        funding.contingency = excessOver(risk->sampled.spend.p50, funding.base());
        funding.reserve = excessOver(risk->sampled.spend.p90, funding.ask());
    }
    return funding;
}

} // namespace scalewright
