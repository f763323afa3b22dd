#pragma once

#include "reports/drawing/Pen.h"

#include <functional>
#include <memory>

namespace scalewright {

/// A strip of a page that is never split.
struct Block {
    double height = 0;
    std::function<void(const Pen&, const QRectF&)> paint;
    double spaceBefore = 0;
    bool keepsWithNext = false;
    /// For a table's row: the headings to repeat if it comes first on a page.
    std::shared_ptr<const Block> headings;
    /// How much shorter it may be drawn, to fill the foot of a page.
    double slack = 0;
    /// Whether nothing follows it on its page.
    bool endsPage = false;
    /// For a heading: its line in the table of contents.
    std::string listedAs;
};

} // namespace scalewright
