#pragma once

#include "models/core/Units.h"

#include <array>
#include <string_view>

namespace scalewright {

/// Where the time of a step goes.
enum class Term { Compute, Serial, Latency, Bandwidth, Bubble, Storage, Variance };

inline constexpr std::array allTerms{Term::Compute, Term::Serial,  Term::Latency, Term::Bandwidth,
                                     Term::Bubble,  Term::Storage, Term::Variance};

constexpr std::string_view nameOf(Term term) {
    constexpr std::array<std::string_view, allTerms.size()> names{"compute", "serial",  "latency", "bandwidth",
                                                                  "bubble",  "storage", "variance"};
    return names.at(static_cast<std::size_t>(term));
}

/// Seconds that the step lasts because of each term. They add up to the step.
class Terms {
public:
    Seconds& operator[](Term term) { return m_seconds.at(static_cast<std::size_t>(term)); }
    Seconds operator[](Term term) const { return m_seconds.at(static_cast<std::size_t>(term)); }

    Seconds total() const {
        Seconds sum;
        for (const Seconds seconds : m_seconds) {
            sum += seconds;
        }
        return sum;
    }

private:
    std::array<Seconds, allTerms.size()> m_seconds{};
};

} // namespace scalewright
