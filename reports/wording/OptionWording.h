#pragma once

#include "models/decision/OptionAssessment.h"

namespace scalewright {

/// An option's name as it stands in a sentence. The quotation marks keep a name such as 512 B200 from reading as a
/// quantity.
inline std::string quotedName(const std::string& name) {
    return "“" + name + "”";
}

inline std::string quotedName(const OptionAssessment& option) {
    return quotedName(option.name);
}

} // namespace scalewright
