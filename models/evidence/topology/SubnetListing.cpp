#include "models/evidence/topology/SubnetListing.h"

#include "models/core/QuantityText.h"
#include "models/evidence/input/Fields.h"
#include "models/evidence/topology/Planes.h"

namespace scalewright {

std::optional<Count> portNumber(std::optional<std::string_view> digits) {
    constexpr Count highestPort = 255;
    const auto port = parseCount(digits.value_or(""));
    return port <= highestPort ? port : std::nullopt;
}

std::string_view outermostQuoted(std::string_view text, char quote) {
    const std::size_t start = text.find(quote);
    return start == text.rfind(quote) ? "" : text.substr(start + 1, text.rfind(quote) - start - 1);
}

bool SubnetListing::isTooLarge() const {
    return std::ssize(m_subnet.nodes) > mostDevices || std::ssize(m_subnet.cables) > mostListedLinks;
}

DeviceIndex SubnetListing::nodeWith(std::string_view guid, SubnetRole role, std::string_view description) {
    const auto [entry, isNew] =
        m_indexOf.try_emplace(std::string(clipped(guid, longestDescription)), m_subnet.nodes.size());
    if (isNew) {
        m_subnet.nodes.push_back({role, entry->first});
    }
    if (SubnetNode& known = node(entry->second); known.description.empty()) {
        known.description = clipped(trimmed(description), longestDescription);
    }
    return entry->second;
}

void SubnetListing::addCable(const SubnetCable& cable, Count lineNumber) {
    const auto atNear = m_cableAt.find(cable.from);
    const auto atFar = m_cableAt.find(cable.to);
    if (atNear == m_cableAt.end() && atFar == m_cableAt.end()) {
        for (const SubnetPort& end : {cable.from, cable.to}) {
            m_cableAt[end] = m_subnet.cables.size();
            Count& first = node(end.node).firstPort;
            first = first == 0 ? end.number : std::min(first, end.number);
        }
        m_subnet.cables.push_back(cable);
    } else if (atNear == m_cableAt.end() || atFar == m_cableAt.end() || atNear->second != atFar->second) {
        m_warnings.add("line {}: an earlier line has another cable in one of these ports; that one is kept",
                       lineNumber);
    } else if (SubnetRate& known = m_subnet.cables[atNear->second].rate; known.speed.value == 0) {
        known = cable.rate;
    }
}

void SubnetListing::noteFailedQuery(std::string_view line) {
    m_failedQueries += hasText(line, "DR path") && (hasText(line, "bad status") || hasText(line, "failed")) ? 1 : 0;
}

Result<Reading> SubnetListing::finish(std::string_view tool) {
    if (isTooLarge()) {
        return fail("there are more than {} devices or {} cables, the most that are read", countText(mostDevices),
                    countText(mostListedLinks));
    }
    const Count unlisted = std::ranges::count(m_subnet.nodes, false, &SubnetNode::isListed);
    const Subnet whole = mergePlanes(std::move(m_subnet), m_warnings);
    Reading reading{.format = std::string(tool), .warnings = m_warnings.list(), .fabric = describeSubnet(whole)};
    if (unlisted > 0) {
        reading.warnings.push_back(fmt::format("the file may be cut short: it has cables to {} that it does not list",
                                               counted(unlisted, "device")));
    }
    if (m_failedQueries > 0) {
        reading.warnings.push_back(fmt::format("{} reported {}, so devices may be missing", tool,
                                               counted(m_failedQueries, "failed query", "failed queries")));
    }
    return reading;
}

} // namespace scalewright
