#include "models/core/Version.h"

namespace scalewright {

std::string_view programVersion() {
    return SCALEWRIGHT_VERSION;
}

} // namespace scalewright
