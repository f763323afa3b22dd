#include "models/decision/whatif/ScaledInputs.h"

#include "models/core/Ids.h"
#include "models/design/demand/DemandPlan.h"
#include "models/design/inputs/Parameters.h"

#include <set>

namespace scalewright {
namespace {

using PathSet = std::set<std::string>;

/// The input that sets a service's load or a job's length.
std::string amountPathOf(const Workload& workload) {
    if (workload.isService()) {
        const bool isClosed = workload.service.load.arrivals == Arrivals::ClosedLoop;
        return pathOf(workload) + (isClosed ? ".service.load.clients" : ".service.load.requests_per_second");
    }
    // In the order of RunLength.
    constexpr std::array keys{".steps", ".wall_time", ".tokens"};
    return pathOf(workload) + keys.at(static_cast<std::size_t>(workload.runLength));
}

PathSet amountPathsWhere(const Design& design, const std::function<bool(const Workload&)>& isWanted) {
    PathSet paths;
    for (const Workload& workload : design.workloads) {
        if (isInUse(design, workload.id) && isWanted(workload)) {
            paths.insert(amountPathOf(workload));
        }
    }
    return paths;
}

Result<PathSet> workPathsOf(const Design& design) {
    PathSet paths;
    for (std::size_t index = 0; index < entryCountOf(design); ++index) {
        for (const Option& option : design.options) {
            const Demand entry = entryFor(design, option, index);
            const Workload& workload = *findById(design.workloads, entry.workload);
            if (!workload.isService() && entry.pattern != DemandPattern::Once &&
                entry.pattern != DemandPattern::Batch) {
                continue;
            }
            if (timingOf(workload) == Timing::Sweep) {
                return fail("“{}” is based on measured run times, which cannot be scaled; ask about its growth",
                            entryLabelOf(design, index));
            }
            paths.insert(amountPathOf(workload));
        }
    }
    for (const Demand& entry : design.demand) {
        const Workload& workload = *findById(design.workloads, entry.workload);
        // Jobs that share the workload of a single run have become longer with it.
        const bool isLonger = paths.contains(amountPathOf(workload));
        if (entry.pattern == DemandPattern::Runs && !isLonger) {
            paths.insert(pathOf(entry) + ".runs_per_year");
        } else if (entry.pattern == DemandPattern::Stream && (!isLonger || !entry.history.empty())) {
            paths.insert(pathOf(entry) + ".jobs_per_day");
        } else if (entry.pattern == DemandPattern::Steady && !workload.isService()) {
            paths.insert(pathOf(entry) + ".jobs_at_once");
        }
    }
    return paths;
}

bool isHardwarePricePath(std::string_view path) {
    const auto has = [&](std::string_view part) { return path.find(part) != std::string_view::npos; };
    return path.starts_with("catalog.") ? !isRentPath(path)
                                        : has(".quote.") || has(".purchases.") || has(".own_lines.");
}

PathSet pricePathsWhere(const Design& design, bool (*isWanted)(std::string_view)) {
    PathSet paths;
    forEachRecord(viewOf(design), [&](const RecordView& record) {
        if (!record.path.starts_with("catalog.") && !record.path.starts_with("options.")) {
            return;
        }
        for (const Parameter& parameter : record.type->parameters) {
            if (const ParameterView view{&parameter, record}; parameter.isNumber() &&
                                                              parameter.unit == Unit::Currency &&
                                                              isWanted(view.path()) && view.value() != Value(0.0)) {
                paths.insert(view.path());
            }
        }
    });
    return paths;
}

Result<PathSet> unlessEmpty(PathSet paths, std::string_view why) {
    return paths.empty() ? fail("{}", why) : Result<PathSet>(std::move(paths));
}

Result<PathSet> pathSetOf(const Design& design, ScaledFigure figure) {
    const auto countsTokens = [](const Workload& workload) {
        return timingOf(workload) == Timing::Stepped && workload.runLength == RunLength::Tokens;
    };
    switch (figure) {
    case ScaledFigure::Traffic:
        return unlessEmpty(amountPathsWhere(design, &Workload::isService), "the work includes no service");
    case ScaledFigure::Tokens:
        return unlessEmpty(amountPathsWhere(design, countsTokens), "no job's length is given in tokens");
    case ScaledFigure::Rent:
        return unlessEmpty(pricePathsWhere(design, isRentPath), "no rent is known");
    case ScaledFigure::HardwarePrices:
        return unlessEmpty(pricePathsWhere(design, isHardwarePricePath), "no hardware has a price");
    case ScaledFigure::Work:
        break;
    }
    return workPathsOf(design);
}

} // namespace

Result<std::vector<std::string>> inputsOf(const Design& design, ScaledFigure figure) {
    return pathSetOf(design, figure).map([](const PathSet& paths) { return std::vector(paths.begin(), paths.end()); });
}

bool isRentPath(std::string_view path) {
    constexpr std::array endings{".terms.rent", ".terms.overflow_rent", ".on_demand_price", ".committed_price"};
    return std::ranges::any_of(endings, [&](std::string_view ending) { return path.ends_with(ending); });
}

} // namespace scalewright
