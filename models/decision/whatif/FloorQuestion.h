#pragma once

#include "models/decision/Assess.h"
#include "models/decision/whatif/ScaledInputs.h"
#include "models/schema/Schema.h"

#include <span>
#include <variant>

// The what-ifs that a board asks during a presentation, and what each does to a design.

namespace scalewright {

struct InputQuestion {
    std::string path;
    Value value;

    bool operator==(const InputQuestion&) const = default;
};

/// Whether it sets a limit on power, capital or racks, and so also shrinks each option that is over that.
bool refitsOptions(const InputQuestion& question);

/// All hardware that is bought arrives later. The work does not move, and the gap is rented where a rent is known.
struct SlipQuestion {
    Seconds by;

    bool operator==(const SlipQuestion&) const = default;
};

/// The recommended option, or else the nearest miss, orders this share of what it did, in every phase. If it
/// orders nothing, every option that buys hardware does so.
struct PurchaseQuestion {
    double share = 1;

    bool operator==(const PurchaseQuestion&) const = default;
};

/// Every input that makes up the figure is multiplied.
struct ScaleQuestion {
    ScaledFigure figure = ScaledFigure::Work;
    double factor = 1;

    bool operator==(const ScaleQuestion&) const = default;
};

using FloorQuestion = std::variant<InputQuestion, SlipQuestion, PurchaseQuestion, ScaleQuestion>;

struct RefusedQuestion {
    /// Its place among the questions.
    std::size_t index = 0;
    /// A clause.
    std::string reason;
};

struct QuestionedDesign {
    Design design;
    /// These were passed over.
    std::vector<RefusedQuestion> refused;
    /// The name of the option that a PurchaseQuestion passed over for those that buy. Empty if none did.
    std::string boughtNothing;
};

/// Applies the questions to a valid design in turn, so that each sees the verdict that those before it leave. The
/// result is valid. It fails only if it is stopped.
Result<QuestionedDesign> applyQuestions(const Design& design, std::span<const FloorQuestion> questions,
                                        const Readings& readings, const Catalog& library, AssessCache& cache,
                                        const std::stop_token& stop = {});

} // namespace scalewright
