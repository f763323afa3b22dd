#include "models/core/Ids.h"
#include "models/decision/risk/Funding.h"
#include "models/project/BuiltIn.h"
#include "models/project/files/ProjectFiles.h"
#include "reports/content/memo/AskText.h"
#include "reports/content/memo/BoardContent.h"
#include "reports/content/money/CashContent.h"
#include "reports/memo/Memo.h"
#include "reports/memo/Sections.h"
#include "reports/slides/Slides.h"
#include "reports/wording/VerdictWording.h"
#include "tests/support/Designs.h"
#include "tests/support/Evaluated.h"
#include "tests/support/Services.h"
#include "tests/support/Testing.h"

#include <QPdfDocument>
#include <QTemporaryDir>

namespace scalewright {
namespace {

class PaperPdf {
public:
    PaperPdf(const Evaluation& evaluation, PdfKind kind) {
        static_cast<void>(writeWholeFile(m_path, [&](QIODevice& pdf) { return writeMemo(evaluation, pdf, kind); }));
    }

    int pages() const {
        QPdfDocument pdf;
        pdf.load(m_path);
        return pdf.pageCount();
    }

    std::string text() const { return testing::pdfText(m_path); }
    std::string page(int number) const {
        return testing::pdfText(m_path, {"-raw", "-f", QString::number(number), "-l", QString::number(number)});
    }
    bool isHatched() const { return testing::readFile(m_path).contains("/PatternType"); }

private:
    QTemporaryDir m_folder;
    QString m_path = m_folder.filePath("memo.pdf");
};

/// Holds each figure that carries a label of the metric table to the table's own text for it.
class FigureAudit {
public:
    explicit FigureAudit(const Evaluation& evaluation) : m_evaluation(evaluation) {}

    void read(const Table& table) {
        for (const Row& row : table.isSideBySide ? std::span(table.rows) : std::span<const Row>()) {
            for (std::size_t column = 1; column < row.cells.size(); ++column) {
                const auto option = std::ranges::find(m_evaluation.assessment.options, table.columns[column].heading,
                                                      &OptionAssessment::name);
                if (option != m_evaluation.assessment.options.end()) {
                    check(row.cells[0].text, *option, row.cells[column].text);
                }
            }
        }
    }

    void read(std::span<const Tile> tiles) {
        for (const Tile& tile : tiles) {
            check(tile.label, m_evaluation.assessment.options[m_evaluation.assessment.featured()], tile.text);
        }
    }

    int checked = 0;
    std::string faults;

private:
    void check(const std::string& label, const OptionAssessment& option, const std::string& shown) {
        const auto metric = std::ranges::find(allMetrics(), label, &Metric::label);
        if (metric == allMetrics().end()) {
            return;
        }
        ++checked;
        const std::optional<Headline> own = headlineOf(*metric, option, Formatter(m_evaluation.design));
        if (shown != (own ? own->text : noFigure)) {
            faults += fmt::format("{} of {} is shown as {}. ", label, option.name, shown);
        }
    }

    const Evaluation& m_evaluation;
};

/// Many options with long names, a long plan and a long horizon.
Design crowdedDesign() {
    Design design = openProject(testing::sourcePath("sample_projects/four-year-plan.json"))->project.design;
    design.horizon = 12 * year;
    design.limits = {};
    design.memo.paper = Paper::Letter;
    design.memo.author = "The infrastructure team";
    const Option rental = design.options.back();
    for (int copy = 0; copy < 5; ++copy) {
        Option& option = design.options.emplace_back(rental);
        option.id = fmt::format("rental{}", copy);
        option.name = fmt::format("A term rental from provider number {}", copy);
    }
    for (int copy = 0; copy < 4; ++copy) {
        Demand entry = design.demand[1];
        entry.id = fmt::format("more{}", copy);
        entry.name = fmt::format("More work of kind {}", copy);
        design.demand.push_back(entry);
    }
    return design;
}

void verifyPaperIsShort(const Evaluation& evaluation) {
    const PaperPdf paper(evaluation, PdfKind::BoardPaper);
    QVERIFY2(paper.pages() <= 4, std::to_string(paper.pages()).c_str());
    const std::string first = paper.page(1);
    QVERIFY2(qText(first).split(' ', Qt::SkipEmptyParts).size() <= 300, first.c_str());
    VERIFY_CONTAINS(first, "What the money is for");
    VERIFY_CONTAINS(first, askText(evaluation.design, evaluation.assessment));
    VERIFY_CONTAINS(first, verdictWords(evaluation.design, evaluation.assessment).sentence);
    if (!evaluation.assessment.verdict.choice.empty()) {
        for (const char* part : {"What would make it the wrong choice", "Weakest evidence", "Approved by"}) {
            VERIFY_CONTAINS(first, part);
        }
    }
    VERIFY_CONTAINS(paper.page(2), "The work and the capacity");
}

} // namespace

class BoardPaperTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void everySampleHasAShortPaperWithOneValueForEachFigure_data() {
        QTest::addColumn<QString>("sample");
        for (const QString& sample : samplePaths()) {
            QTest::newRow(qPrintable(sample)) << sample;
        }
    }

