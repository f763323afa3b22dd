#pragma once

#include "models/evidence/nccl/RunCollector.h"

#include <functional>
#include <map>
#include <string>

namespace scalewright::nccl {

/// One record of rccl-tests' CSV or JSON, by folded field name.
using RcclFields = std::map<std::string, std::string, std::less<>>;

/// Joins records, of which there is one for each size and placement, into runs.
class RcclRecords {
public:
    static bool hasNeededFields(const RcclFields& fields);

    /// A record that cannot be used is a warning, which starts with `place` and `number`, as in "line 7".
    void add(const RcclFields& fields, std::string_view place, Count number);
    /// Later records start new runs.
    void endRuns();
    /// Fails if there were records and none could be used.
    Result<Reading> finish();

private:
    struct Run {
        TestContext context;
        Sweep sweep;
        std::map<Bytes, std::size_t> lastRowOfSize;
    };

    Result<> tryToAdd(const RcclFields& fields);
    Run& runFor(const RcclFields& fields, Bytes size, bool isInPlace);
    RankPlacement placementOf(const RcclFields& fields);

    RunCollector m_collector;
    std::vector<Run> m_open;
    std::map<std::string, std::size_t> m_openByKey;
    std::string m_firstFault;
    bool m_warnedOfNodes = false;
};

} // namespace scalewright::nccl
