#include "models/evidence/nccl/Inference.h"

#include "models/evidence/nccl/BusFactor.h"

#include <algorithm>
#include <cmath>

namespace scalewright::nccl {
namespace {

FactorRange factorRangeOf(const Sweep& sweep) {
    FactorRange asPrinted;
    FactorRange asRetyped;
    for (const CollectiveRow& row : sweep.rows) {
        asPrinted.narrowTo(row);
        asRetyped.narrowTo(row, true);
    }
    return asPrinted.isEmpty() ? asRetyped : asPrinted;
}

struct RankRange {
    Count least = 1;
    Count most = mostRanks;

    bool allows(Count ranks) const { return least <= ranks && ranks <= most; }
};

/// Solves factor = limit x (n - 1) / n. Empty if no whole n does.
std::optional<RankRange> ranksGiving(FactorRange factor, double limit) {
    const auto ranksAt = [&](double f) { return f < limit ? std::min(limit / (limit - f), 1e9) : 1e9; };
    const RankRange range{static_cast<Count>(std::ceil(ranksAt(factor.low))),
                          std::min(mostRanks, static_cast<Count>(std::floor(ranksAt(factor.high))))};
    return range.least <= range.most ? std::optional(range) : std::nullopt;
}

/// What a table shows of the test that printed it. Each test's columns are set in its own file of nccl-tests.
class TableShape {
public:
    explicit TableShape(const Sweep& sweep)
        : m_sweep(sweep), m_factor(factorRangeOf(sweep)), m_shares(sweep.shares.value_or(0)) {
        for (const CollectiveRow& row : sweep.rows) {
            const bool checked = row.inPlace && row.inPlace->wrong;
            m_checksInPlace = m_checksInPlace || checked;
            m_skipsInPlace = m_skipsInPlace || (row.inPlace && !checked && row.outOfPlace && row.outOfPlace->wrong);
        }
    }

    bool fits(Collective collective) const {
        return fitsRoot(collective) && fitsRedop(collective) && fitsChecks(collective) && fitsNumbers(collective);
    }

    /// alltoallv prints what alltoall prints, and is only known by name.
    std::optional<Collective> onlyFit() const {
        std::vector<Collective> fitting;
        for (std::size_t i = 0; i < collectiveNames.size(); ++i) {
            if (const auto collective = static_cast<Collective>(i);
                collective != Collective::AllToAllV && fits(collective)) {
                fitting.push_back(collective);
            }
        }
        return fitting.size() == 1 ? std::optional(fitting.front()) : std::nullopt;
    }

    RankRange ranks(std::optional<Collective> collective) const {
        if (collective == Collective::AllToAllV) {
            return {};
        }
        if (m_shares > 1 && (!collective || isShared(*collective))) {
            return {m_shares, m_shares};
        }
        if (!collective) {
            // Two ranks of all_reduce and any number of sendrecv both give a factor of 1.
            return {};
        }
        if (collective == Collective::AllReduce) {
            return ranksGiving(m_factor, 2).value_or(RankRange());
        }
        const bool factorShowsRanks = isShared(*collective) && collective != Collective::Hypercube;
        return factorShowsRanks && !m_factor.allows(1) ? ranksGiving(m_factor, 1).value_or(RankRange()) : RankRange();
    }

private:
    using enum Collective;

    static bool isShared(Collective collective) {
        return collective != AllReduce && collective != Broadcast && collective != Reduce && collective != SendRecv;
    }

    bool fitsRoot(Collective collective) const {
        const bool rooted =
            collective == Broadcast || collective == Reduce || collective == Scatter || collective == Gather;
        return rooted == (m_sweep.kind.root.value_or(-1) >= 0);
    }

    bool fitsRedop(Collective collective) const {
        const std::string& redop = m_sweep.kind.redop;
        const bool reduces = !redop.empty() && redop != "none";
        const bool isOldLayout = !m_sweep.kind.root;
        switch (collective) {
        case AllReduce:
        case Reduce:
        case ReduceScatter:
            return reduces;
        case SendRecv:
            return reduces != isOldLayout;
        case AllGather:
            return !reduces && (!isOldLayout || !m_sweep.hasRedopHeading.value_or(false));
        case AllToAll:
        case AllToAllV:
            return !reduces && m_sweep.hasRedopHeading.value_or(true);
        case Hypercube:
            return redop.empty();
        default:
            return !reduces;
        }
    }

    bool fitsChecks(Collective collective) const {
        const bool neverChecksInPlace = collective == AllToAll || collective == AllToAllV || collective == SendRecv;
        return neverChecksInPlace ? !m_checksInPlace : !m_skipsInPlace;
    }

    bool fitsNumbers(Collective collective) const {
        if (collective == AllToAllV) {
            return true;
        }
        if (!isShared(collective)) {
            return m_shares <= 1 &&
                   (collective == AllReduce ? ranksGiving(m_factor, 2).has_value() : m_factor.allows(1));
        }
        // Before June 2020 these two printed busbw as their algbw.
        const bool mayPrintOne = !m_sweep.kind.root && (collective == AllGather || collective == ReduceScatter);
        return m_shares == 0 || m_factor.allows(busFactor(collective, m_shares)) ||
               (mayPrintOne && m_shares > 1 && m_factor.allows(1));
    }

    const Sweep& m_sweep;
    FactorRange m_factor;
    Count m_shares;
    bool m_checksInPlace = false;
    bool m_skipsInPlace = false;
};

/// A list can have lost its end unmarked, and an elided one can hide groups, so the table may overrule it.
bool holdsAgainst(const RankPlacement& listed, RankRange table) {
    if (!listed.ranks) {
        return false;
    }
    if (listed.isOpenEnded) {
        return table.least == *listed.ranks && table.most == *listed.ranks;
    }
    return listed.isContiguous ? *listed.ranks >= table.least : table.allows(*listed.ranks);
}

} // namespace

CollectiveRun identify(Sweep sweep, const TestContext& context) {
    const TableShape shape(sweep);
    CollectiveRun run{
        .collective = context.stated, .device = context.placement.device, .settings = context.settings.text()};
    if (!run.collective) {
        run.collective = context.mentioned && shape.fits(*context.mentioned) ? context.mentioned : shape.onlyFit();
    }
    const RankRange table = shape.ranks(run.collective);
    if (holdsAgainst(context.placement, table)) {
        run.ranks = context.placement.ranks;
        run.nodes = context.placement.nodes;
        run.hosts = context.placement.hosts;
        run.split = context.placement.split;
        run.ranksPerNode = context.placement.ranksPerNode;
    } else if (table.least == table.most) {
        run.ranks = table.least;
    }
    run.dataType = std::move(sweep.kind.dataType);
    run.rows = std::move(sweep.rows);
    return run;
}

} // namespace scalewright::nccl
