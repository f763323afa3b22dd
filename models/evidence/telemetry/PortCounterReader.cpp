#include "models/evidence/Formats.h"
#include "models/evidence/ResultsReader.h"
#include "models/evidence/input/LogText.h"

#include <nlohmann/json.hpp>

#include <array>
#include <map>

namespace scalewright {
namespace {

struct CounterName {
    std::string_view name;
    std::optional<double> PortCounters::* member;
};

/// The counters of mlx5, bnxt, ionic and InfiniBand that mean the same, going by their names.
constexpr std::array<CounterName, 19> counterNames{{
    {"np_ecn_marked_roce_packets", &PortCounters::ecnMarked},
    {"rx_rdma_ecn_pkts", &PortCounters::ecnMarked},
    {"np_cnp_sent", &PortCounters::cnpSent},
    {"tx_rdma_cnp_pkts", &PortCounters::cnpSent},
    {"rx_pause_ctrl_phy", &PortCounters::pauseFramesReceived},
    {"rx_pause_frames", &PortCounters::pauseFramesReceived},
    {"rx_pfc_frames", &PortCounters::pauseFramesReceived},
    {"rx_discards_phy", &PortCounters::portDiscards},
    {"tx_discards_phy", &PortCounters::portDiscards},
    {"rx_stat_discard", &PortCounters::portDiscards},
    {"tx_stat_discard", &PortCounters::portDiscards},
    {"PortXmitDiscards", &PortCounters::portDiscards},
    {"port_xmit_discards", &PortCounters::portDiscards},
    {"rx_out_of_buffer", &PortCounters::hostBufferDrops},
    {"out_of_buffer", &PortCounters::hostBufferDrops},
    {"resp_rx_outof_buf", &PortCounters::hostBufferDrops},
    {"rx_total_ring_discards", &PortCounters::hostBufferDrops},
    {"PortXmitWait", &PortCounters::transmitWaitTicks},
    {"port_xmit_wait", &PortCounters::transmitWaitTicks},
}};

/// Reads `ethtool -S`, `perfquery`, `rdma statistic` and a grep over the counters in sysfs.
class PortCounterReader : public ResultsReader {
public:
    void readLine(const Line& line) override {
        // With one line a host, the file as a whole does not show that its labels are pdsh's.
        const bool mayNameHost = line.label.empty() && line.words.size() > 1 && line.words[0].ends_with(':');
        const std::string_view host = mayNameHost ? splitTaskLabel(line.text, true).label : std::string_view();
        m_host = host.empty() ? line.label : host;
        const Words words = line.words.subspan(host.empty() ? 0 : 1);
        const std::string_view last = words.back();
        if (last == "statistics:" && hasWord(words, "NIC")) {
            choosePort("");
        } else if (hasText(line.text, "# Port") && hasText(line.text, "counters: ")) {
            const std::string_view name = textAfter(line.text, "counters:");
            choosePort(name.substr(0, name.find('(')));
        } else if (!isDigit(last.back())) {
            return;
        } else if (words[0] == "link" && words.size() > 3 && hasText(words[1], "/")) {
            for (std::size_t i = 2; i + 1 < words.size(); ++i) {
                add(words[1], words[i], words[i + 1]);
            }
        } else if (const std::size_t colon = last.rfind(':'); colon != std::string_view::npos) {
            readJoined(last.substr(0, colon), last.substr(colon + 1));
        } else if (words.size() >= 2 && words[words.size() - 2].ends_with(':')) {
            const std::string_view name = words[words.size() - 2];
            if (words.size() == 2 || !isRing(words[words.size() - 3])) {
                add("", name.substr(0, name.size() - 1), last);
            }
        }
    }

    void readJson(const Json& document) override { readTaskJson("", document); }

    void readTaskJson(std::string_view label, const Json& document) override {
        m_host = label;
        if (!document.is_array()) {
            return;
        }
        for (const Json& link : document) {
            if (!link.contains("ifname")) {
                continue;
            }
            const std::string port = textOf(memberOf(link, "ifname")) + "/" + textOf(memberOf(link, "port"));
            for (const CounterName& counter : counterNames) {
                add(port, counter.name, textOf(memberOf(link, counter.name)));
            }
        }
    }

