#pragma once

#include "models/workload/halo/BoxGrid.h"

#include <span>

namespace scalewright {

inline constexpr Count mostDomainsSampled = 64;

/// Visits each domain once if there are at most mostDomainsSampled. Otherwise it samples that many, in steps of a large
/// prime, so that the sample cannot line up with the grid's rows.
template <class Visit>
void sampleDomains(Count domains, Visit visit) {
    constexpr Count prime = 2654435761;
    for (Count draw = 0; draw < std::min(domains, mostDomainsSampled); ++draw) {
        visit((domains / 2 + draw * prime) % domains);
    }
}

/// The grid is divided into runs of `length` boxes. This finds what one run sends to each of the others.
class DomainFlows {
public:
    struct Flow {
        Count to = 0;
        Bytes bytes;
    };

    DomainFlows(const BoxGrid& grid, Count length, Count from) {
        const Count first = from * length;
        for (const FaceShift& shift : grid.shifts()) {
            // The shifted run straddles two others.
            const Count ahead = (shift.by % length + length) % length;
            const Count nearer = from + (shift.by - ahead) / length;
            const Count seam = first + length - ahead;
            add(from, nearer, grid.sent(shift, first, seam));
            add(from, nearer + 1, grid.sent(shift, seam, first + length));
        }
    }

    std::span<const Flow> all() const { return std::span(m_flows).first(m_count); }

private:
    void add(Count from, Count to, Bytes bytes) {
        if (to != from && bytes.value > 0) {
            const auto known = static_cast<std::size_t>(std::ranges::find(all(), to, &Flow::to) - all().begin());
            m_count = std::max(m_count, known + 1);
            m_flows.at(known) = {to, m_flows.at(known).bytes + bytes};
        }
    }

    std::array<Flow, 8 * gridAxes> m_flows{};
    std::size_t m_count = 0;
};

} // namespace scalewright
