#pragma once

#include "models/design/json/DesignJson.h"

#include <fstream>
#include <iterator>

namespace scalewright {

/// The built-in library, from the checkout, since a fuzzer links no Qt and so has no compiled-in resources.
inline const Library& sourceLibrary() {
    static const Library library = readLibrary([](const std::string& name) {
                                       std::ifstream file(SCALEWRIGHT_SOURCE_DIR "/resources/" + name);
                                       return std::string(std::istreambuf_iterator<char>(file), {});
                                   }).value();
    return library;
}

} // namespace scalewright
