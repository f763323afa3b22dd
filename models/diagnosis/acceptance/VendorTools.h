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
    /// Logs the clocks every ten seconds. It is a format with a place for the seconds that it runs.
    std::string_view clockLogger;
};

/// The maker is told from the GPU's id and name, and is NVIDIA unless they are another maker's.
const VendorTools& toolsFor(const Accelerator& gpu);

} // namespace scalewright
