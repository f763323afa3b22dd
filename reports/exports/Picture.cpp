#include "reports/exports/Picture.h"

#include <QSvgGenerator>

namespace scalewright {
namespace {

constexpr double pngScale = 2;
constexpr double longestPngSide = 8192;

void paintPicture(const Picture& picture, QPaintDevice& device, double scale) {
    QPainter painter(&device);
    const Pen pen(painter, Theme::Light);
    painter.scale(scale, scale);
    painter.fillRect(QRectF({}, picture.size), pen.colour(Ink::Surface));
    picture.paint(pen, {{}, picture.size});
}

} // namespace

QImage imageOf(const Picture& picture) {
    const double scale = std::min(pngScale, longestPngSide / std::max(picture.size.width(), picture.size.height()));
    QImage image((picture.size * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
    image.fill(colourOf(Ink::Surface, Theme::Light));
    paintPicture(picture, image, scale);
    return image;
}

Result<> writePng(const Picture& picture, QIODevice& target) {
    return imageOf(picture).save(&target, "PNG")
               ? Result<>()
               : fail("it cannot be written ({})", target.errorString().toStdString());
}

Result<> writeSvg(const Picture& picture, QIODevice& target) {
    QSvgGenerator svg;
    svg.setOutputDevice(&target);
    svg.setSize(picture.size.toSize());
    svg.setViewBox(QRectF({}, picture.size));
    // Font sizes are in CSS pixels, of which an inch has 96.
    svg.setResolution(96);
    // Qt 6.4 writes these two without escaping them, so they hold nothing of the user's.
    svg.setTitle("Figure");
    svg.setDescription("Drawn by Scalewright");
    paintPicture(picture, svg, 1);
    return {};
}

} // namespace scalewright
