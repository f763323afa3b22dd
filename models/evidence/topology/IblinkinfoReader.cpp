// The two layouts of rdma-core's iblinkinfo. By default a heading names each node, and a cable's far end has a LID and
// a description but no GUID. With -l both ends have a GUID, and nothing says which nodes are switches.

#include "models/core/QuantityText.h"
#include "models/evidence/Formats.h"
#include "models/evidence/input/Fields.h"
#include "models/evidence/topology/SubnetListing.h"

#include <array>
#include <set>

namespace scalewright {
namespace {

/// One side of a line's arrow.
struct LinkEnd {
    std::string_view guid;
    Count lid = 0;
    Count port = 0;
    std::optional<std::string_view> description;
};

std::string_view takeLastWord(std::string_view& text) {
    text = trimmed(text);
    const std::size_t start = text.find_last_of(" \t") + 1;
    return std::exchange(text, text.substr(0, start)).substr(start);
}

/// From `GUID "description" LID PORT[  ]` or `GUID LID PORT[  ] "description"`. Only the LID and the port are always
/// there.
std::optional<LinkEnd> linkEndIn(std::string_view text) {
    LinkEnd end;
    std::string_view numbers = text.substr(0, text.find('"'));
    std::string_view before = numbers;
    if (numbers.size() < text.size()) {
        end.description = trimmed(outermostQuoted(text, '"'));
        numbers = hasText(numbers, "[") ? numbers : text.substr(text.rfind('"') + 1);
    }
    if (!hasText(numbers, "[")) {
        return std::nullopt;
    }
    numbers = numbers.substr(0, numbers.rfind('['));
    const auto port = portNumber(takeLastWord(numbers));
    const auto lid = parseCount(takeLastWord(numbers));
    const std::string_view guid = takeLastWord(trimmed(numbers).empty() ? before : numbers);
    end.guid = guid.starts_with("0x") ? guid : "";
    end.lid = lid.value_or(0);
    end.port = port.value_or(0);
    return port && lid ? std::optional(end) : std::nullopt;
}

/// From " 4X 25.78125 Gbps Active/  LinkUp", whose figure is a lane's signalling rate, as libibmad's dump.c prints it.
SubnetRate rateOfLink(std::string_view link) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 8> generations{{{"2.5", "SDR"},
                                                                                        {"5.0", "DDR"},
                                                                                        {"10.0", "QDR"},
                                                                                        {"14.0625", "FDR"},
                                                                                        {"25.78125", "EDR"},
                                                                                        {"53.125", "HDR"},
                                                                                        {"106.25", "NDR"},
                                                                                        {"212.5", "XDR"}}};
    std::string_view figures = link.substr(0, link.find("Gbps"));
    const auto* const generation =
        std::ranges::find(generations, takeLastWord(figures), [](const auto& each) { return each.first; });
    const std::string_view width = takeLastWord(figures);
    const Count lanes = parseCount(width.substr(0, width.find('X'))).value_or(0);
    if (generation == generations.end()) {
        return {};
    }
    return infinibandRate(lanes, hasText(link, "FDR10") ? "FDR10" : generation->second);
}

/// For a node that no heading names. An adapter's port has a GUID and a LID of its own, so it has one cable, unless
/// that is split into the single lanes of up to four planes.
SubnetRole likelyRole(const SubnetNode& node, Count wideCables) {
    constexpr Count mostPortsOfAdapter = 4;
    if (node.description.starts_with("MF") && hasText(node.description, ";")) {
        return node.description.ends_with("/RT") ? SubnetRole::Router : SubnetRole::Switch;
    }
    return node.ports > mostPortsOfAdapter || wideCables > 1 ? SubnetRole::Switch : SubnetRole::Adapter;
}

class IblinkinfoReader : public Reader {
public:
    void readLine(const Line& line) override {
        if (isTooLarge()) {
            return;
        }
        if (const std::size_t arrow = line.text.find("==("); arrow != std::string_view::npos) {
            readPort(line, arrow);
        } else if (const std::string_view text = trimmed(line.text); text.ends_with(':')) {
            readHeading(line.words, text.substr(0, text.size() - 1));
        } else {
            m_listing.noteFailedQuery(line.text);
        }
    }

    std::optional<Result<Reading>> finish() override {
        if (m_listing.subnet().nodes.empty()) {
            return std::nullopt;
        }
        if (isTooLarge()) {
            return fail("there are more than {} devices or {} cables, the most that are read", countText(mostDevices),
                        countText(mostListedLinks));
        }
        addCablesByAddress();
        settleRoles();
        return m_listing.finish("iblinkinfo");
    }

private:
    struct Heading {
        SubnetRole role = SubnetRole::Adapter;
        std::string guid;
        std::string description;
        /// Of a switch, from its first port's line.
        std::optional<Count> lid;
    };

    /// A LID and a description. Neither is unique alone: planes share a LID, and so do all ports with no subnet
    /// manager.
    using Address = std::pair<Count, std::string>;
    using AddressBook = std::map<Address, std::set<DeviceIndex>>;

    /// A cable whose far node may be listed later.
    struct AddressedCable {
        SubnetCable cable;
        AddressBook::iterator far;
        Count lineNumber = 0;
    };

    bool isTooLarge() const {
        return m_listing.isTooLarge() || std::ssize(m_nodesAt) > mostDevices ||
               std::ssize(m_addressed) > 2 * mostListedLinks;
    }

