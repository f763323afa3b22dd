#pragma once

#include "models/decision/Assessment.h"
#include "models/design/inputs/Parameters.h"

#include <set>
#include <string>
#include <utility>
#include <vector>

namespace scalewright {

/// Finds the inputs that an assessment depends on. It gathers the facts about how each record is used, and leaves it to
/// each row of the parameter table to say which facts it needs.
class FiguresInUse {
public:
    FiguresInUse(const Design& design, const Assessment& assessment);

    /// Whether a shared record, such as a workload or a catalog entry, is in use.
    bool contains(const RecordView& record) const;

    /// Whether an input of a record that is in use enters any result.
    bool entersAResult(const ParameterView& view) const;

private:
    void addOption(const Design& design, const Option& option);
    void addWork(const Design& design, const Option& option);
    void addFailures(const Cluster& cluster, const Catalog& catalog);
    void addBills(const Design& design, const Assessment& assessment);
    void addUses(std::string path, Uses uses) { m_uses.emplace_back(std::move(path), uses); }

    std::set<std::string> m_records{"economics", "profile"};
    /// Each entry holds for the record at its path, and for all records under that one.
    std::vector<std::pair<std::string, Uses>> m_uses;
    /// The paths of the rents that options pay.
    std::set<std::string> m_rents;
};

} // namespace scalewright
