#pragma once

#include "models/core/Result.h"
#include "models/evidence/Measurements.h"
#include "models/evidence/Warnings.h"
#include "models/evidence/topology/Subnet.h"

#include <map>
#include <unordered_map>

namespace scalewright {

/// A port's number, which is one byte.
std::optional<Count> portNumber(std::optional<std::string_view> digits);

/// What is between the first and the last quote, since a description may hold quotes itself.
std::string_view outermostQuoted(std::string_view text, char quote);

/// Gathers what InfiniBand's tools list, whichever layout it was in. They list a cable at each of its ends.
class SubnetListing {
public:
    static constexpr std::size_t longestDescription = 128;

    bool isTooLarge() const;
    Subnet& subnet() { return m_subnet; }
    SubnetNode& node(DeviceIndex index) { return m_subnet.nodes[index]; }
    Warnings& warnings() { return m_warnings; }

    /// Adds the node unless its GUID is known.
    DeviceIndex nodeWith(std::string_view guid, SubnetRole role, std::string_view description);
    void addCable(const SubnetCable& cable, Count lineNumber);
    bool hasCableAt(const SubnetPort& port) const { return m_cableAt.contains(port); }

    /// Counts the line if it is the tool's report of a device that did not answer.
    void noteFailedQuery(std::string_view line);

    /// Gives the subnet away. `tool` is the name of the format.
    Result<Reading> finish(std::string_view tool);

private:
    Subnet m_subnet;
    std::unordered_map<std::string, DeviceIndex> m_indexOf;
    std::map<SubnetPort, std::size_t> m_cableAt;
    Count m_failedQueries = 0;
    Warnings m_warnings;
};

} // namespace scalewright
