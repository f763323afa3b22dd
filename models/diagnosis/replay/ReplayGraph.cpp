#include "models/diagnosis/replay/ReplayGraph.h"

#include "models/diagnosis/replay/Meetings.h"
#include "models/diagnosis/replay/RankDependencies.h"

#include <map>

// What each event of a trace starts after. RankDependencies.cpp infers the edges, and Meetings.cpp joins the ranks.
//
// - A kernel follows the kernel before it on its stream, and its launch by the host.
// - A collective also follows the compute that was launched before it. It moves no data until it has begun on every
//   traced rank.
// - A kernel after cudaStreamWaitEvent, or in a graph, also follows what had finished on the other streams.
// - A kernel that started late also follows the last kernel to finish before it.
// - After a synchronisation, a blocking copy or a full launch queue, the host follows the kernel that it waited for.
//
// Each event keeps the delay that followed its last cause, so an unchanged replay gives the measured time. That checks
// the schedule, and not the dependencies.

namespace scalewright {
namespace {

/// Adds to a list the items that it lacks, and returns the place of each.
template <class Item>
std::vector<std::uint32_t> placesIn(std::vector<Item>& list, std::map<Item, std::uint32_t>& known,
                                    const std::vector<Item>& items) {
    std::vector<std::uint32_t> places(items.size());
    std::ranges::transform(items, places.begin(), [&](const Item& item) {
        const auto [found, isNew] = known.try_emplace(item, list.size());
        if (isNew) {
            list.push_back(item);
        }
        return found->second;
    });
    return places;
}

class ReplayGraphBuilder {
public:
    explicit ReplayGraphBuilder(const JobTraces& job) : m_matched(matchRanks(job)) {
        std::map<std::string, std::uint32_t> names;
        std::map<TracedCall, std::uint32_t> calls;
        std::size_t nodes = 0;
        m_ranks.reserve(job.traces().size());
        for (const auto& trace : job.traces()) {
            m_ranks.push_back({*trace, RankDependencies(*trace), placesIn(m_graph.names, names, trace->names),
                               placesIn(m_graph.calls, calls, trace->calls),
                               std::vector(trace->kernels.size(), noReplayIndex)});
            nodes += trace->kernels.size() + trace->hostWaits.size() + 2;
        }
        m_graph.nodes.reserve(nodes);
        m_graph.meetings.resize(m_matched.meetings.size());
        for (std::uint32_t meeting = 0; meeting < m_matched.meetings.size(); ++meeting) {
            for (const auto [trace, kernel] : m_matched.meetings[meeting].members) {
                m_ranks[trace].meetings[kernel] = meeting;
            }
        }
    }

    Result<ReplayGraph> build(const std::stop_token& stop) {
        using Turn = std::pair<Seconds, std::uint32_t>;
        std::priority_queue<Turn, std::vector<Turn>, std::greater<>> turns;
        const auto queue = [&](std::uint32_t rank) {
            if (!m_ranks[rank].events.isDone()) {
                turns.emplace(m_ranks[rank].events.nextTime() + m_matched.shifts[rank], rank);
            }
        };
        for (std::uint32_t rank = 0; rank < m_ranks.size(); ++rank) {
            queue(rank);
        }
        while (!turns.empty()) {
            if (stop.stop_requested()) {
                return cancelled();
            }
            const auto [time, rank] = turns.top();
            turns.pop();
            addNode(rank, time);
            queue(rank);
        }
        for (std::size_t rank = 0; rank < m_ranks.size(); ++rank) {
            m_graph.ranks.emplace_back(m_ranks[rank].events.rank()).origin += m_matched.shifts[rank];
        }
        return std::move(m_graph);
    }

private:
    struct Rank {
        const KernelTrace& trace;
        RankDependencies events;
        /// The graph's indices for the trace's names and calls, and the meeting of each kernel.
        std::vector<std::uint32_t> names;
        std::vector<std::uint32_t> calls;
        std::vector<std::uint32_t> meetings;
    };

    void addNode(std::uint32_t index, Seconds time) {
        Rank& rank = m_ranks[index];
        const auto place = static_cast<std::uint32_t>(m_graph.nodes.size());
        ReplayNode node{.firstEdge = static_cast<std::uint32_t>(m_graph.edges.size()), .rank = index};
        if (const std::uint32_t next = rank.events.nextKernel(); next != noReplayIndex) {
            const TracedKernel& kernel = rank.trace.kernels[next];
            node.isKernel = true;
            node.kind = kernel.kind;
            node.name = rank.names[kernel.name];
            node.call = node.communicates() ? rank.calls[kernel.call] : 0;
            node.meeting = rank.meetings[next];
            if (node.meeting != noReplayIndex) {
                node.peerWait = m_matched.meetings[node.meeting].complete - time;
                m_graph.meetings[node.meeting].push_back(place);
            }
            node.duration = std::max(Seconds(), kernel.end - kernel.start - node.peerWait);
        }
        m_graph.nodes.push_back(node);
        rank.events.addNext(place, m_graph.edges);
    }

    MatchedRanks m_matched;
    std::vector<Rank> m_ranks;
    ReplayGraph m_graph;
};

} // namespace

Result<ReplayGraph> buildReplayGraph(const JobTraces& job, const std::stop_token& stop) {
    return ReplayGraphBuilder(job).build(stop);
}

} // namespace scalewright
