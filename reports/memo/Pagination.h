#pragma once

#include "reports/memo/Block.h"

#include <vector>

namespace scalewright {

struct PlacedBlock {
    const Block* block = nullptr;
    double top = 0;
    double height = 0;
};

using Page = std::vector<PlacedBlock>;

/// Fills pages of `height`. Blocks that keep together move to the next page together, unless their slack lets
/// them fit, or no page could hold them. Everything is set more tightly if that saves a last page that is nearly empty.
std::vector<Page> paginate(const std::vector<Block>& blocks, double height);

} // namespace scalewright
