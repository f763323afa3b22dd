#pragma once

#include "models/design/catalog/Catalog.h"

#include <string_view>

namespace scalewright {

/// The programs that test one maker's GPUs. A word in capitals stands for a program that the user must choose.
struct VendorTools {
    /// Times the copies inside a node.
    std::string_view copies;
    /// The folder of the collective tests, which are built from source. It is empty if none are known.
    std::string_view collectiveTests;
    /// perftest's flag for the memory of a GPU, and OSU's arguments for the same. Both are empty if there are none.
    std::string_view perftestFlag;
    std::string_view osuArguments;
    /// Logs the clocks every ten seconds. This is a format string, whose one field is the duration in seconds.
    std::string_view clockLogger;
};

/// Recognises the maker by the GPU's id and name. A GPU that names no other maker is taken to be NVIDIA's.
const VendorTools& toolsFor(const Accelerator& gpu);

} // namespace scalewright
