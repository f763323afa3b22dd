#include "reports/memo/Memo.h"

#include "models/core/Text.h"
#include "models/core/Version.h"
#include "reports/content/memo/BoardContent.h"
#include "reports/content/memo/RevisionContent.h"
#include "reports/memo/Logo.h"
#include "reports/memo/Pagination.h"
#include "reports/memo/Sections.h"

#include <QBuffer>
#include <QCryptographicHash>
#include <QDateTime>
#include <QPdfWriter>

#include <fmt/ranges.h>

namespace scalewright {
namespace {

/// The memo is laid out in the screen's pixels, at the size that makes body text about 9 points.
constexpr int pixelsPerInch = 104;
constexpr QMarginsF pageMargins(64, 56, 64, 68);

void paintFooter(const Pen& pen, const QRectF& body, const std::string& left, const std::string& right) {
    const double y = body.bottom() + 4 * gap;
    pen.line({body.left(), y - 1.5 * gap}, {body.right(), y - 1.5 * gap}, Ink::Rule, 0.75);
    pen.label({body.left(), y}, left, captionStyle);
    pen.label({body.right(), y}, right, captionStyle, Qt::AlignRight);
}

std::string joinedWithDots(std::vector<std::string> parts) {
    std::erase(parts, "");
    return fmt::format("{}", fmt::join(parts, "  ·  "));
}

} // namespace

std::string memoTitle(const Design& design) {
    const std::string& given = design.memo.title.empty() ? design.name : design.memo.title;
    return given.empty() ? "Cluster review" : given;
}

Result<> writeMemo(const Evaluation& evaluation, QIODevice& target, const Revision* revision) {
    const MemoSettings& settings = evaluation.design.memo;
    const std::string program = fmt::format("Scalewright {}", programVersion());
    QPdfWriter writer(&target);
    writer.setResolution(pixelsPerInch);
    writer.setPageLayout(QPageLayout(QPageSize(settings.paper == Paper::A4 ? QPageSize::A4 : QPageSize::Letter),
                                     QPageLayout::Portrait, {}));
    writer.setTitle(qText(memoTitle(evaluation.design)));
    writer.setCreator(qText(program));
    const QRectF body = QRectF(writer.pageLayout().fullRectPixels(pixelsPerInch)).marginsRemoved(pageMargins);

    BlockList memo(body.width());
    memo.title(memoTitle(evaluation.design), joinedWithDots({settings.author, revision ? madeAtText(*revision) : ""}),
               logoImage(settings.logo));
    addMemoSections(memo, evaluation);
    const std::vector<Page> pages = paginate(memo.blocks(), body.height());

    QPainter painter;
    if (!painter.begin(&writer)) {
        return fail("the PDF could not be started");
    }
    const Pen pen(painter, Theme::Light, Medium::Paper);
    for (std::size_t page = 0; page < pages.size(); ++page) {
        if (page > 0) {
            writer.newPage();
        }
        for (const PlacedBlock& placed : pages[page]) {
            placed.block->paint(pen, {body.left(), body.top() + placed.top, body.width(), placed.height});
        }
        paintFooter(pen, body, joinedWithDots({program, examplePriceNote(evaluation.assessment)}),
                    joinedWithDots({revision ? "Revision " + revision->id : "Draft",
                                    fmt::format("Page {} of {}", page + 1, pages.size())}));
    }
    return painter.end() ? Result<>() : fail("the PDF could not be finished");
}

Result<Revision> freezeMemo(const Evaluation& evaluation) {
    constexpr qsizetype idDigits = 8;
    Revision revision = revisionOf(evaluation);
    revision.madeAt = QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs).toStdString();
    const QByteArray identity =
        QByteArray::fromStdString(revision.madeAt + revision.programVersion + revision.designJson);
    revision.id = QCryptographicHash::hash(identity, QCryptographicHash::Sha256).toHex().left(idDigits).toStdString();
    QBuffer pdf;
    pdf.open(QIODevice::WriteOnly);
    return writeMemo(evaluation, pdf, &revision).map([&] {
        revision.pdf = pdf.data();
        return std::move(revision);
    });
}

} // namespace scalewright
