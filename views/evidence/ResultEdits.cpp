#include "views/evidence/ResultEdits.h"

#include "models/core/Ids.h"
#include "models/design/Systems.h"

#include <set>

namespace scalewright {
namespace {

constexpr std::string_view evidencePrefix = "evidence.";

std::string_view fileIdIn(std::string_view path) {
    path.remove_prefix(path.starts_with(evidencePrefix) ? evidencePrefix.size() : path.size());
    return path.substr(0, path.find('.'));
}

std::vector<EvidenceRef*> filesAt(Design& design, std::span<const std::string> paths) {
    std::set<std::string_view> ids;
    std::ranges::transform(paths, std::inserter(ids, ids.end()), fileIdIn);
    std::vector<EvidenceRef*> files;
    for (EvidenceRef& file : design.evidence) {
        if (ids.contains(file.id)) {
            files.push_back(&file);
        }
    }
    return files;
}

template <class Value>
void toggle(Design& design, std::span<const std::string> paths, Value EvidenceRef::* member, Value off, Value on) {
    const std::vector<EvidenceRef*> files = filesAt(design, paths);
    const bool allHaveIt = std::ranges::count(files, on, member) == std::ssize(files);
    for (EvidenceRef* file : files) {
        file->*member = allHaveIt ? off : on;
    }
}

} // namespace

const EvidenceRef* fileAt(const Design& design, const std::string& path) {
    return findById(design.evidence, fileIdIn(path));
}

RunNote* noteAt(Design& design, const std::string& path) {
    EvidenceRef* file = findById(design.evidence, fileIdIn(path));
    if (file == nullptr || path == pathOf(*file)) {
        return nullptr;
    }
    const std::string number = path.substr(path.rfind('.') + 1);
    RunNote* note = findById(file->runs, number);
    return note ? note : &file->runs.emplace_back(RunNote{number});
}

void removeFiles(Design& design, std::span<const std::string> paths) {
    for (EvidenceRef* file : filesAt(design, paths)) {
        for (Workload& workload : design.workloads) {
            workload.sweep = workload.sweep == file->id ? "" : workload.sweep;
        }
        file->id.clear();
    }
    std::erase_if(design.evidence, [](const EvidenceRef& file) { return file.id.empty(); });
    dropUnusedSystems(design);
}

void markMeasuredOn(Design& design, std::span<const std::string> paths, const Option& option) {
    const std::vector<EvidenceRef*> files = filesAt(design, paths);
    for (EvidenceRef* file : files) {
        file->system.clear();
    }
    // Drop the old systems first, so that the new one can take the name of one that it replaces.
    dropUnusedSystems(design);
    for (const std::string system = files.empty() ? "" : freezeOption(design, option); EvidenceRef * file : files) {
        file->system = system;
    }
}

void toggleBaseline(Design& design, std::span<const std::string> paths) {
    toggle(design, paths, &EvidenceRef::isBaseline, false, true);
}

void toggleProduction(Design& design, std::span<const std::string> paths) {
    toggle(design, paths, &EvidenceRef::purpose, Purpose::Benchmark, Purpose::Production);
}

void toggleLeftOut(Design& design, std::span<const std::string> paths) {
    const bool allAreOut = std::ranges::all_of(paths, [&](const std::string& path) {
        const RunNote* note = noteAt(design, path);
        return note == nullptr || note->isLeftOut;
    });
    for (const std::string& path : paths) {
        if (RunNote* note = noteAt(design, path)) {
            note->isLeftOut = !allAreOut;
        }
    }
}

} // namespace scalewright
