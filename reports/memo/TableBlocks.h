#pragma once

#include "reports/content/Table.h"
#include "reports/memo/Block.h"

#include <vector>

namespace scalewright {

/// One block for the headings, and one for each row. A short table is kept on one page.
std::vector<Block> tableBlocks(const Table& table, double width);

} // namespace scalewright
