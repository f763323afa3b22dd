// The two layouts of rdma-core's ibnetdiscover: an entry for each node with its ports below it, and with -p one line
// for each port. Both list a cable at each of its ends.

#include "models/design/QuantityText.h"
#include "models/evidence/Formats.h"
#include "models/evidence/Warnings.h"
#include "models/evidence/input/Fields.h"
#include "models/evidence/topology/Subnet.h"

#include <array>
#include <map>
#include <unordered_map>

namespace scalewright {
namespace {

/// Port numbers are one byte.
constexpr Count highestPort = 255;
constexpr std::size_t longestDescription = 128;

/// From "4xNDR". The rates of a lane are the InfiniBand Trade Association's, after line coding. Zero if unknown.
BitsPerSecond infinibandSpeed(std::string_view rate) {
    static const std::map<std::string_view, double> laneGigabits{
        {"SDR", 2},  {"DDR", 4},  {"QDR", 8},   {"FDR10", 10}, {"FDR", 14.0625 * 64 / 66},
        {"EDR", 25}, {"HDR", 50}, {"NDR", 100}, {"XDR", 200}};
    const std::size_t times = rate.find('x');
    const Count lanes = parseCount(rate.substr(0, times)).value_or(0);
    const auto lane = laneGigabits.find(rate.substr(times + 1));
    return lane == laneGigabits.end() || lanes > 12 ? BitsPerSecond() : gigabitPerSecond * lane->second * real(lanes);
}

/// Takes all up to the next `close` off the text, and returns what was between `open` and it.
std::optional<std::string_view> takeEnclosed(std::string_view& text, char open, char close) {
    const std::size_t start = text.find(open);
    const std::size_t end = start == std::string_view::npos ? start : text.find(close, start + 1);
    if (end == std::string_view::npos) {
        return std::nullopt;
    }
    return std::exchange(text, text.substr(end + 1)).substr(start + 1, end - start - 1);
}

/// Between the first and the last quote, since a description may hold quotes itself.
std::string_view outermostQuoted(std::string_view text, char quote) {
    const std::size_t start = text.find(quote);
    return start == text.rfind(quote) ? "" : text.substr(start + 1, text.rfind(quote) - start - 1);
}

std::optional<Count> portNumber(std::optional<std::string_view> digits) {
    const auto port = parseCount(digits.value_or(""));
    return port <= highestPort ? port : std::nullopt;
}

std::optional<SubnetRole> roleCalled(std::string_view word, const std::array<std::string_view, 3>& names) {
    const auto* const name = std::ranges::find(names, word);
    return name == names.end() ? std::nullopt : std::optional(static_cast<SubnetRole>(name - names.begin()));
}

/// Whether the words start as "SW 12 3 0x…" does: a role, a LID, a port and a GUID.
std::optional<SubnetRole> roleOfPortLine(Words words) {
    return words.size() >= 4 && words[3].starts_with("0x") && parseCount(words[1]) && portNumber(words[2])
               ? roleCalled(words[0], {"CA", "SW", "RT"})
               : std::nullopt;
}

class IbnetdiscoverReader : public Reader {
public:
    void readLine(const Line& line) override {
        if (isTooLarge()) {
            return;
        }
        const Words words = line.words;
        const auto role = roleCalled(words[0] == "Hca" ? "Ca" : words[0], {"Ca", "Switch", "Rt"});
        if (role && words.size() >= 3 && portNumber(words[1]) && words[2].starts_with('"')) {
            readEntry(line, *role);
        } else if (!m_nodes.empty() && words[0].size() > 1 && words[0].starts_with('[') && isDigit(words[0][1])) {
            readPortOfEntry(line);
        } else if (roleOfPortLine(words)) {
            readPortLine(line);
        } else if (words[0].starts_with("vendid=")) {
            m_entry.reset();
        } else if (hasText(line.text, "DR path") &&
                   (hasText(line.text, "bad status") || hasText(line.text, "failed"))) {
            ++m_failedQueries;
        }
    }

    std::optional<Result<Reading>> finish() override {
        if (m_nodes.empty()) {
            return std::nullopt;
        }
        if (isTooLarge()) {
            return fail("there are more than {} devices or {} cables, the most that are read", countText(mostDevices),
                        countText(mostListedLinks));
        }
        Reading reading{"ibnetdiscover", m_warnings.list(), {}, describeSubnet(m_nodes, m_cables)};
        if (const Count unlisted = std::ranges::count(m_nodes, false, &SubnetNode::isListed); unlisted > 0) {
            reading.warnings.push_back(fmt::format(
                "the file may be cut short: it has cables to {} that it does not list", counted(unlisted, "device")));
        }
        if (m_failedQueries > 0) {
            reading.warnings.push_back(fmt::format("ibnetdiscover reported {}, so devices may be missing",
                                                   counted(m_failedQueries, "failed query", "failed queries")));
        }
        return reading;
    }

private:
    using Port = std::pair<DeviceIndex, Count>;

