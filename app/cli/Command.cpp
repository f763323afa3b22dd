#include "app/cli/Command.h"

#include "models/core/Ids.h"
#include "models/core/Text.h"
#include "models/design/Design.h"

#include <fmt/ranges.h>

namespace scalewright {

Result<const Option*> optionNamed(const Design& design, const std::string& id, std::string_view flag) {
    const Option* option = findById(design.options, id);
    if (option == nullptr && !id.empty()) {
        std::vector<std::string_view> ids(design.options.size());
        std::ranges::transform(design.options, ids.begin(), &Option::id);
        return fail("{}: there is no option '{}'; the ids are {}", flag, excerpt(id), fmt::join(ids, ", "));
    }
    return option;
}

} // namespace scalewright