    std::optional<Result<Reading>> finish() override {
        std::vector<PortCounters> ports;
        std::map<std::string, Count> unnamedOfHost;
        for (const OpenPort& port : m_ports) {
            unnamedOfHost[port.host] += port.name.empty() ? 1 : 0;
            PortCounters& counters =
                ports.emplace_back(PortCounters{std::string(trimmed(taskName(port.host) + " " + port.name))});
            for (const auto& [place, value] : port.values) {
                std::optional<double>& sum = counters.*counterNames.at(place).member;
                sum = sum.value_or(0) + value;
            }
        }
        if (std::ranges::any_of(unnamedOfHost, [](const auto& host) { return host.second > 1; })) {
            warnings().add("the lists of counters name no port, so each counts as one; do not mix snapshots of a port");
        }
        if (m_hasSnapshots) {
            warnings().add("a port is listed more than once with different counts; the last are kept");
        }
        return m_ports.empty()
                   ? std::nullopt
                   : std::optional(readingAs("fabric-counters", resultsFrom(CounterSnapshot{std::move(ports)})));
    }

private:
    struct OpenPort {
        std::string host;
        std::string name;
        /// By place in counterNames.
        std::map<std::size_t, double> values;
    };

    static bool isRing(std::string_view word) {
        return word.size() > 3 && word[0] == '[' && isDigit(word[1]) && word.ends_with("]:");
    }

    /// "PortXmitWait:....12", or "/sys/class/infiniband/mlx5_0/ports/1/counters/port_xmit_wait:12".
    void readJoined(std::string_view path, std::string_view value) {
        value.remove_prefix(value.find_first_not_of('.'));
        const std::size_t slash = path.rfind('/');
        if (slash == std::string_view::npos) {
            add("", path, value);
        } else {
            const std::string_view folder = path.substr(0, slash);
            add(folder.substr(0, folder.rfind('/')), path.substr(slash + 1), value);
        }
    }

    void choosePort(std::string_view name) {
        const std::pair key{m_host, excerpt(name)};
        if (const auto found = m_places.find(key); found != m_places.end() && !key.second.empty()) {
            m_port = found->second;
        } else if (admitRun()) {
            m_port = m_places[key] = m_ports.size();
            m_ports.push_back({key.first, key.second});
        }
        if (m_port) {
            m_lastPorts[m_ports[*m_port].host] = *m_port;
        }
    }

    /// With no `port`, the counter belongs to the port above it.
    void add(std::string_view port, std::string_view name, std::string_view value) {
        const std::size_t place = std::ranges::find(counterNames, name, &CounterName::name) - counterNames.begin();
        const auto amount = place < counterNames.size() ? parseAmount(value) : std::nullopt;
        if (!amount) {
            return;
        }
        if (port.empty() && m_port && m_ports[*m_port].host != m_host) {
            const auto last = m_lastPorts.find(m_host);
            m_port = last == m_lastPorts.end() ? std::nullopt : std::optional(last->second);
        }
        if (!port.empty() || !m_port || (m_ports[*m_port].name.empty() && m_ports[*m_port].values.contains(place))) {
            choosePort(port);
        }
        if (m_port) {
            double& kept = m_ports[*m_port].values.emplace(place, *amount).first->second;
            m_hasSnapshots = m_hasSnapshots || kept != *amount;
            kept = *amount;
        }
    }

    std::vector<OpenPort> m_ports;
    /// By host and name.
    std::map<std::pair<std::string, std::string>, std::size_t> m_places;
    /// By host.
    std::map<std::string, std::size_t> m_lastPorts;
    std::string m_host;
    std::optional<std::size_t> m_port;
    bool m_hasSnapshots = false;
};

} // namespace

std::unique_ptr<Reader> makePortCounterReader() {
    return std::make_unique<PortCounterReader>();
}

} // namespace scalewright