    void readHeading(Words words, std::string_view text) {
        const auto after = [&](std::string_view word) {
            const std::string_view rest = text.substr(std::min(text.find(word), text.size()));
            return std::string(
                clipped(trimmed(rest.substr(std::min(word.size(), rest.size()))), SubnetListing::longestDescription));
        };
        if ((words[0] == "Switch:" || words[0] == "Switch") && words.size() > 2 && words[1].starts_with("0x")) {
            m_heading = {SubnetRole::Switch, std::string(words[1]), after(words[1])};
        } else if (words[0] == "CA:" || words[0] == "Router:") {
            m_heading = {words[0] == "CA:" ? SubnetRole::Adapter : SubnetRole::Router, {}, after(words[0])};
        }
    }

    /// A node whose heading was lost in a paste has no description until a cable to it gives one.
    DeviceIndex nearNode(const LinkEnd& near) {
        if (near.description) {
            return m_listing.nodeWith(near.guid, SubnetRole::Adapter, *near.description);
        }
        const bool isUnderSwitch = m_heading.role == SubnetRole::Switch;
        DeviceIndex node = 0;
        if (!near.guid.empty()) {
            node = isUnderSwitch ? m_listing.nodeWith(near.guid, SubnetRole::Adapter, "")
                                 : m_listing.nodeWith(near.guid, m_heading.role, m_heading.description);
        } else if (isUnderSwitch && m_heading.lid.value_or(near.lid) == near.lid) {
            m_heading.lid = near.lid;
            node = m_listing.nodeWith(m_heading.guid, SubnetRole::Switch, m_heading.description);
        } else {
            node = m_listing.nodeWith(fmt::format("lid-{}", near.lid), SubnetRole::Switch, "");
        }
        m_hasKnownRole.insert(node);
        m_nodesAt[{near.lid, m_listing.node(node).description}].insert(node);
        return node;
    }

    void readPort(const Line& line, std::size_t arrow) {
        const std::size_t tip = line.text.find("==>", arrow);
        const auto near = linkEndIn(line.text.substr(0, arrow));
        const auto far = tip == std::string_view::npos ? std::nullopt : linkEndIn(line.text.substr(tip + 3));
        const std::string_view link = line.text.substr(arrow + 3, tip - arrow - 3);
        const bool isWhole = far && far->description && line.text.rfind('"') > line.text.find('"', tip);
        if (!near || (!isWhole && !hasText(link, "Down/"))) {
            m_listing.warnings().add("line {}: this port's line is damaged or names no far end, and is skipped",
                                     line.number);
            return;
        }
        const SubnetPort port{nearNode(*near), near->port};
        m_listing.node(port.node).isListed = true;
        notePort(port);
        if (!isWhole) {
            return;
        }
        SubnetCable cable{port, {0, far->port}, rateOfLink(link)};
        if (far->guid.empty()) {
            const Address address(far->lid, clipped(*far->description, SubnetListing::longestDescription));
            m_addressed.push_back({cable, m_nodesAt.try_emplace(address).first, line.number});
        } else {
            cable.to.node = m_listing.nodeWith(far->guid, SubnetRole::Adapter, *far->description);
            notePort(cable.to);
            m_listing.addCable(cable, line.number);
        }
    }

    void notePort(const SubnetPort& port) {
        Count& ports = m_listing.node(port.node).ports;
        ports = std::max(ports, port.number);
    }

    /// The node that has lost its heading, or else a new one.
    DeviceIndex nodeWithoutEntry(const Address& address) {
        const auto& [lid, description] = address;
        if (const auto nameless = m_nodesAt.find({lid, ""});
            nameless != m_nodesAt.end() && nameless->second.size() == 1) {
            const DeviceIndex node = *nameless->second.begin();
            m_listing.node(node).description = description;
            return node;
        }
        return m_listing.nodeWith(fmt::format("lid-{}-{}", lid, m_listing.subnet().nodes.size()), SubnetRole::Adapter,
                                  description);
    }

    /// A cable to an address that several nodes have is taken from the line of its other end.
    void addCablesByAddress() {
        for (auto& [cable, far, lineNumber] : m_addressed) {
            std::set<DeviceIndex>& nodes = far->second;
            if (nodes.empty()) {
                nodes.insert(nodeWithoutEntry(far->first));
            }
            if (nodes.size() == 1) {
                cable.to.node = *nodes.begin();
                notePort(cable.to);
                m_listing.addCable(cable, lineNumber);
            }
        }
        for (const auto& [cable, far, lineNumber] : m_addressed) {
            if (far->second.size() > 1 && !m_listing.hasCableAt(cable.from)) {
                m_listing.warnings().add(
                    "line {}: several devices have the far end's LID and description, so the cable "
                    "is left out; import the output of iblinkinfo -l",
                    lineNumber);
            }
        }
    }

    void settleRoles() {
        Subnet& subnet = m_listing.subnet();
        std::vector<Count> wideCables(subnet.nodes.size());
        for (const auto& [from, to, rate] : subnet.cables) {
            for (const DeviceIndex end : {from.node, to.node}) {
                wideCables[end] += rate.lanes == 1 ? 0 : 1;
            }
        }
        bool listsAdapters = false;
        for (DeviceIndex index = 0; index < subnet.nodes.size(); ++index) {
            SubnetNode& node = subnet.nodes[index];
            node.role = m_hasKnownRole.contains(index) ? node.role : likelyRole(node, wideCables[index]);
            listsAdapters |= node.role == SubnetRole::Adapter && node.isListed;
        }
        // With --switches-only, the switches' lines are the whole file.
        for (SubnetNode& node : subnet.nodes) {
            node.isListed |= !listsAdapters && node.role != SubnetRole::Switch;
        }
    }

    SubnetListing m_listing;
    Heading m_heading;
    AddressBook m_nodesAt;
    std::vector<AddressedCable> m_addressed;
    std::set<DeviceIndex> m_hasKnownRole;
};

} // namespace

std::unique_ptr<Reader> makeIblinkinfoReader() {
    return std::make_unique<IblinkinfoReader>();
}

} // namespace scalewright
