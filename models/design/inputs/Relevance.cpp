#include "models/design/inputs/Relevance.h"

#include "models/design/catalog/Library.h"
#include "models/design/inputs/Usage.h"
#include "models/schema/Modes.h"

#include <algorithm>

namespace scalewright {
namespace {

/// Whether a record is an option or a tenant, or one of its two plans.
template <class User>
bool describesWorkOf(const User& user, const RecordView& record) {
    return record.object == &user || record.object == &user.plan || record.object == &user.serving;
}

/// A tenant's job offers every input of its parallel plan, whatever its phases are.
Uses usesOfTenant(const Design& design, const Tenant& tenant) {
    const Uses uses = usesOf(design, asUsedBy(tenant, {}));
    return uses.includes(use::job) ? uses + use::training + use::givenPlan + use::experts : uses;
}

/// If the search is given further node types, no part counts as unused, since the search may try it.
bool isOfUnusedPart(const Design& design, const ParameterView& view) {
    if (!view.record.path.starts_with("catalog.") || !design.space.nodeTypes.empty()) {
        return false;
    }
    Design bare;
    bare.workloads = design.workloads;
    bare.options = design.options;
    bare.catalog.currency = design.catalog.currency;
    adoptParts(bare, design.catalog);
    return !findParameter(bare, view.path());
}

} // namespace

bool matters(const Design& design, const ParameterView& view) {
    if (!view.applies()) {
        return false;
    }
    for (const Option& option : design.options) {
        if (describesWorkOf(option, view.record)) {
            return view.parameter->isUsedFor(usesOf(design, option));
        }
        for (const Tenant& tenant : option.tenants) {
            if (describesWorkOf(tenant, view.record)) {
                return view.parameter->isUsedFor(usesOfTenant(design, tenant));
            }
        }
    }
    return true;
}

bool isOfUnusedWork(const Design& design, const RecordView& record) {
    return std::ranges::any_of(design.workloads, [&](const Workload& workload) {
        if (!isWithin(record.path, pathOf(workload))) {
            return false;
        }
        const bool isRun = std::ranges::any_of(design.options, [&](const Option& option) {
            return option.workload == workload.id ||
                   std::ranges::count(option.tenants, workload.id, &Tenant::workload) > 0;
        });
        return !isRun || std::ranges::any_of(workloadType().children, [&](const Child& child) {
            return !usesOf(timingOf(workload)).includes(child.usedFor) &&
                   isWithin(record.path, joinPath(pathOf(workload), child.key));
        });
    });
}

Result<> checkUsed(Design& design, std::string_view path) {
    const auto view = findParameter(design, path);
    if (!view) {
        return passOn(view);
    }
    // A plan from the search is set as a whole, including the axes that keep their default.
    if (view->record.type == &planType() && view->value() == view->parameter->get(planType().blank)) {
        return {};
    }
    if (const std::string condition = conditionForUse(*view); !condition.empty()) {
        return fail("{} is used only if {}; set that too", path, condition);
    }
    if (isOfUnusedWork(design, view->record)) {
        return fail("{} would change nothing, since no option runs that work", path);
    }
    if (isOfUnusedPart(design, *view)) {
        return fail("{} would change nothing, since no option has that part", path);
    }
    if (!matters(design, *view)) {
        return fail("{} would change nothing, since this kind of workload or plan does not use it", path);
    }
    return {};
}

} // namespace scalewright
