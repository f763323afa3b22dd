// Slurm's topology.yaml(5): a list of topologies, of which the cluster's default is read.

#include "models/evidence/Formats.h"
#include "models/evidence/input/Fields.h"
#include "models/evidence/topology/SlurmTopology.h"

#include <yaml-cpp/yaml.h>

#include <array>

namespace scalewright {
namespace {

constexpr std::size_t largestYaml = std::size_t{16} << 20;
constexpr std::array<std::string_view, 5> topologyKinds{"tree", "block", "ring", "torus3d", "flat"};

/// A null node if there is no such member.
YAML::Node memberOf(const YAML::Node& map, const char* key) {
    return map.IsMap() && map[key] ? map[key] : YAML::Node();
}

/// A scalar, or a list of scalars as a hostlist.
std::string textIn(const YAML::Node& map, const char* key) {
    const YAML::Node value = memberOf(map, key);
    if (!value.IsSequence()) {
        return value.IsNull() ? "" : value.as<std::string>();
    }
    std::string list;
    for (const YAML::Node& item : value) {
        list += item.as<std::string>() + ",";
        if (list.size() > largestYaml) {
            throw YAML::Exception(value.Mark(), "the list is too long");
        }
    }
    return list;
}

SlurmTopology::Coordinates coordinatesIn(const YAML::Node& map, const char* key, Count least) {
    const auto along = [&](const char* axis) {
        const std::string text = textIn(memberOf(map, key), axis);
        const Count value = text.empty() ? 0 : parseCount(text).value_or(-1);
        if (value < least || value > mostDevices) {
            throw YAML::Exception(map.Mark(), fmt::format("{} needs x, y and z, each from {}", key, least));
        }
        return value;
    };
    return {along("x"), along("y"), along("z")};
}

Result<> addTorusFrom(const YAML::Node& torus, SlurmTopology& topology) {
    const SlurmTopology::Coordinates size = coordinatesIn(torus, "dims", 1);
    std::vector<SlurmTopology::Region> regions{{{}, size, textIn(torus, "nodes")}};
    std::size_t bytes = 0;
    for (const YAML::Node& region : memberOf(torus, "regions")) {
        regions.push_back(
            {coordinatesIn(region, "anchor", 0), coordinatesIn(region, "dims", 1), textIn(region, "nodes")});
        bytes += regions.back().nodes.size();
        if (bytes > largestYaml) {
            return fail("the regions' lists are too long");
        }
    }
    return topology.addTorus(size, regions);
}

Result<> addDefinitions(const YAML::Node& entry, SlurmTopology& topology) {
    Result<> added;
    const auto addEach = [&](const char* kind, const char* list, const auto& add) {
        for (const YAML::Node& item : memberOf(memberOf(entry, kind), list)) {
            added = added.and_then([&] {
                return add(item).map_error([&](const Error& error) {
                    return Error{fmt::format("line {}: {}", item.Mark().line + 1, error.message)};
                });
            });
        }
    };
    addEach("tree", "switches", [&](const YAML::Node& item) {
        return topology.addSwitch(textIn(item, "switch"), textIn(item, "nodes"), textIn(item, "children"));
    });
    addEach("block", "blocks",
            [&](const YAML::Node& item) { return topology.addBlock(textIn(item, "block"), textIn(item, "nodes")); });
    addEach("ring", "rings", [&](const YAML::Node& item) { return topology.addRing(textIn(item, "nodes")); });
    addEach("torus3d", "toruses", [&](const YAML::Node& item) { return addTorusFrom(item, topology); });
    return added;
}

Result<Reading> readTopologies(const YAML::Node& list) {
    std::size_t chosen = 0;
    while (chosen < list.size() && !memberOf(list[chosen], "cluster_default").as<bool>(false)) {
        ++chosen;
    }
    const bool hasDefault = chosen < list.size();
    const YAML::Node entry = list[hasDefault ? chosen : 0];
    const std::string name = excerpt(textIn(entry, "topology"));
    SlurmTopology topology;
    if (list.size() > 1) {
        topology.warnings().add("of {} topologies only '{}' is read, as {}", list.size(), name,
                                hasDefault ? "it is the cluster_default"
                                           : "it is first and none is the cluster_default");
    }
    return addDefinitions(entry, topology).map([&] {
        Reading reading = topology.finish();
        if (reading.fabric->devices.empty()) {
            reading.warnings.push_back(fmt::format("'{}' is flat or empty, so it names no node", name));
        }
        return reading;
    });
}

/// Keeps the lines of the list, so that it is also found inside a ConfigMap or a page of notes.
class SlurmYamlReader : public Reader {
public:
    void readLine(const Line& line) override {
        const std::size_t indent = line.whole.find_first_not_of(" \t");
        const std::string_view text = line.whole.substr(std::min(indent, line.whole.size()));
        if (m_hasEnded || text.starts_with('#') || (!m_listIndent && !text.starts_with('-'))) {
            return;
        }
        const std::size_t keyStart = std::min(text.find_first_not_of("- \t{\"'"), text.size());
        const std::string_view key = text.substr(keyStart, text.find_first_of(":\"' ", keyStart) - keyStart);
        const bool isKey = hasText(text.substr(keyStart + key.size(), 3), ":");
        if (!m_listIndent) {
            if (!isKey || !(key == "topology" || key == "cluster_default" || hasWord(topologyKinds, key))) {
                return;
            }
            m_listIndent = indent;
            m_linesBefore = line.number - 1;
            m_lastLine = m_linesBefore;
        }
        if (indent < *m_listIndent ||
            (indent == *m_listIndent && (!text.starts_with('-') || text.starts_with("---")))) {
            m_hasEnded = true;
            return;
        }
        m_sawName |= hasText(line.text, "topology");
        m_sawKind |= std::ranges::any_of(topologyKinds, [&](std::string_view kind) {
            return (isKey && key == kind) || hasText(line.text, fmt::format(" {}:", kind));
        });
        m_yaml.append(std::min<std::size_t>(line.number - m_lastLine - 1, largestYaml), '\n');
        m_yaml.append(line.whole).push_back('\n');
        m_lastLine = line.number;
        m_hasEnded = m_yaml.size() > largestYaml;
    }

    std::optional<Result<Reading>> finish() override {
        if (!m_sawName || !m_sawKind) {
            return std::nullopt;
        }
        if (m_yaml.size() > largestYaml) {
            return fail("the YAML is over 16 MiB; write its names as ranges");
        }
        try {
            // The lines above the list are left blank, so that messages give the file's line numbers.
            return readTopologies(
                YAML::Load(m_yaml.insert(0, std::min<std::size_t>(m_linesBefore, largestYaml), '\n')));
        } catch (const YAML::Exception& error) {
            return fail("line {}: this is not a valid topology.yaml: {}", std::max(1, error.mark.line + 1),
                        excerpt(error.msg));
        }
    }

private:
    std::string m_yaml;
    std::optional<std::size_t> m_listIndent;
    Count m_linesBefore = 0;
    Count m_lastLine = 0;
    bool m_hasEnded = false;
    bool m_sawName = false;
    bool m_sawKind = false;
};

} // namespace

std::unique_ptr<Reader> makeSlurmYamlReader() {
    return std::make_unique<SlurmYamlReader>();
}

} // namespace scalewright
