#pragma once

#include "models/decision/Assessment.h"
#include "models/decision/search/DesignSearch.h"
#include "models/demand/stepped/PlanComparison.h"
#include "models/diagnosis/findings/JobHealth.h"
#include "reports/wording/Formatter.h"

#include <span>
#include <string>

// The JSON that the subcommands print. Its keys are a promise to users' scripts: add to them, and never change one.

namespace scalewright {

std::string assessmentJson(const Design& design, const Assessment& assessment);

std::string acceptanceJson(std::span<const OptionAssessment* const> options, Formatter format);

std::string healthJson(const JobHealth& health);

/// The plans to list are some of the comparison's own.
struct ListedPlans {
    const PlanComparison& comparison;
    std::span<const PlacedPlan> plans;
};

/// `designs` is null if no clusters were searched.
std::string searchJson(const std::vector<ListedPlans>& options, const SearchProgress* designs);

/// With `explain`, the arithmetic of the last rung too.
std::string boundaryJson(const Ladder& ladder, bool explain);

/// The revision's id is empty if none was frozen.
std::string memoJson(const std::string& path, const std::string& revisionId);

/// Each table as a list of objects, by its key. A cell's key is its column's.
struct KeyedTable {
    std::string key;
    std::vector<std::string> columnKeys;
    std::vector<std::vector<std::string>> rows;
};
std::string tablesJson(const std::vector<KeyedTable>& tables);

/// For the subcommands that write a file: which one, and the names of what was added to it, already there or skipped.
std::string writtenJson(const std::string& path, const std::vector<std::string>& added = {},
                        const std::vector<std::string>& alreadyStored = {},
                        const std::vector<std::string>& skipped = {});

} // namespace scalewright
