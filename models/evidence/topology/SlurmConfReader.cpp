// Slurm's topology.conf(5), and what `scontrol show topology` prints in the same syntax.

#include "models/evidence/Formats.h"
#include "models/evidence/input/Fields.h"
#include "models/evidence/topology/SlurmTopology.h"

#include <map>

namespace scalewright {
namespace {

/// By key, in lower case.
using SlurmSettings = std::map<std::string, std::string_view>;

/// In lower case; empty if the text does not start with `Key=`.
std::string leadingKey(std::string_view text) {
    constexpr std::size_t longestKey = 24;
    const std::size_t equals = text.substr(0, longestKey).find('=');
    const std::string_view key = trimmed(text.substr(0, equals == std::string_view::npos ? 0 : equals));
    return std::ranges::all_of(key, isLetter) ? folded(key) : std::string();
}

/// A value ends at a space, unless that is in quotes or brackets, or follows a comma.
std::size_t valueLength(std::string_view text) {
    bool isEnclosed = false;
    for (std::size_t index = 0; index < text.size(); ++index) {
        const char c = text[index];
        if (c == '"' || (!text.starts_with('"') && (c == '[' || c == ']'))) {
            isEnclosed = !isEnclosed;
        } else if (c == ' ' && !isEnclosed &&
                   (index == 0 || text[index - 1] != ',' || !leadingKey(text.substr(index)).empty())) {
            return index;
        }
    }
    return text.size();
}

Result<SlurmSettings> settingsIn(std::string_view text) {
    SlurmSettings settings;
    for (text = trimmed(text); !text.empty(); text = trimmed(text)) {
        const std::string key = leadingKey(text);
        if (key.empty()) {
            return fail("'{}' is not of the form Key=value", excerpt(text));
        }
        text.remove_prefix(text.find('=') + 1);
        if (text.starts_with(' ') && leadingKey(text).empty()) {
            text = trimmed(text);
        }
        std::string_view value = text.substr(0, valueLength(text));
        text.remove_prefix(value.size());
        if (value.size() > 1 && value.starts_with('"') && value.ends_with('"')) {
            value = value.substr(1, value.size() - 2);
        }
        if (hasText(value, "=")) {
            return fail("'{}' holds a second key; put a space, and no quote, between two settings", excerpt(value));
        }
        if (!settings.emplace(key, value == "(null)" ? "" : value).second) {
            return fail("{} is given twice", key);
        }
    }
    return settings;
}

/// From "4x4x2".
std::optional<SlurmTopology::Coordinates> torusSizeIn(std::string_view dims) {
    SlurmTopology::Coordinates size{};
    for (Count& along : size) {
        const std::size_t times = &along == &size.back() ? dims.size() : std::min(dims.find('x'), dims.size());
        along = parseCount(dims.substr(0, times)).value_or(0);
        if (along < 1 || along > mostDevices) {
            return std::nullopt;
        }
        dims.remove_prefix(std::min(times + 1, dims.size()));
    }
    return size;
}

class SlurmConfReader : public Reader {
public:
    void readLine(const Line& line) override {
        if (m_failure) {
            return;
        }
        std::string_view text = trimmed(line.whole.substr(0, line.whole.find('#')));
        const std::string key = leadingKey(text);
        const bool startsDefinition =
            key == "switchname" || key == "blockname" || key == "ringname" || key == "torusname";
        const bool wasWrapped = !m_definition.empty() && (key == "nodes" || key == "switches");
        if (startsDefinition || !(m_continues || wasWrapped)) {
            endDefinition();
            if (!startsDefinition) {
                noteInclude(line);
                return;
            }
            m_isRecognised = true;
            m_firstLine = line.number;
        }
        m_continues = text.ends_with('\\');
        text.remove_suffix(m_continues ? 1 : 0);
        append(text, !key.empty());
        if (std::max(line.whole.size(), m_definition.size()) > LineSplitter::longestWholeLine) {
            m_failure = fail("line {}: it is over 16 MiB long; write its names as ranges", m_firstLine).value();
        }
    }

