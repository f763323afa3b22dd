#include "models/design/workload/ModelNames.h"

#include "models/core/Ids.h"

#include <algorithm>
#include <cctype>

namespace scalewright {
namespace {

/// Empty if it has no model.
std::string modelNameIn(const Workload& workload) {
    if (workload.isService()) {
        return workload.service.isLanguage() ? workload.service.model.name : "";
    }
    const Phase* phase = transformerOf(workload);
    return phase ? phase->model.name : "";
}

struct ModelRenaming {
    std::string from;
    std::string to;

    void applyTo(std::string& name, const std::string& nameBefore) const {
        const std::size_t at = name.find(from);
        const auto isInWord = [&](std::size_t place) {
            return place < name.size() && std::isalnum(static_cast<unsigned char>(name[place])) != 0;
        };
        if (name != nameBefore || at == std::string::npos || (at > 0 && isInWord(at - 1)) ||
            isInWord(at + from.size())) {
            return;
        }
        // "DeepSeek-V3.1 run" holds "DeepSeek-V3", and already names its successor.
        if (to.size() < from.size() || name.find(to) == std::string::npos) {
            name.replace(at, from.size(), to);
        }
    }

    template <class Record>
    void applyTo(Record& record, const std::vector<Record>& listBefore) const {
        if (const Record* old = findById(listBefore, record.id)) {
            applyTo(record.name, old->name);
        }
    }
};

} // namespace

void followModelsInNames(const Design& before, Design& after) {
    for (Workload& workload : after.workloads) {
        const Workload* old = findById(before.workloads, workload.id);
        const ModelRenaming renaming{old ? modelNameIn(*old) : "", modelNameIn(workload)};
        if (renaming.from.empty() || renaming.to.empty() || renaming.from == renaming.to) {
            continue;
        }
        renaming.applyTo(workload, before.workloads);
        for (Demand& entry : after.demand) {
            if (entry.workload == workload.id) {
                renaming.applyTo(entry, before.demand);
            }
        }
        if (std::ranges::count(after.workloads, renaming.from, modelNameIn) == 0) {
            for (Option& option : after.options) {
                renaming.applyTo(option, before.options);
            }
            renaming.applyTo(after.name, before.name);
        }
    }
}

} // namespace scalewright
