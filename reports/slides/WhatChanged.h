#pragma once

#include "models/decision/whatif/QuestionReader.h"
#include "models/project/Evaluator.h"

namespace scalewright {

struct ChangedFigure {
    std::string label;
    std::string now;
    std::string was;

    bool hasChanged() const { return now != was; }
};

/// What the questions from the floor have done to the answer.
struct WhatChanged {
    /// Names each question that was applied.
    std::string applied;
    /// The recommended option, and the ask.
    std::vector<ChangedFigure> decision;
    /// Names the option that the slides were about before the questions, and says how it fares now.
    std::string subject;
    bool subjectFails = false;
    /// That option's GPUs, dates, rent and work left undone.
    std::vector<ChangedFigure> figures;
    /// What else was done to the options. It may be empty.
    std::string note;
};

/// Requires evaluations that have their risk, and the same options. `reader` is of the design after the `applied`
/// questions, and `boughtNothing` is as in QuestionedDesign.
WhatChanged whatChanged(const Evaluation& before, const Evaluation& after, const QuestionReader& reader,
                        std::span<const FloorQuestion> applied, const std::string& boughtNothing = {});

/// A few words that name the question: "Delivery slips 3 months".
std::string questionText(const QuestionReader& reader, const FloorQuestion& question);

/// What a guess would do if it were applied, or what it still lacks.
std::string guessText(const QuestionReader& reader, const QuestionGuess& guess);

} // namespace scalewright
