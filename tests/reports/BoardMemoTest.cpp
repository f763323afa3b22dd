#include "models/core/Ids.h"
#include "models/project/BuiltIn.h"
#include "models/project/files/ProjectFiles.h"
#include "reports/content/memo/AskText.h"
#include "reports/content/memo/BoardContent.h"
#include "reports/content/topology/NetworkContent.h"
#include "reports/exports/Picture.h"
#include "reports/memo/Logo.h"
#include "reports/memo/Memo.h"
#include "reports/memo/Pagination.h"
#include "reports/memo/Sections.h"
#include "reports/wording/VerdictWording.h"
#include "tests/support/Designs.h"
#include "tests/support/Evaluated.h"
#include "tests/support/Services.h"
#include "tests/support/Testing.h"

#include <QBuffer>
#include <QFontDatabase>
#include <QPdfDocument>
#include <QTemporaryDir>
#include <QXmlStreamReader>

#include <fmt/ranges.h>

namespace scalewright {
namespace {

struct PrintedPdf {
    QTemporaryDir folder;
    QString path = folder.filePath("out.pdf");

    explicit PrintedPdf(const std::function<Result<>(QIODevice&)>& write) {
        static_cast<void>(writeWholeFile(path, write));
    }
    explicit PrintedPdf(const Design& design)
        : PrintedPdf([&](QIODevice& target) { return writeMemo(testing::withRisk({design}), target); }) {}

    std::string text() const { return testing::pdfText(path); }

    QSize pagePoints() const {
        QPdfDocument pdf;
        pdf.load(path);
        return pdf.pagePointSize(0).toSize();
    }
};

} // namespace

class BoardMemoTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void everySamplesPagesAreWellFilled() {
        constexpr double height = 1020;
        for (const QString& sample : samplePaths()) {
            BlockList memo(750);
            addMemoSections(memo, testing::withRisk(openProject(sample)->project), Volume::Appendix);
            const std::vector<Page> pages = paginate(memo.blocks(), height);
            for (const Page& page : std::span(pages).first(pages.size() - 1)) {
                const double end = page.back().top + page.back().height;
                QVERIFY2(end > 0.6 * height && end < height + 0.01 && !page.back().block->keepsWithNext,
                         qPrintable(sample));
            }
        }
    }

    static void aFigureShrinksToFillThePage() {
        const std::vector<Block> blocks{
            {.height = 50}, {.height = 10, .keepsWithNext = true}, {.height = 50, .slack = 20}};
        const std::vector<Page> pages = paginate(blocks, 100);
        QCOMPARE(pages.size(), 1U);
        QCOMPARE(pages[0].back().height, 40.0);
    }

    static void theSpacesNarrowToSaveANearlyEmptyLastPage() {
        std::vector<Block> blocks{{.height = 40}, {.height = 30, .spaceBefore = 10}, {.height = 12, .spaceBefore = 10}};
        QCOMPARE(paginate(blocks, 100).size(), 1U);
        blocks.back().height = 25;
        const std::vector<Page> pages = paginate(blocks, 100);
        QCOMPARE(pages.size(), 2U);
        QCOMPARE(pages[0].back().top, 50.0);
    }

    static void noLineEndsInsideAFigureOrAFlag() {
        const std::string text = "Run srun -N 1 --ntasks-per-node=8 and reach 139 GB/s within 50 ms on 64 GPUs";
        for (int width = 150; width < 400; width += 3) {
            const std::vector<std::string> lines = wrappedLines(text, {}, width);
            QCOMPARE(fmt::format("{}", fmt::join(lines, " ")), text);
            for (const std::string& line : lines) {
                QVERIFY2(!line.ends_with("139") && !line.ends_with("50") && !line.ends_with("64"), line.c_str());
            }
        }
    }

    static void aSentenceThatRunsRightToLeftEndsAtTheLeft() {
        const auto painted = [](const std::string& text) {
            QImage image(300, 30, QImage::Format_RGB32);
            image.fill(Qt::white);
            QPainter painter(&image);
            Pen(painter, Theme::Light).paragraph(image.rect(), text, {});
            return image.copy(0, 0, static_cast<int>(widthOf("AB", {})) - 3, 30);
        };
        QCOMPARE(painted("שלום עולם AB"), painted("AB"));
        QCOMPARE(painted("AB and more שלום"), painted("AB"));
    }

