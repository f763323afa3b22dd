#include "reports/memo/Memo.h"

#include "models/project/BuiltIn.h"
#include "reports/content/memo/AskText.h"
#include "reports/memo/Blocks.h"
#include "reports/memo/Pagination.h"
#include "reports/wording/VerdictWording.h"
#include "tests/support/Measured.h"
#include "tests/support/Testing.h"

#include <QTemporaryFile>

namespace scalewright {
namespace {

struct WrittenMemo {
    Evaluation evaluation;
    QByteArray bytes;
    std::string text;
    std::string firstPage;
};

WrittenMemo memoOf(const Project& project) {
    AssessCache cache;
    const Evaluation evaluation = evaluateWithRisk(project, cache).value();
    QTemporaryFile file;
    if (!file.open() || !writeMemo(evaluation, file) || !file.flush()) {
        return {};
    }
    return {evaluation, testing::readFile(file.fileName()), testing::pdfText(file.fileName()),
            testing::pdfText(file.fileName(), {"-l", "1"})};
}

} // namespace

class MemoTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theSampleHasEverySectionAsTextAndNoBitmap() {
        const WrittenMemo memo = memoOf(openProject(samplePath())->project);
        VERIFY_CONTAINS(memo.firstPage, verdictText(memo.evaluation.design, memo.evaluation.assessment));
        for (const Tile& tile : fundingFigures(memo.evaluation.design, memo.evaluation.assessment)) {
            VERIFY_CONTAINS(memo.firstPage, tile.text);
        }
        for (const char* part : {"The ask", "has the lowest present value", "What would make it the wrong choice",
                                 "The condition for releasing the money"}) {
            VERIFY_CONTAINS(memo.firstPage, part);
        }
        for (const char* part :
             {"The cluster of “1,024 rented H100”", "Six questions", "Review findings", "Spines", "Where scaling stops",
              "Collective bandwidth", "Ceiling", "Bill of materials: “1,024 H100”", "$39,680,000",
              "Assumptions and sources", "Jitter: ", "The training plan"}) {
            VERIFY_CONTAINS(memo.text, part);
        }
        QVERIFY(!memo.bytes.contains("/Subtype /Image"));
    }

    static void aResultThatIsNotJudgedSaysWhy() {
        testing::MeasuredProject project(testing::reviewedDesign(2));
        project.add(testing::megatronLog(0, {7.0}));
        const std::string text = memoOf(project.project()).text;
        VERIFY_CONTAINS(text, "Why it is not evaluated");
        VERIFY_CONTAINS(text, "does not give its ranks");
    }

    static void usersTextIsNeverMarkup() {
        Project project{testing::roundDesign(32)};
        project.design.options[0].name = "p99<5ms & <b>2x4</b> (H100-SXM) Привет";
        VERIFY_CONTAINS(memoOf(project).firstPage, "Choose “" + project.design.options[0].name + "”:");
    }

    static void anEmptyDesignGivesAMemoThatSaysWhatIsMissing() {
        const WrittenMemo memo = memoOf({blankDesign(builtInLibrary())});
        VERIFY_CONTAINS(memo.text, "The cluster has no nodes");
        QVERIFY(!testing::contains(memo.text, "Where scaling stops"));
    }

    static void aHeadingMovesToThePageOfWhatItHeads() {
        const std::vector<Block> blocks{{.height = 70}, {.height = 10, .keepsWithNext = true}, {.height = 30}};
        const std::vector<Page> pages = paginate(blocks, 100);
        QCOMPARE(pages.size(), 2U);
        QCOMPARE(pages[1].front().block, &blocks[1]);
    }

    static void aLongTableRepeatsItsHeadingsAndStaysOnThePage() {
        Table table{{{"Heading"}}};
        for (int row = 0; row < 100; ++row) {
            table.add({"row"});
        }
        BlockList list(300);
        list.table(table);
        const std::vector<Page> pages = paginate(list.blocks(), 400);
        std::size_t placed = 0;
        for (const Page& page : pages) {
            QVERIFY(!page.front().block->headings);
            QVERIFY(page.back().top + page.back().block->height <= 400);
            placed += page.size();
        }
        QCOMPARE(placed, 100 + pages.size());
    }

    static void aCopiedCellNeverBecomesAFormula() {
        Table table{{{"Name"}, {"Step", true}}};
        table.add({"=SUM(A1)\tx", "2 s"});
        QCOMPARE(tabSeparatedText(table), "Name\tStep\n'=SUM(A1) x\t2 s\n");
    }
};

REGISTER_TEST(MemoTest);

} // namespace scalewright

#include "MemoTest.moc"
