#include "models/design/Workload.h"

#include <set>

namespace scalewright {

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
