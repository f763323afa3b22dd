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
    /// Whether options are compared by the cost of a step, and not of a run.
    bool isByStep = false;
    /// Whether re-tuning another option's measured links could change the choice.
    bool mayChangeIfRetuned = false;
};

/// Of the options that can run and are within the limits, chooses the one that does the work for the least money.
Verdict verdictOn(const Design& design, std::span<const OptionAssessment> options);

} // namespace scalewright
