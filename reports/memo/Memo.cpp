#include "reports/memo/Memo.h"

#include "models/design/QuantityText.h"
#include "models/design/Version.h"
#include "reports/memo/Sections.h"

#include <QPdfWriter>

namespace scalewright {
namespace {

/// The memo is laid out in the screen's pixels, at the size that makes body text about 9 points.
constexpr int pixelsPerInch = 104;
constexpr QMarginsF pageMargins(64, 60, 64, 72);

void paintFooter(const Pen& pen, const QRectF& body, const std::string& name, std::size_t page, std::size_t pages) {
    const double y = body.bottom() + 4 * gap;
    pen.line({body.left(), y - 1.5 * gap}, {body.right(), y - 1.5 * gap}, Ink::Rule, 0.75);
    pen.label({body.left(), y}, excerpt(name), captionStyle);
    pen.label({body.right(), y}, fmt::format("Scalewright {}  ·  Page {} of {}", programVersion(), page, pages),
              captionStyle, Qt::AlignRight);
}

} // namespace

Result<> writeMemo(const Evaluation& evaluation, QIODevice& target) {
    QPdfWriter writer(&target);
    writer.setResolution(pixelsPerInch);
    writer.setPageLayout(QPageLayout(QPageSize(QPageSize::A4), QPageLayout::Portrait, {}));
    writer.setTitle(qText(evaluation.design.name));
    writer.setCreator(qText(fmt::format("Scalewright {}", programVersion())));
    const QRectF body = QRectF(writer.pageLayout().fullRectPixels(pixelsPerInch)).marginsRemoved(pageMargins);

    BlockList memo(body.width());
    addMemoSections(memo, evaluation);
    const std::vector<Page> pages = paginate(memo.blocks(), body.height());

    QPainter painter;
    if (!painter.begin(&writer)) {
        return fail("the PDF could not be started");
    }
    const Pen pen(painter, Theme::Light);
    for (std::size_t page = 0; page < pages.size(); ++page) {
        if (page > 0) {
            writer.newPage();
        }
        for (const PlacedBlock& placed : pages[page]) {
            placed.block->paint(pen, {body.left(), body.top() + placed.top, body.width(), placed.block->height});
        }
        paintFooter(pen, body, evaluation.design.name, page + 1, pages.size());
    }
    return painter.end() ? Result<>() : fail("the PDF could not be finished");
}

} // namespace scalewright
