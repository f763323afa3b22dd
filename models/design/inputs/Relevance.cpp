#include "models/design/inputs/Relevance.h"

#include "models/core/Ids.h"
#include "models/design/catalog/Library.h"
#include "models/design/inputs/Modes.h"

#include <algorithm>

namespace scalewright {
namespace {

/// For an input of an option or a tenant, or of either's plans. Empty if serving does not decide it.
template <class User>
std::optional<bool> mattersToServing(const Design& design, const User& user, const ParameterView& view) {
    const Workload* workload = findById(design.workloads, user.workload);
    const Service* service = workload != nullptr && workload->isService() ? &workload->service : nullptr;
    const std::string_view key = view.parameter->key;
    if (view.record.object == &user.serving) {
        if (service == nullptr || !service->isLanguage()) {
            return service != nullptr &&
                   (key == "replicas" || key == "tensor" || key == "routing" || key == "largest_batch");
        }
        return key != "expert" || service->model.experts > 0;
    }
    const bool isOfJobs =
        view.record.object == &user.plan || (view.record.object == &user && (key == "ranks" || key == "jobs"));
    return service != nullptr && isOfJobs ? std::optional(false) : std::nullopt;
}

std::optional<bool> mattersToServing(const Design& design, const ParameterView& view) {
    for (const Option& option : design.options) {
        std::optional<bool> verdict = mattersToServing(design, option, view);
        for (const Tenant& tenant : option.tenants) {
            verdict = verdict ? verdict : mattersToServing(design, tenant, view);
        }
        if (verdict) {
            return verdict;
        }
    }
    return std::nullopt;
}

/// The search may use any of the nodes that it is given, with their GPUs and NICs.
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
    if (const std::optional<bool> verdict = mattersToServing(design, view)) {
        return *verdict;
    }
    const auto option = std::ranges::find_if(design.options, [&](const Option& each) {
        return view.record.object == &each || view.record.object == &each.plan;
    });
    if (option == design.options.end()) {
        return true;
    }
    const std::string_view key = view.parameter->key;
    const bool trains = transformerOf(design, *option) != nullptr;
    if (view.record.type != &planType()) {
        return trains || (key != "stack" && key != "replanning");
    }
    if (!trains) {
        return key == "tensor" || key == "pipeline";
    }
    if (key == "expert" && transformerOf(design, *option)->model.experts == 0) {
        return false;
    }
    return option->replanning != Replanning::EverySize || key == "precision" || key == "flash_attention";
}

bool isOfUnusedWork(const Design& design, const RecordView& record) {
    return std::ranges::any_of(design.workloads, [&](const Workload& workload) {
        const bool isRun = std::ranges::any_of(design.options, [&](const Option& option) {
            return option.workload == workload.id ||
                   std::ranges::count(option.tenants, workload.id, &Tenant::workload) > 0;
        });
        const bool timesPhases = workload.sweep.empty() && !workload.isService();
        return isRun ? !timesPhases && isWithin(record.path, pathOf(workload) + ".phases")
                     : isWithin(record.path, pathOf(workload));
    });
}

Result<> checkUsed(Design& design, std::string_view path) {
    const auto view = findParameter(design, path);
    if (!view) {
        return passOn(view);
    }
    // A plan from the search is set whole, with the axes that it leaves alone.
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
