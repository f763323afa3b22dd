#pragma once

#include "tests/models/evidence/EvidenceSamples.h"

#include <map>
#include <string>
#include <vector>

// Made-up topology files.
namespace scalewright::testing {

/// Builds what ibnetdiscover would print. A GUID that starts with "S-" is a switch of 37 ports, as with SHARP.
class MadeUpSubnet {
public:
    void describe(const std::string& guid, const std::string& description) { m_descriptions[guid] = description; }

    void cable(const std::string& near, const std::string& far, const std::string& rate = "4xNDR") {
        const std::size_t nearPort = m_ports[near].size() + 1;
        const std::size_t farPort = m_ports[far].size() + (near == far ? 2 : 1);
        m_ports[near].push_back({far, farPort, rate});
        m_ports[far].push_back({near, nearPort, rate});
    }

    /// A new adapter with one cable.
    void plug(const std::string& description, const std::string& into, const std::string& rate = "4xNDR") {
        const std::string guid = fmt::format("H-{:016x}", m_descriptions.size());
        describe(guid, description);
        cable(guid, into, rate);
    }

    QByteArray text() {
        std::string text = "#\n# Topology file: generated on Thu Jan  1 00:00:00 2026\n#\n";
        for (const auto& [guid, ports] : m_ports) {
            text += fmt::format("\nvendid=0x2c9\n{} \"{}\"\t\t# \"{}\"\n",
                                guid.starts_with("S-") ? "Switch\t37" : "Ca\t1", guid, m_descriptions[guid]);
            for (std::size_t port = 0; port < ports.size(); ++port) {
                text += fmt::format("[{}]\t\"{}\"[{}]\t\t# \"{}\" lid 1 {}\n", port + 1, ports[port].guid,
                                    ports[port].port, m_descriptions[ports[port].guid], ports[port].rate);
            }
        }
        return QByteArray::fromStdString(text);
    }

private:
    struct FarEnd {
        std::string guid;
        std::size_t port = 0;
        std::string rate;
    };

    std::map<std::string, std::string> m_descriptions;
    std::map<std::string, std::vector<FarEnd>> m_ports;
};

/// gpu1 to gpu12 on two rails, the odd ones in one unit and the even ones in the other: 24 cables. Each of 4 leaves has
/// 3 cables to each of 2 spines: 24 more. A manager and an unnamed adapter make 50, and each spine has a SHARP node.
inline MadeUpSubnet twoUnitSubnet() {
    MadeUpSubnet subnet;
    for (int leaf = 0; leaf < 4; ++leaf) {
        subnet.describe(fmt::format("S-l{}", leaf), fmt::format("MF0;leaf{}:MQM9700/U1", leaf));
        for (int uplink = 0; uplink < 6; ++uplink) {
            subnet.cable(fmt::format("S-l{}", leaf), fmt::format("S-s{}", uplink % 2));
        }
    }
    for (int spine = 0; spine < 2; ++spine) {
        subnet.describe(fmt::format("S-s{}", spine), fmt::format("MF0;spine{}:MQM9700/U1", spine));
        subnet.plug("Mellanox Technologies Aggregation Node", fmt::format("S-s{}", spine));
    }
    for (int node = 12; node >= 1; --node) {
        for (int rail = 0; rail < 2; ++rail) {
            subnet.plug(fmt::format("gpu{} mlx5_{}", node, rail), fmt::format("S-l{}", (node + 1) % 2 * 2 + rail));
        }
    }
    subnet.plug("manager HCA-1", "S-s0", "4xEDR");
    subnet.plug("MT4129 ConnectX7   Mellanox Technologies", "S-l3");
    return subnet;
}

/// 8 nodes, 3 switches.
inline const QByteArray twoLeafConf = "# Nodes=not[1-9] are in a comment\n"
                                      "SwitchName=leaf1 Nodes=gpu[01-03,07]\n"
                                      "SwitchName=leaf2 Nodes=gpu[04-06],gpu08 LinkSpeed=100\n"
                                      "SwitchName=top Switches=leaf[1-2]\n";

/// As nvidia-smi prints it, with `link` between every two GPUs. The first `near` NICs are each beside a GPU.
inline QByteArray smiMatrix(int gpus, const char* link, int nics, int near) {
    const auto label = [&](int index) {
        return index < gpus ? fmt::format("GPU{}", index) : fmt::format("NIC{}", index - gpus);
    };
    std::string text = "\t\x1b[4m";
    for (int column = 0; column < gpus + nics; ++column) {
        text += label(column) + "\t";
    }
    text += "CPU Affinity\tNUMA Affinity\x1b[0m\n";
    for (int row = 0; row < gpus + nics; ++row) {
        text += label(row);
        for (int column = 0; column < gpus + nics; ++column) {
            const auto [low, high] = std::minmax(row, column);
            const char* across = high - gpus == low && low < near ? "PXB" : "SYS";
            const char* path = high < gpus ? link : across;
            text += fmt::format("\t{}", row == column ? " X " : path);
        }
        text += row < gpus ? "\t0-31\t0\n" : "\t\t\n";
    }
    return QByteArray::fromStdString(text + "\nLegend:\n\n  X    = Self\n\nNIC Legend:\n\n  NIC0: mlx5_0\n");
}

} // namespace scalewright::testing
