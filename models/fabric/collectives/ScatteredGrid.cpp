#include "models/fabric/collectives/ScatteredGrid.h"

#include "models/fabric/routing/ShapedCuts.h"

namespace scalewright {
namespace {

class RandomCrossing {
public:
    RandomCrossing(const SpreadGroup& spread, const ShapedCrossing& way, const RandomSends& sends, CutLoads& loads)
        : m_way(way), m_sends(sends), m_loads(loads), m_isDirect(spread.fabric.isDirect),
          m_rowsBelow(m_isDirect ? real(way.run.nodesEach) : 1),
          m_rows(m_rowsBelow * std::max(1.0, real(way.domains) / real(way.cut.peers))),
          m_links(m_rows * busiestLinksOfRow(way.cut)), m_rate(way.soundRate() * (m_isDirect ? way.cut.nodeShare : 1)),
          m_tied(isClosed(way.cut) && way.cut.peers % 2 == 0 ? 2 / real(way.cut.peers) : 0) {
        const double units = spread.unitsOn(spread.fabric.nodes);
        m_mean = spread.unitsOn(way.run.nodesEach) / m_rowsBelow * sends.peers * units / std::max(1.0, units - 1) *
                 way.crossings * uniformLinkLoad(way.cut, way.active, spread.fabric.routing);
    }

    /// Routed by dimension, a link's transfers come from the dimensions below it, and go to those above.
    void addByDimension() {
        const double crowding = 1 / m_rowsBelow + m_rowsBelow / m_rows;
        DomainRun run = m_way.run;
        run.egress = m_rate;
        m_loads.add(m_way.index, run, {m_links, m_isDirect ? 0 : m_sends.flowsPerByte},
                    loadOf(m_mean, crowding, m_tied));
        for (const PairFault& fault : m_way.cut.faults) {
            const double offered = m_mean * shareAt(fault);
            if (fault.left > 0) {
                m_loads.add(m_way.index, {linksOfFault(), loadOf(offered, crowding, m_tied)}, m_rate * fault.left);
            } else {
                // The rows on its two sides share what cannot as well go the other way round.
                const double more = m_rows > 1 ? 1 + (1 - m_tied) / 2 : 2;
                m_loads.add(m_way.index, {2 * linksOfFault(), loadOf(offered * more, crowding / more, m_tied)}, m_rate);
            }
        }
    }

    /// A transfer whose two ends lie in a band of rows must stay in it, so the band's links share all of those. Bands
    /// of each width bound the time.
    void addAdaptive() {
        for (Count band = 1; real(band) < 2 * m_rows; band *= 2) {
            const double width = std::min(real(band), m_rows);
            const double mean = m_mean * width * width / m_rows;
            // In one of many rows they are few, and those that can go either way round take the idler.
            const ChanceLoad load = width == 1 && m_rows > 1 ? loadOf(mean * (1 - m_tied), 0, 0)
                                                             : loadOf(mean, 2 / width, m_tied) * (1 / width);
            m_loads.add(m_way.index, {m_links / width, load}, m_rate * (width < m_rows ? 1 : m_way.cut.usableShare));
            for (const PairFault& fault : m_way.cut.faults) {
                const double left = (width - 1 + fault.left) / width;
                if (left > 0 || m_rows <= 1) {
                    m_loads.add(m_way.index, {linksOfFault(), load * shareAt(fault)}, m_rate * (left > 0 ? left : 0.5));
                }
            }
        }
    }

private:
    /// The transfers that cross a link are a sum over a random matching, whose variance is Hoeffding's ("A
    /// combinatorial central limit theorem", 1951). `crowding` is one over the rows that they can come from, plus one
    /// over those that they can go to. `tied` is the share that sends half of itself the other way round.
    ChanceLoad loadOf(double mean, double crowding, double tied) const {
        // The means of the square and the cube of a transfer's part on the link, over that of the part itself.
        const double square = 1 - tied / 2;
        const double cube = 1 - tied * 3 / 4;
        // The chance that a given sender crosses. It falls evenly with the distance, which gives its square's factor.
        const double each = std::min(0.9 * square, mean / m_sends.peers * crowding * ownRowShare(m_way.cut));
        const double left = m_sends.leftToChance;
        return ChanceLoad{mean, mean * (square - each) * left,
                          mean * (cube - 3 * each * square + 9.0 / 4 * each * each) * left * (2 * left - 1)} *
               m_sends.size;
    }

    double shareAt(const PairFault& fault) const {
        return shareOfBusiest(m_way.cut, m_way.active, fault.from / m_way.run.nodesEach % m_way.cut.peers + 1);
    }

    /// The directions of the faulty links that one listed fault stands for.
    double linksOfFault() const { return 2 * real(m_way.cut.faultyPairs) / real(std::ssize(m_way.cut.faults)); }

    const ShapedCrossing& m_way;
    const RandomSends& m_sends;
    CutLoads& m_loads;
    bool m_isDirect;
    /// The rings or lines along this dimension: those of one domain, and all.
    double m_rowsBelow;
    double m_rows;
    double m_links;
    BytesPerSecond m_rate;
    /// The share of a ring's load that goes half way round.
    double m_tied;
    /// The transfers on the busiest link, on average.
    double m_mean = 0;
};

} // namespace

void crossGridAtRandom(const SpreadGroup& spread, const ShapedCrossing& way, const RandomSends& sends,
                       CutLoads& loads) {
    RandomCrossing crossing(spread, way, sends, loads);
    if (spread.fabric.routing == Routing::Adaptive) {
        crossing.addAdaptive();
    } else {
        crossing.addByDimension();
    }
}

} // namespace scalewright
