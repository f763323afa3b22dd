#include "models/fabric/flows/RouterDemands.h"

#include <algorithm>

namespace scalewright {
namespace {

/// A domain's ports, plane by plane.
using PlanePorts = std::vector<std::vector<NodePort>>;

PlanePorts portsOf(const JobDomain& domain, const LinkGraph& graph) {
    PlanePorts planes;
    for (const Vertex node : domain) {
        for (const NodePort& port : graph.ports[node]) {
            const auto plane =
                std::ranges::find(planes, port.plane, [](const auto& ports) { return ports.front().plane; });
            (plane == planes.end() ? planes.emplace_back() : *plane).push_back(port);
        }
    }
    return planes;
}

class Striper {
public:
    Striper(const LinkGraph& graph, const Transfers& transfers)
        : m_transfers(transfers),
          m_demands{LinkBytes(graph.links.size()), std::vector<std::vector<RouterDemand>>(graph.ports.size())},
          m_mergedSize(graph.ports.size()), m_placeOf(graph.ports.size(), unlisted) {}

    /// False if the two share no plane.
    bool add(const Transfer& transfer, const PlanePorts& from, const PlanePorts& to) {
        double ports = 0;
        forEachPlane(from, to, [&](const auto& out, const auto& in) {
            ports += real(std::min(std::ssize(out), std::ssize(in)));
        });
        const double connections = transfer.pairs * std::max(1.0, ports / real(m_transfers.lanes));
        forEachPlane(from, to, [&](const auto& out, const auto& in) {
            const double share = real(std::min(std::ssize(out), std::ssize(in))) / ports;
            (this->*(m_transfers.crossesRails ? &Striper::joinAll : &Striper::joinInOrder))(
                out, in, transfer.bytes * share, connections * share);
        });
        return ports > 0;
    }

    RouterDemands finish() {
        for (Vertex router = 0; router < m_demands.to.size(); ++router) {
            merge(router);
        }
        return std::move(m_demands);
    }

private:
    static constexpr std::size_t unlisted = ~std::size_t();

    template <class Visit>
    static void forEachPlane(const PlanePorts& from, const PlanePorts& to, Visit visit) {
        for (const std::vector<NodePort>& out : from) {
            for (const std::vector<NodePort>& in : to) {
                if (out.front().plane == in.front().plane) {
                    visit(out, in);
                }
            }
        }
    }

    void joinAll(std::span<const NodePort> out, std::span<const NodePort> in, double bytes, double connections) {
        const double pairs = real(std::ssize(out) * std::ssize(in));
        for (const NodePort& from : out) {
            for (const NodePort& to : in) {
                join(from, to, bytes / pairs, connections / pairs);
            }
        }
    }

    /// Each end's ports take equal stretches of the transfer, one after another. So like ends keep to their rails.
    void joinInOrder(std::span<const NodePort> out, std::span<const NodePort> in, double bytes, double connections) {
        const std::size_t whole = out.size() * in.size();
        for (std::size_t at = 0, from = 0, to = 0; at < whole;) {
            const std::size_t next = std::min((from + 1) * in.size(), (to + 1) * out.size());
            const double share = static_cast<double>(next - at) / static_cast<double>(whole);
            join(out[from], in[to], bytes * share, connections * share);
            from += next == (from + 1) * in.size() ? 1 : 0;
            to += next == (to + 1) * out.size() ? 1 : 0;
            at = next;
        }
    }

    void join(const NodePort& from, const NodePort& to, double bytes, double connections) {
        m_demands.placed[from.out] += bytes;
        m_demands.placed[to.out + 1] += bytes;
        if (from.router != to.router) {
            constexpr std::size_t slack = 256;
            std::vector<RouterDemand>& list = m_demands.to[to.router];
            list.push_back({bytes, static_cast<float>(connections), from.router});
            if (list.size() > 2 * m_mergedSize[to.router] + slack) {
                merge(to.router);
            }
        }
    }

    void merge(Vertex router) {
        std::vector<RouterDemand>& list = m_demands.to[router];
        std::size_t kept = 0;
        for (const RouterDemand& demand : list) {
            if (std::size_t& place = m_placeOf[demand.from]; place == unlisted) {
                place = kept;
                list[kept++] = demand;
            } else {
                list[place].bytes += demand.bytes;
                list[place].connections += demand.connections;
            }
        }
        list.resize(kept);
        m_mergedSize[router] = kept;
        for (const RouterDemand& demand : list) {
            m_placeOf[demand.from] = unlisted;
        }
    }

    const Transfers& m_transfers;
    RouterDemands m_demands;
    std::vector<std::size_t> m_mergedSize;
    std::vector<std::size_t> m_placeOf;
};

void addBystanders(const LinkGraph& graph, std::span<const JobDomain> bystanders, const Transfers& transfers,
                   Striper& striper) {
    if (bystanders.size() < 2) {
        return;
    }
    std::vector<PlanePorts> ports(bystanders.size());
    std::ranges::transform(bystanders, ports.begin(), [&](const JobDomain& domain) { return portsOf(domain, graph); });
    // Among a few, a large alltoall would be a few heavy flows, which no job near this one sends.
    constexpr std::size_t mostToEach = 4;
    const std::size_t others = ports.size() - 1;
    std::size_t sent = 0;
    for (const Transfer& transfer : transfers.all) {
        if (transfer.from == 0 && sent < mostToEach * others) {
            const std::size_t step = 1 + sent++ % others;
            for (std::size_t from = 0; from < ports.size(); ++from) {
                striper.add(transfer, ports[from], ports[(from + step) % ports.size()]);
            }
        }
    }
}

} // namespace

Result<RouterDemands> stripeOverPorts(const LinkGraph& graph, const NodePlaces& places, const Transfers& transfers) {
    std::vector<PlanePorts> ports(places.domains.size());
    std::ranges::transform(places.domains, ports.begin(),
                           [&](const JobDomain& domain) { return portsOf(domain, graph); });
    Striper striper(graph, transfers);
    for (std::size_t first = 0; first < ports.size(); first += static_cast<std::size_t>(places.domainsEach)) {
        for (const Transfer& transfer : transfers.all) {
            if (!striper.add(transfer, ports[first + transfer.from], ports[first + transfer.to])) {
                return fail("Two nodes of the job have no working rail in common. Repair the faults, or join the "
                            "rails with a tier of spines.");
            }
        }
    }
    addBystanders(graph, places.bystanders, transfers, striper);
    return striper.finish();
}

} // namespace scalewright