    bool isTooLarge() const { return std::ssize(m_nodes) > mostDevices || std::ssize(m_cables) > mostListedLinks; }

    DeviceIndex nodeWith(std::string_view guid, SubnetRole role, std::string_view description) {
        const auto [entry, isNew] =
            m_indexOf.try_emplace(std::string(clipped(guid, longestDescription)), m_nodes.size());
        if (isNew) {
            m_nodes.push_back({role, entry->first});
        }
        if (SubnetNode& node = m_nodes[entry->second]; node.description.empty()) {
            node.description = clipped(trimmed(description), longestDescription);
        }
        return entry->second;
    }

    void readEntry(const Line& line, SubnetRole role) {
        std::string_view rest = line.text;
        m_entry.reset();
        if (const auto guid = takeEnclosed(rest, '"', '"')) {
            m_entry = nodeWith(*guid, role, outermostQuoted(rest, '"'));
            SubnetNode& node = m_nodes[*m_entry];
            node.role = role;
            node.ports = *portNumber(line.words[1]);
            node.isListed = true;
        }
    }

    void readPortOfEntry(const Line& line) {
        std::string_view rest = line.text;
        const auto port = portNumber(takeEnclosed(rest, '[', ']'));
        const auto guid = takeEnclosed(rest, '"', '"');
        const auto farPort = portNumber(takeEnclosed(rest, '[', ']'));
        if (!m_entry || !port || !guid || !farPort) {
            if (port) {
                m_warnings.add("line {}: this port's line is damaged or under no device, and is skipped", line.number);
            }
            return;
        }
        const SubnetRole role = roleCalled(guid->substr(0, 2), {"H-", "S-", "R-"}).value_or(SubnetRole::Adapter);
        BitsPerSecond speed;
        for (auto word = line.words.rbegin(); word != line.words.rend() && !hasText(*word, "\""); ++word) {
            speed = std::max(speed, infinibandSpeed(*word));
        }
        addCable({*m_entry, *port}, {nodeWith(*guid, role, outermostQuoted(rest, '"')), *farPort}, speed, line);
    }

    void readPortLine(const Line& line) {
        const Words near = line.words;
        const auto dash = std::ranges::find(near, "-");
        const Words far = dash == near.end() ? Words() : Words(dash + 1, near.end());
        const std::string_view descriptions = outermostQuoted(line.text, '\'');
        const std::size_t split = descriptions.find("' - '");
        const DeviceIndex node = nodeWith(near[3], *roleOfPortLine(near), descriptions.substr(0, split));
        m_nodes[node].ports = std::max(m_nodes[node].ports, *portNumber(near[2]));
        m_nodes[node].isListed = true;
        if (const auto role = roleOfPortLine(far)) {
            const DeviceIndex peer =
                nodeWith(far[3], *role, split == std::string_view::npos ? "" : descriptions.substr(split + 5));
            addCable({node, *portNumber(near[2])}, {peer, *portNumber(far[2])},
                     infinibandSpeed(fmt::format("{}{}", near[4], near[5])), line);
        }
    }

    void addCable(Port near, Port far, BitsPerSecond speed, const Line& line) {
        const auto atNear = m_cableAt.find(near);
        const auto atFar = m_cableAt.find(far);
        if (atNear == m_cableAt.end() && atFar == m_cableAt.end()) {
            for (const Port& end : {near, far}) {
                m_cableAt[end] = m_cables.size();
                Count& first = m_nodes[end.first].firstPort;
                first = first == 0 ? end.second : std::min(first, end.second);
            }
            m_cables.push_back({near.first, far.first, speed});
        } else if (atNear == m_cableAt.end() || atFar == m_cableAt.end() || atNear->second != atFar->second) {
            m_warnings.add("line {}: an earlier line has another cable in one of these ports; that one is kept",
                           line.number);
        } else if (BitsPerSecond& known = m_cables[atNear->second].speed; known.value == 0) {
            known = speed;
        }
    }

    std::vector<SubnetNode> m_nodes;
    std::unordered_map<std::string, DeviceIndex> m_indexOf;
    std::vector<DeviceLink> m_cables;
    std::map<Port, std::size_t> m_cableAt;
    /// The node whose ports are being listed.
    std::optional<DeviceIndex> m_entry;
    Count m_failedQueries = 0;
    Warnings m_warnings;
};

} // namespace

std::unique_ptr<Reader> makeIbnetdiscoverReader() {
    return std::make_unique<IbnetdiscoverReader>();
}

} // namespace scalewright