    static void arabicLettersJoin() {
        if (QFontDatabase::families(QFontDatabase::Arabic).isEmpty()) {
            QSKIP("No font for Arabic is installed.");
        }
        // The joined forms of beh are far narrower than the one that stands alone.
        QVERIFY(widthOf("بببببببب", {}) < 5 * widthOf("ب", {}));
    }

    static void aDashedCurveInGreyscaleIsNotFilled() {
        const auto label = [](double value) { return std::to_string(value); };
        const Plot plot{.x = {"", 0, 10, label},
                        .y = {"", 0, 10, label},
                        .series = {{{"Band", Mark::Outline, Ink::First}, {{0, 1}, {1, 1}}, {{0, 0}, {1, 0}}},
                                   {{"Dashed", Mark::Line, Ink::Second}, {{0, 0}, {10, 0}, {10, 10}}}},
                        .scale = PlotScale::Linear};
        QImage image(600, 400, QImage::Format_RGB32);
        image.fill(Qt::white);
        QPainter painter(&image);
        const PlotFrame frame = paintPlot(Pen(painter, Theme::Light, Medium::Greyscale), image.rect(), plot);
        QCOMPARE(image.pixelColor(frame.pixelOf(QPointF(8, 3)).toPoint()), QColor(Qt::white));
    }

    static void onlyTrafficThatLeavesTheNodeIsSaidTo() {
        Design design = testing::roundDesign(4);
        design.options[0].plan.tensor = 8;
        design.workloads[0].phases.push_back(
            testing::collectivePhase("inside", Collective::AllGather, Bytes(2e9), Among::TensorAxis));
        VERIFY_CONTAINS(PrintedPdf(design).text(), "Each step: all_reduce of 1 GB a rank. Of all");
    }

    static void aDrawingSmallerThanItsJobIsShownGrown() {
        Design design = testing::roundDesign(4);
        design.options[0].ranks = 128;
        const std::string text = PrintedPdf(design).text();
        VERIFY_CONTAINS(text, "drawing of 4 nodes, grown to hold the job");
        VERIFY_CONTAINS(text, "On 128 GPUs, the busiest set of links");
    }

    static void aPlanThatIsWiderThanItsDrawingSaysSo() {
        Design design = testing::roundDesign(2);
        design.options[0].ranks = 32;
        design.options[0].plan = {.tensor = 8, .pipeline = 4};
        VERIFY_CONTAINS(fabricFinding(design.options[0], testing::assessed(design).options[0]),
                        "does not run on the design's nodes alone");
    }

    static void aFleetLargerThanItsDrawingSaysSo() {
        const auto finding = [](const Design& design) {
            return fabricFinding(design.options[0], testing::assessed(design).options[0]);
        };
        VERIFY_CONTAINS(finding(testing::chatDesign(1)), "to which the design is enlarged");
        QVERIFY(!testing::contains(finding(testing::chatDesign(64)), "enlarged"));

        // A shared cluster keeps its drawn size.
        Design shared = testing::chatDesign(1);
        shared.demand = {{.id = "first", .workload = shared.options[0].workload},
                         {.id = "second", .workload = shared.options[0].workload}};
        adoptParts(shared, builtInLibrary().catalog);
        VERIFY_CONTAINS(finding(shared), "The fleet has");
        QVERIFY(!testing::contains(finding(shared), "enlarged"));
    }

    static void theUserPicksOrdersAndAddsSections() {
        Design design = testing::roundDesign(32);
        design.memo = {"Our title", "Our team", "Approve it.", Paper::Letter};
        design.memo.parts = {{"ours", "Our heading", "First words.\nSecond words."},
                             {"risk", "", "After the risk."},
                             {.id = "money", .isLeftOut = true},
                             {.id = "decision", .isLeftOut = true}};
        const PrintedPdf pdf(design);
        const std::string text = pdf.text();
        std::size_t at = 0;
        for (const char* part :
             {"Our title", "Our team", "Choose “A”", "Approve it.", "Our heading First words. Second words.",
              "simulations that vary", "After the risk.", "The cluster of “A”"}) {
            at = text.find(part, at);
            QVERIFY2(at != std::string::npos, part);
        }
        QVERIFY(!testing::contains(text, "What it costs"));
        QCOMPARE(pdf.pagePoints(), QSize(612, 792));
    }

