#pragma once

#include "models/design/catalog/Catalog.h"
#include "reports/drawing/Pen.h"

#include <string>

namespace scalewright {

struct NodeInside {
    Count gpus = 0;
    Count nics = 0;
    Interconnect interconnect = Interconnect::Switch;
    /// What joins the GPUs, and what the NICs are.
    std::string linkLabel;
    std::string nicLabel;
};

/// NICs above, GPUs in the middle, and what joins them below.
void paintNodeInside(const Pen& pen, const NodeInside& node, const QRectF& area);

} // namespace scalewright
