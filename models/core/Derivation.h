#pragma once

#include "models/core/Units.h"

#include <string>
#include <string_view>
#include <vector>

namespace scalewright {

struct DerivationLine {
    std::string subject;
    std::string label;
    std::string formula;
    double value = 0;
    Unit unit = Unit::None;
};

/// Handed to a formula to record its arithmetic. A default-made one records nothing and allocates nothing.
class Derivation {
public:
    Derivation() = default;
    explicit Derivation(std::vector<DerivationLine>& lines) : m_lines(&lines) {}

    bool isKept() const { return m_lines != nullptr; }

    /// The same record, under another heading. `subject` must outlive the result.
    Derivation about(std::string_view subject) const {
        Derivation other = *this;
        other.m_subject = subject;
        return other;
    }

    /// Each note returns its value, so that it can stand in the formula itself.
    double note(std::string_view label, std::string_view formula, double value, Unit unit = Unit::None) const {
        if (m_lines) {
            record(label, formula, value, unit);
        }
        return value;
    }

    template <Unit U>
    Quantity<U> note(std::string_view label, std::string_view formula, Quantity<U> quantity) const {
        return Quantity<U>(note(label, formula, quantity.value, U));
    }

private:
    /// It is kept out of line, so that a note that records nothing is one test in the formula's own code.
    [[gnu::noinline, gnu::cold]] void record(std::string_view label, std::string_view formula, double value,
                                             Unit unit) const {
        m_lines->push_back({std::string(m_subject), std::string(label), std::string(formula), value, unit});
    }

    std::vector<DerivationLine>* m_lines = nullptr;
    std::string_view m_subject;
};

} // namespace scalewright
