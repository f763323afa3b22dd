#include "models/schema/Schema.h"

#include <algorithm>
#include <iterator>

namespace scalewright {

bool Parameter::isUsedFor(Uses uses) const {
    return usedFor.empty() || std::ranges::any_of(usedFor, [&](Uses needed) { return uses.includes(needed); });
}

std::vector<std::string_view> keysOf(const RecordType& type) {
    std::vector<std::string_view> keys;
    std::ranges::transform(type.parameters, std::back_inserter(keys), &Parameter::key);
    for (const Child& child : type.children) {
        if (!child.type->isImplicit) {
            keys.push_back(child.key);
        }
    }
    return keys;
}

} // namespace scalewright
