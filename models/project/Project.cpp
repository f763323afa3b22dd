#include "models/project/Project.h"

#include "models/design/Ids.h"

#include <algorithm>

namespace scalewright {

Readings Project::readings() const {
    Readings readings;
    for (const auto& [sha256, file] : files) {
        readings.emplace(sha256, std::shared_ptr<const Reading>(file, &file->reading));
    }
    return readings;
}

bool addEvidence(Design& design, const EvidenceFile& file, const std::string& name) {
    if (std::ranges::count(design.evidence, file.sha256, &EvidenceRef::sha256) > 0) {
        return false;
    }
    design.evidence.push_back(
        {.id = unusedId(design.evidence, "result"), .name = unusedName(design.evidence, name), .sha256 = file.sha256});
    return true;
}

} // namespace scalewright
