#include "models/design/workload/Workload.h"

#include <algorithm>
#include <set>

namespace scalewright {

const Phase* transformerOf(const Workload& workload) {
    if (timingOf(workload) != Timing::Stepped) {
        return nullptr;
    }
    const auto found = std::ranges::find(workload.phases, PhaseKind::Transformer, &Phase::kind);
    return found == workload.phases.end() ? nullptr : &*found;
}

bool leadsTo(const Workload& workload, const std::string& from, const std::string& to) {
    std::set<std::string_view> reached{from};
    for (bool grew = true; grew;) {
        grew = false;
        for (const Edge& edge : workload.edges) {
            grew |= reached.contains(edge.from) && reached.insert(edge.to).second;
        }
    }
    return reached.contains(to);
}

} // namespace scalewright
