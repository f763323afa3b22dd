#include "reports/memo/Memo.h"

#include "models/core/Text.h"
#include "models/core/Version.h"
#include "reports/content/memo/BoardContent.h"
#include "reports/content/memo/RevisionContent.h"
#include "reports/memo/Logo.h"
#include "reports/memo/Pagination.h"
#include "reports/memo/Sections.h"
#include "reports/wording/VerdictWording.h"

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
constexpr std::size_t mostBoardPaperPages = 4;
/// Against the appendix, so body text is from 11 points down to 9.
constexpr std::array boardPaperScales{1.2, 1.14, 1.07, 1.0};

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

std::string programText() {
    return fmt::format("Scalewright {}", programVersion());
}

/// A table of contents. Its own pages come first, and there are `frontPages` of them.
Table contentsOf(const std::vector<Page>& pages, std::size_t frontPages) {
    Table table{{{"Contents"}, {"Page", true}}};
    for (std::size_t page = 0; page < pages.size(); ++page) {
        for (const PlacedBlock& placed : pages[page]) {
            if (!placed.block->listedAs.empty()) {
                table.add({placed.block->listedAs, fmt::format("A{}", frontPages + page + 1)});
            }
        }
    }
    return table;
}

class MemoPrinter {
public:
    MemoPrinter(const Evaluation& evaluation, const Revision* revision, QPdfWriter& writer, QPainter& painter)
        : m_evaluation(evaluation), m_revision(revision), m_writer(writer),
          m_pen(painter, Theme::Light, mediumOf(evaluation.design.memo)),
          m_body(QRectF(writer.pageLayout().fullRectPixels(pixelsPerInch)).marginsRemoved(pageMargins)) {}

    /// In the largest type at which the decision fits its page, and the whole paper its pages.
    void printBoardPaper() {
        for (const double scale : boardPaperScales) {
            BlockList paper = titled(memoTitle(m_evaluation.design), scale);
            addMemoSections(paper, m_evaluation, Volume::BoardPaper);
            const std::vector<Page> pages = paginate(paper.blocks(), m_body.height() / scale);
            if (scale == boardPaperScales.back() ||
                (pages.size() <= mostBoardPaperPages && pages.front().back().block->endsPage)) {
                print(pages, "", scale);
                return;
            }
        }
    }

    void printAppendix() {
        BlockList sections(m_body.width());
        addMemoSections(sections, m_evaluation, Volume::Appendix);
        const std::vector<Page> rest =
            sections.blocks().empty() ? std::vector<Page>() : paginate(sections.blocks(), m_body.height());
        const std::size_t frontPages = paginate(frontOfAppendix(rest, 1).blocks(), m_body.height()).size();
        const BlockList front = frontOfAppendix(rest, frontPages);
        std::vector<Page> pages = paginate(front.blocks(), m_body.height());
        pages.insert(pages.end(), rest.begin(), rest.end());
        print(pages, "A");
    }

private:
    BlockList titled(const std::string& title, double scale = 1) const {
        const MemoSettings& settings = m_evaluation.design.memo;
        BlockList blocks(m_body.width() / scale);
        blocks.title(title, joinedWithDots({settings.author, m_revision ? madeAtText(*m_revision) : ""}),
                     logoImage(settings.logo));
        return blocks;
    }

    BlockList frontOfAppendix(const std::vector<Page>& rest, std::size_t frontPages) const {
        BlockList front = titled("Technical appendix: " + memoTitle(m_evaluation.design));
        front.paragraph("This appendix has the figures, the method and the sources behind the board paper. " +
                        verdictText(m_evaluation.design, m_evaluation.assessment));
        front.table(contentsOf(rest, frontPages));
        return front;
    }

    /// `prefix` goes before each page's number.
    void print(const std::vector<Page>& pages, std::string_view prefix, double scale = 1) {
        for (std::size_t page = 0; page < pages.size(); ++page) {
            if (std::exchange(m_hasPage, true)) {
                m_writer.newPage();
            }
            QPainter& painter = m_pen.painter();
            painter.save();
            painter.translate(m_body.topLeft());
            painter.scale(scale, scale);
            for (const PlacedBlock& placed : pages[page]) {
                placed.block->paint(m_pen, {0, placed.top, m_body.width() / scale, placed.height});
            }
            painter.restore();
            paintFooter(m_pen, m_body, joinedWithDots({programText(), examplePriceNote(m_evaluation.assessment)}),
                        joinedWithDots({m_revision ? "Revision " + m_revision->id : "Draft",
                                        fmt::format("Page {0}{1} of {0}{2}", prefix, page + 1, pages.size())}));
        }
    }

    const Evaluation& m_evaluation;
    const Revision* m_revision;
    QPdfWriter& m_writer;
    Pen m_pen;
    QRectF m_body;
    bool m_hasPage = false;
};

} // namespace

std::string memoTitle(const Design& design) {
    const std::string& given = design.memo.title.empty() ? design.name : design.memo.title;
    return given.empty() ? "Cluster review" : given;
}

Result<> writeMemo(const Evaluation& evaluation, QIODevice& target, PdfKind kind, const Revision* revision) {
    const MemoSettings& settings = evaluation.design.memo;
    QPdfWriter writer(&target);
    writer.setResolution(pixelsPerInch);
    writer.setPageLayout(QPageLayout(QPageSize(settings.paper == Paper::A4 ? QPageSize::A4 : QPageSize::Letter),
                                     QPageLayout::Portrait, {}));
    writer.setTitle(qText(memoTitle(evaluation.design)));
    writer.setCreator(qText(programText()));
    QPainter painter;
    if (!painter.begin(&writer)) {
        return fail("the PDF could not be started");
    }
    MemoPrinter printer(evaluation, revision, writer, painter);
    if (kind != PdfKind::Appendix) {
        printer.printBoardPaper();
    }
    if (kind != PdfKind::BoardPaper) {
        printer.printAppendix();
    }
    return painter.end() ? Result<>() : fail("the PDF could not be finished");
}

Result<Revision> freezeMemo(const Evaluation& evaluation, PdfKind kind) {
    constexpr qsizetype idDigits = 8;
    Revision revision = revisionOf(evaluation);
    revision.madeAt = QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs).toStdString();
    const QByteArray identity =
        QByteArray::fromStdString(revision.madeAt + revision.programVersion + revision.designJson);
    revision.id = QCryptographicHash::hash(identity, QCryptographicHash::Sha256).toHex().left(idDigits).toStdString();
    QBuffer pdf;
    pdf.open(QIODevice::WriteOnly);
    return writeMemo(evaluation, pdf, kind, &revision).map([&] {
        revision.pdf = pdf.data();
        return std::move(revision);
    });
}

} // namespace scalewright
