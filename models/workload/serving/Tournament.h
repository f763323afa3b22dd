#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <vector>

namespace scalewright {

/// A tournament tree, which holds a key for each index and finds the index of the least. Of equal keys, the first wins.
/// No key may be negative.
class Tournament {
public:
    Tournament(std::size_t size, double key)
        : m_leaves(std::bit_ceil(size)), m_nodes(2 * m_leaves, {bitsOf(std::numeric_limits<double>::infinity()), 0}) {
        for (std::size_t index = 0; index < size; ++index) {
            set(index, key);
        }
    }

    std::size_t winner() const { return m_nodes[1].index; }
    double least() const { return std::bit_cast<double>(m_nodes[1].key); }

    /// This is the simulation's hottest loop. The winner of a round is unpredictable, so it is chosen by a mask rather
    /// than a branch.
    void set(std::size_t index, double key) {
        Entry best{bitsOf(key), index};
        std::size_t node = m_leaves + index;
        if (m_nodes[node].key == best.key && m_nodes[node].index == index) {
            return;
        }
        for (; node > 1; node /= 2) {
            m_nodes[node] = best;
            const Entry& rival = m_nodes[node ^ 1U];
            const std::uint64_t rivalWins = -static_cast<std::uint64_t>(rival.key < best.key + node % 2);
            best.key ^= (best.key ^ rival.key) & rivalWins;
            best.index ^= (best.index ^ rival.index) & rivalWins;
        }
        m_nodes[node] = best;
    }

private:
    struct Entry {
        std::uint64_t key;
        std::size_t index;
    };

    /// Non-negative doubles sort in the same order as their bit patterns.
    static std::uint64_t bitsOf(double key) { return std::bit_cast<std::uint64_t>(key); }

    std::size_t m_leaves;
    std::vector<Entry> m_nodes;
};

} // namespace scalewright
