#pragma once

#include "models/decision/OptionAssessment.h"

namespace scalewright {

/// How the choice compares with the next cheapest option that passes.
enum class Lead { Tie, WithinError, Clear };

struct RunnerUp {
    std::string id;
    /// The share of its cost that the choice saves.
    double saving = 0;
    Lead lead = Lead::Clear;
};

/// The most important thing that the choice, or the nearest miss, rests on.
enum class Proviso {
    None,
    WhatIf,
    /// Its measured links could do better, and its figures are as measured, or as if they were re-tuned.
    MeasuredLinks,
    RetunedLinks,
    Unconfirmed,
    /// It misses its window or its latency targets, and another size is worth naming.
    LargerBatch,
    FleetMisses,
    Faults,
    Grown
};

struct OtherWay {
    enum class Kind { Workload, NumberFormat };

    Kind kind = Kind::Workload;
    std::size_t entry = 0;
    /// The id of the option that it differs from. Empty if it differs from the plan.
    std::string from;
};

/// How one option's way of doing an entry differs from another's. Empty if it does not.
std::optional<OtherWay::Kind> differenceIn(std::size_t entry, const Design& design, const Option& one,
                                           const Option& other);

/// Options are named by their ids.
struct Verdict {
    /// The option to choose. Empty if none passes.
    std::string choice;
    /// If none passes, the one that comes nearest. Empty if none can run.
    std::string nearest;
    /// Set if a second option passes.
    std::optional<RunnerUp> runnerUp;
    /// If only the choice passes, the option that comes nearest to passing too.
    std::string nearestRival;
    Proviso proviso = Proviso::None;
    /// Set if the choice does an entry of the demand in another way than the runner-up, or than the plan asks.
    std::optional<OtherWay> otherWay;
    /// The options that cost less than the choice, but leave work out or undone, and so are not ranked.
    std::vector<std::string> partial;
    /// Whether re-tuning another option's measured links could change the choice.
    bool mayChangeIfRetuned = false;
};

/// Of the options that can run and are within the limits, chooses the one that does all the work for the least present
/// value; of equals, the first. Null if none passes.
const OptionAssessment* choiceAmong(std::span<const OptionAssessment> options);

/// That choice, how clear it is, and what it rests on.
Verdict verdictOn(const Design& design, std::span<const OptionAssessment> options);

} // namespace scalewright
