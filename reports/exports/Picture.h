#pragma once

#include "models/core/Result.h"
#include "reports/drawing/Pen.h"

#include <QImage>

#include <functional>

class QIODevice;

namespace scalewright {

/// Anything that can be painted into an image file. It is painted in the light theme, on white.
struct Picture {
    /// In the screen's pixels.
    QSizeF size;
    std::function<void(const Pen&, const QRectF&)> paint;
};

/// Paints the picture at twice its size, so that it is sharp on a HiDPI screen or a slide.
QImage imageOf(const Picture& picture);

Result<> writePng(const Picture& picture, QIODevice& target);
Result<> writeSvg(const Picture& picture, QIODevice& target);

} // namespace scalewright