    std::optional<Result<Reading>> finish() override {
        endDefinition();
        if (!m_isRecognised) {
            return std::nullopt;
        }
        return m_failure ? Result<Reading>(tl::unexpected(*m_failure)) : m_topology.finish();
    }

private:
    /// With each run of spaces and tabs as one space.
    void append(std::string_view text, bool startsWithKey) {
        m_definition += startsWithKey ? " " : "";
        for (const char c : text) {
            const bool isGap = c == ' ' || c == '\t';
            if (!isGap || !m_definition.ends_with(' ')) {
                m_definition += isGap ? ' ' : c;
            }
        }
    }

    void noteInclude(const Line& line) {
        if (line.words.size() == 2 && folded(line.words[0]) == "include" && isLetter(line.words[0].front())) {
            m_topology.warnings().add("line {}: the included file {} is not read; paste its lines in", line.number,
                                      excerpt(line.words[1]));
        }
    }

    void endDefinition() {
        m_continues = false;
        if (m_definition.empty() || m_failure) {
            return;
        }
        const auto defined = settingsIn(m_definition).and_then([this](SlurmSettings given) { return define(given); });
        if (!defined) {
            m_failure = fail("line {}: {}", m_firstLine, defined.error().message).value();
        }
        m_definition.clear();
    }

    Result<> define(SlurmSettings& settings) {
        static constexpr auto known =
            std::to_array<std::string_view>({"switchname", "blockname", "ringname", "torusname", "nodes", "switches",
                                             "linkspeed", "level", "blockindex", "blocksize", "blocksizes", "ringindex",
                                             "ringsize", "size", "dims", "placementdims", "anchors"});
        for (const auto& [key, value] : settings) {
            if (!hasWord(known, key)) {
                m_topology.warnings().add("line {}: '{}' is not a key of topology.conf, and is skipped", m_firstLine,
                                          key);
            }
        }
        if (settings.contains("blockname")) {
            return m_topology.addBlock(settings["blockname"], settings["nodes"]);
        }
        if (settings.contains("ringname")) {
            return m_topology.addRing(settings["nodes"]);
        }
        if (settings.contains("torusname")) {
            // A further line for each shape that a job may take says nothing about the links.
            return settings.contains("placementdims") ? Result<>() : defineTorus(settings["dims"], settings["nodes"]);
        }
        // Above the leaves, scontrol lists every node that is anywhere below.
        const bool listsDescendants = parseCount(settings["level"]) > 0 && !settings["switches"].empty();
        return m_topology.addSwitch(settings["switchname"], listsDescendants ? "" : settings["nodes"],
                                    settings["switches"]);
    }

    /// scontrol lists the nodes without their coordinates, so they fill the torus in that order.
    Result<> defineTorus(std::string_view dims, std::string_view nodes) {
        const auto size = torusSizeIn(dims);
        if (!size) {
            return fail("Dims is '{}'; a torus needs three sizes, as in Dims=4x4x2", excerpt(dims));
        }
        const Count before = m_topology.hostCount();
        return m_topology.addTorus(*size, {{{}, *size, std::string(nodes)}}).map([&] {
            const auto [x, y, z] = *size;
            if (real(m_topology.hostCount() - before) < real(x) * real(y) * real(z)) {
                m_topology.warnings().add("line {}: the torus has empty cells, which are taken to be its last; import "
                                          "topology.yaml to place its nodes",
                                          m_firstLine);
            }
        });
    }

    SlurmTopology m_topology;
    std::string m_definition;
    Count m_firstLine = 0;
    bool m_continues = false;
    bool m_isRecognised = false;
    std::optional<Error> m_failure;
};

} // namespace

std::unique_ptr<Reader> makeSlurmConfReader() {
    return std::make_unique<SlurmConfReader>();
}

} // namespace scalewright