    static void aLongTextRunsOverThePagesWhole() {
        Design design = testing::roundDesign(32);
        std::string words;
        for (int line = 0; line < 400; ++line) {
            words += fmt::format("line {}\n", line);
        }
        design.description = words;
        VERIFY_CONTAINS(PrintedPdf(design).text(), "line 399");
    }

    static void aLogoIsKeptInTheDesignAndPrinted() {
        const QTemporaryDir folder;
        testing::writeFile(folder.filePath("logo.svg"),
                           "<svg width='40' height='20'><rect width='40' height='20' fill='red'/></svg>");
        testing::writeFile(folder.filePath("logo.png"), "no image");
        VERIFY_FAILS_WITH(readLogo(folder.filePath("logo.png")), "logo.png cannot be read");
        Design design = testing::roundDesign(32);
        design.memo.logo = readLogo(folder.filePath("logo.svg")).value();
        QCOMPARE(logoImage(design.memo.logo).pixelColor(5, 5), QColor(Qt::red));
        QVERIFY(testing::readFile(PrintedPdf(design).path).contains("/Subtype /Image"));
    }

    static void theAskAndTheConditionFitEachVerdict() {
        Design design = testing::roundDesign(32);
        design.options[0].terms.rentPerGpuHour = Money(1);
        for (const auto& [tenure, action, ask] :
             {std::tuple{Tenure::Own, "buy 256 GPUs.", "The ask is $3.86M of capital"},
              {Tenure::OnDemand, "rent up to 256 GPUs on demand, at $1 an hour each.", "of rent and running costs"},
              {Tenure::Committed, "commit $2.24M to rent 256 GPUs for 1 year.", "$2.24M of rent"}}) {
            design.options[0].terms.tenure = tenure;
            const Assessment assessment = testing::withRisk({design}).assessment;
            VERIFY_CONTAINS(verdictWords(design, assessment).sentence, action);
            VERIFY_CONTAINS(askBreakdownText(design, assessment), ask);
            VERIFY_CONTAINS(releaseCondition(design, assessment), "replace the example prices with quotes");
        }
        design.limits.deadline = minute;
        VERIFY_CONTAINS(askText(design, testing::assessed(design)), "No money is asked for");
        QCOMPARE(releaseCondition(design, testing::assessed(design)), "");
    }

    static void aCsvCellNeverBecomesAFormula() {
        Table table{{{"Name"}, {"Cost", true}}};
        table.add({"=1+1", "$1,200"});
        table.add({"a \"b\"; @c", "Привет"});
        QCOMPARE(commaSeparatedText(table),
                 "\xEF\xBB\xBF\"Name\",\"Cost\"\r\n\"'=1+1\",\"$1,200\"\r\n\"a \"\"b\"\"; '@c\",\"Привет\"\r\n");
    }

    static void usersTextInAnSvgStaysText() {
        const BarChart chart{.title = "<b>a & b</b> Привет", .rows = {{"p99<5ms", {{0, 1}}, "1"}}};
        QBuffer svg;
        svg.open(QIODevice::WriteOnly);
        VERIFY_OK(
            writeSvg({{600, 200}, [&](const Pen& pen, const QRectF& area) { paintBarChart(pen, area, chart); }}, svg));
        QXmlStreamReader xml(svg.data());
        xml.readNextStartElement();
        const std::string text =
            xml.readElementText(QXmlStreamReader::IncludeChildElements).simplified().remove(' ').toStdString();
        QVERIFY(!xml.hasError());
        VERIFY_CONTAINS(text, "<b>a&b</b>Привет");
    }
};

REGISTER_TEST(BoardMemoTest);

} // namespace scalewright

#include "BoardMemoTest.moc"