    static void everySampleHasAShortPaperWithOneValueForEachFigure() {
        QFETCH(const QString, sample);
        const Evaluation evaluation = testing::withRisk(openProject(sample)->project);
        const auto& [design, assessment] = evaluation;
        verifyPaperIsShort(evaluation);

        FigureAudit audit(evaluation);
        for (const Volume volume : {Volume::BoardPaper, Volume::Appendix}) {
            BlockList memo(750);
            addMemoSections(memo, evaluation, volume);
            std::ranges::for_each(memo.tables(), [&](const Table& table) { audit.read(table); });
        }
        audit.read(fundingFigures(design, assessment));
        for (const Slide& slide : slidesOf(evaluation)) {
            audit.read(slide.figures);
        }
        QVERIFY2(audit.faults.empty(), audit.faults.c_str());
        QVERIFY(audit.checked > 15);

        const OptionAssessment& option = assessment.options[assessment.featured()];
        const Funding funding = *fundingOf(assessment, option);
        double cash = 0;
        for (const BarRow& row : cashByYearChart(design, option).rows) {
            cash += row.segments.empty() ? 0 : row.segments.back().to;
        }
        VERIFY_NEAR(cash, funding.base().value, 1e-6);
        const Percentiles& spend = riskOf(assessment, option)->sampled.spend;
        VERIFY_NEAR(funding.ask().value, std::max(cash, spend.p50), 1e-5);
        VERIFY_NEAR((funding.ask() + funding.reserve).value, std::max(cash, spend.p90), 1e-5);
    }

    static void aCrowdedProjectStillHasAShortPaper() { verifyPaperIsShort(testing::withRisk({crowdedDesign()})); }

    static void theMemoIsThePaperAndThenTheAppendix() {
        const Evaluation evaluation = testing::withRisk({testing::roundDesign(32)});
        const PaperPdf paper(evaluation, PdfKind::BoardPaper);
        const PaperPdf appendix(evaluation, PdfKind::Appendix);
        QCOMPARE(PaperPdf(evaluation, PdfKind::Memo).text(), paper.text() + " " + appendix.text());
        QVERIFY(!testing::contains(paper.text(), "Assumptions and sources"));

        const std::string contents = appendix.page(1);
        for (const std::string title : {"What it costs", "Definitions", "Assumptions and sources"}) {
            const std::size_t at = contents.find(title + " A");
            QVERIFY2(at != std::string::npos, contents.c_str());
            VERIFY_CONTAINS(appendix.page(std::stoi(contents.substr(at + title.size() + 2))), title);
        }
    }

    static void onlyTheGreyscaleSettingHatches() {
        Design design = testing::roundDesign(32);
        QVERIFY(!PaperPdf(testing::withRisk({design}), PdfKind::Memo).isHatched());
        design.memo.isGreyscale = true;
        QVERIFY(PaperPdf(testing::withRisk({design}), PdfKind::Memo).isHatched());
    }

    static void anOptionWithALifeOfItsOwnKeepsTheHorizon() {
        Design design = testing::roundDesign(32);
        Option& other = design.options.emplace_back(design.options[0]);
        other.id = "b";
        other.name = "B";
        other.overrides = {{.id = "life", .path = "economics.life", .value = "6 months"}};
        const Assessment assessment = testing::withRisk({design}).assessment;
        const Tco& cost = assessment.options[1].score->tco;
        QCOMPARE(cost.horizon.value, design.economics.life.value);
        QVERIFY(cost.presentValue >= assessment.options[0].score->tco.presentValue);
        VERIFY_NEAR(riskOf(assessment, assessment.options[1])->sampled.spend.p50, cost.spend().value, 0.02);
    }

    static void aRangeOnTheServiceLifeLeavesTheYearsOfTheAsk() {
        Design design = testing::roundDesign(32);
        design.options[0].terms.tenure = Tenure::Committed;
        design.options[0].terms.rentPerGpuHour = Money(1);
        design.economics.utilisation = 0.9;
        const auto reserveOf = [](const Design& each) {
            const Assessment assessment = testing::withRisk({each}).assessment;
            return fundingOf(assessment, assessment.options[0])->reserve.value;
        };
        const double before = reserveOf(design);
        design.economics.sources["life"] = {.low = design.economics.life.value / 2,
                                            .high = design.economics.life.value * 2};
        QCOMPARE(reserveOf(design), before);
    }

    static void aPaperSaysOnceWhenOwningWins() {
        const Evaluation evaluation = testing::withRisk(openProject(samplePath())->project);
        const std::string text = PaperPdf(evaluation, PdfKind::Memo).text();
        VERIFY_CONTAINS(text, "Owning (“512 B200”) wins if the work would take");
        QVERIFY(!testing::contains(text, "Break-even") && !testing::contains(text, "beats renting"));
    }

    static void pageOneSaysWhenTheApiOrHalfTheClusterWouldDo() {
        const auto waysFor = [](const Design& design) {
            const Assessment assessment = testing::withRisk({design}).assessment;
            return fmt::format("{}", fmt::join(waysToBeWrong(design, assessment, 3), " "));
        };
        Design service = testing::chatDesign();
        service.workloads[0].service.apiOutputPrice = Money(1e-4);
        VERIFY_CONTAINS(waysFor(service), "The API would cost less");
        service.workloads[0].service.apiOutputPrice = Money(1e4);
        QVERIFY(!testing::contains(waysFor(service), "The API"));

        Design job = testing::roundDesign(32);
        job.limits.deadline = day;
        VERIFY_CONTAINS(waysFor(job), "Half of it, 128 GPUs, would also do all the work");
    }

    static void thePurposeIsTheUsersOrElseTheDemands() {
        auto [design, assessment] = testing::withRisk(openProject(samplePath())->project);
        VERIFY_CONTAINS(purposeText(design, assessment), "15T tokens");
        VERIFY_CONTAINS(purposeText(design, assessment), "Additional work");
        design.memo.purpose = "Our next model.";
        QCOMPARE(purposeText(design, assessment), "Our next model.");
    }
};

REGISTER_TEST(BoardPaperTest);

} // namespace scalewright

#include "BoardPaperTest.moc"
