#include "reports/content/Diagrams.h"
#include "reports/exports/TopologyExport.h"

#include <QImage>
#include <QSvgGenerator>

#include <algorithm>

namespace scalewright {
namespace {

/// Sharp on a HiDPI screen or a slide.
constexpr double pngScale = 2;
constexpr double longestPngSide = 8192;

struct DiagramPage {
    Diagram diagram;
    DiagramGeometry geometry;
    QRectF area;
};

Result<DiagramPage> diagramPage(const Option& option, const Catalog& catalog) {
    if (option.cluster.groups.empty()) {
        return fail("nothing is drawn in this option");
    }
    DiagramPage page{topologyDiagram(option, catalog, {})};
    page.geometry = measure(page.diagram);
    page.area = page.geometry.bounds.adjusted(-2 * gap, -2 * gap, 2 * gap, 2 * gap).toAlignedRect();
    return page;
}

void paintDiagramPage(const DiagramPage& page, QPaintDevice& device, double scale) {
    QPainter painter(&device);
    const Pen pen(painter, Theme::Light);
    painter.scale(scale, scale);
    painter.translate(-page.area.topLeft());
    painter.fillRect(page.area, pen.colour(Ink::Surface));
    paintDiagram(pen, page.diagram, page.geometry);
}

} // namespace

Result<> writeDiagramSvg(const Option& option, const Catalog& catalog, QIODevice& target,
                         const std::stop_token& /*stop*/) {
    return diagramPage(option, catalog).map([&](const DiagramPage& page) {
        QSvgGenerator svg;
        svg.setOutputDevice(&target);
        svg.setSize(page.area.size().toSize());
        svg.setViewBox(QRectF({}, page.area.size()));
        // A CSS pixel, which the fonts' sizes are in.
        svg.setResolution(96);
        // Qt 6.4 writes these two without escaping them, so they hold nothing of the user's.
        svg.setTitle("Cluster topology");
        svg.setDescription("Drawn by Scalewright");
        paintDiagramPage(page, svg, 1);
    });
}

Result<> writeDiagramPng(const Option& option, const Catalog& catalog, QIODevice& target,
                         const std::stop_token& /*stop*/) {
    return diagramPage(option, catalog).and_then([&](const DiagramPage& page) -> Result<> {
        const double scale = std::min(pngScale, longestPngSide / std::max(page.area.width(), page.area.height()));
        QImage image((page.area.size() * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
        image.fill(colourOf(Ink::Surface, Theme::Light));
        paintDiagramPage(page, image, scale);
        return image.save(&target, "PNG") ? Result<>()
                                          : fail("it cannot be written ({})", target.errorString().toStdString());
    });
}

} // namespace scalewright
