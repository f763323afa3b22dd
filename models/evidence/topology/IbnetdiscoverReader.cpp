// The two layouts of rdma-core's ibnetdiscover: an entry for each node with its ports below it, and with -p one line
// for each port.

#include "models/evidence/Formats.h"
#include "models/evidence/input/Fields.h"
#include "models/evidence/topology/SubnetListing.h"

#include <array>

namespace scalewright {
namespace {

/// From a word such as "4xNDR".
SubnetRate rateCalled(std::string_view word) {
    const std::size_t times = word.find('x');
    return times == std::string_view::npos
               ? SubnetRate()
               : infinibandRate(parseCount(word.substr(0, times)).value_or(0), word.substr(times + 1));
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
        if (m_listing.isTooLarge()) {
            return;
        }
        const Words words = line.words;
        const auto role = roleCalled(words[0] == "Hca" ? "Ca" : words[0], {"Ca", "Switch", "Rt"});
        if (role && words.size() >= 3 && portNumber(words[1]) && words[2].starts_with('"')) {
            readEntry(line, *role);
        } else if (isRecognised() && words[0].size() > 1 && words[0].starts_with('[') && isDigit(words[0][1])) {
            readPortOfEntry(line);
        } else if (roleOfPortLine(words)) {
            readPortLine(line);
        } else if (words[0].starts_with("vendid=")) {
            m_entry.reset();
        } else if (words[0].starts_with("sysimgguid=") && words[0] != "sysimgguid=0x0") {
            m_systemGuid = clipped(words[0], SubnetListing::longestDescription);
        } else {
            m_listing.noteFailedQuery(line.text);
        }
    }

    std::optional<Result<Reading>> finish() override {
        return isRecognised() ? std::optional(m_listing.finish("ibnetdiscover")) : std::nullopt;
    }

private:
    bool isRecognised() { return !m_listing.subnet().nodes.empty(); }

    void readEntry(const Line& line, SubnetRole role) {
        std::string_view rest = line.text;
        m_entry.reset();
        if (const auto guid = takeEnclosed(rest, '"', '"')) {
            m_entry = m_listing.nodeWith(*guid, role, outermostQuoted(rest, '"'));
            SubnetNode& node = m_listing.node(*m_entry);
            node.role = role;
            node.ports = *portNumber(line.words[1]);
            node.isListed = true;
            node.systemGuid = std::exchange(m_systemGuid, {});
        }
    }

    void readPortOfEntry(const Line& line) {
        std::string_view rest = line.text;
        const auto port = portNumber(takeEnclosed(rest, '[', ']'));
        const auto guid = takeEnclosed(rest, '"', '"');
        const auto farPort = portNumber(takeEnclosed(rest, '[', ']'));
        if (!m_entry || !port || !guid || !farPort) {
            if (port) {
                m_listing.warnings().add("line {}: this port's line is damaged or under no device, and is skipped",
                                         line.number);
            }
            return;
        }
        const SubnetRole role = roleCalled(guid->substr(0, 2), {"H-", "S-", "R-"}).value_or(SubnetRole::Adapter);
        SubnetRate rate;
        for (auto word = line.words.rbegin(); word != line.words.rend() && !hasText(*word, "\""); ++word) {
            rate = rate.lanes > 0 ? rate : rateCalled(*word);
        }
        const DeviceIndex peer = m_listing.nodeWith(*guid, role, outermostQuoted(rest, '"'));
        m_listing.addCable({{*m_entry, *port}, {peer, *farPort}, rate}, line.number);
    }

    void readPortLine(const Line& line) {
        const Words near = line.words;
        const auto dash = std::ranges::find(near, "-");
        const Words far = dash == near.end() ? Words() : Words(dash + 1, near.end());
        const std::string_view descriptions = outermostQuoted(line.text, '\'');
        const std::size_t split = descriptions.find("' - '");
        const SubnetPort port{m_listing.nodeWith(near[3], *roleOfPortLine(near), descriptions.substr(0, split)),
                              *portNumber(near[2])};
        SubnetNode& node = m_listing.node(port.node);
        node.ports = std::max(node.ports, port.number);
        node.isListed = true;
        if (const auto role = roleOfPortLine(far)) {
            const DeviceIndex peer = m_listing.nodeWith(
                far[3], *role, split == std::string_view::npos ? "" : descriptions.substr(split + 5));
            m_listing.addCable({port, {peer, *portNumber(far[2])}, rateCalled(fmt::format("{}{}", near[4], near[5]))},
                               line.number);
        }
    }

    SubnetListing m_listing;
    /// The node whose ports are being listed.
    std::optional<DeviceIndex> m_entry;
    /// Of the entry that comes next.
    std::string m_systemGuid;
};

} // namespace

std::unique_ptr<Reader> makeIbnetdiscoverReader() {
    return std::make_unique<IbnetdiscoverReader>();
}

} // namespace scalewright
