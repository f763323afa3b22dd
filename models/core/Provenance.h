#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace scalewright {

/// What an input rests on.
enum class Basis { Assumed, Measured, Quoted, Published };

/// In the order of the enumeration.
inline constexpr std::array<std::string_view, 4> basisNames{"assumed", "measured", "quoted", "published"};

constexpr std::string_view nameOf(Basis basis) {
    return basisNames.at(static_cast<std::size_t>(basis));
}

struct Provenance {
    Basis basis = Basis::Assumed;
    std::string source;
    std::string date;
    /// The range that the value may lie in, in its base unit.
    std::optional<double> low;
    std::optional<double> high;
    /// The last day on which a quote holds, as YYYY-MM-DD.
    std::string expires;
    /// Whether the figure is a built-in one that files leave out. Changing a figure replaces its provenance, which
    /// clears this.
    bool isImplicit = false;

    /// Whether a price with this provenance is only an example, and not a quote or a price that was paid.
    bool isExample() const { return basis != Basis::Quoted && basis != Basis::Measured; }

    bool operator==(const Provenance&) const = default;
};

/// Where a record's figures are from, by parameter key. The entry under "" covers those that have none of their own.
using Sources = std::map<std::string, Provenance, std::less<>>;

/// Whether the figure under a key rests on measurements.
inline bool isMeasured(const Sources& sources, std::string_view key) {
    const auto own = sources.find(sources.contains(key) ? key : "");
    return own != sources.end() && own->second.basis == Basis::Measured;
}

} // namespace scalewright
