#include "models/core/Ids.h"
#include "models/project/BuiltIn.h"
#include "models/project/files/ProjectFiles.h"
#include "reports/content/memo/AskText.h"
#include "reports/slides/SlidePainter.h"
#include "reports/wording/review/RiskWording.h"
#include "tests/support/Designs.h"
#include "tests/support/Evaluated.h"
#include "tests/support/Services.h"
#include "tests/support/Testing.h"

#include <QDir>
#include <QPdfDocument>
#include <QTemporaryDir>

#include <fmt/ranges.h>

namespace scalewright {
namespace {

Slide slideAbout(const std::vector<Slide>& slides, std::string_view topic) {
    return slides.at(static_cast<std::size_t>(std::ranges::find(slides, topic, &Slide::topic) - slides.begin()));
}

std::string printedDeck(const Evaluation& evaluation) {
    const QTemporaryDir folder;
    const QString path = folder.filePath("deck.pdf");
    static_cast<void>(writeWholeFile(path, [&](QIODevice& target) { return writeSlides(evaluation, target); }));
    QPdfDocument pdf;
    pdf.load(path);
    return pdf.pagePointSize(0) == QSizeF(960, 540) ? testing::pdfText(path) : "not widescreen";
}

/// 32 round nodes, ordered on 1 Jan 2027 and delivered in 31 days, that keep 8 GPUs busy. A GPU-hour rents for $2.
Design datedDeckDesign() {
    Design design = testing::roundDesign(32);
    design.startDate = "2027-01-01";
    design.economics.purchaseLeadTime = 31 * day;
    design.options[0].terms.rentPerGpuHour = Money(2);
    design.demand = {{.id = "work", .workload = "job", .pattern = DemandPattern::Steady, .ranks = 8, .jobsAtOnce = 1}};
    return design;
}

} // namespace

class DeckTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void everySampleHasEightSlidesWithNothingCutShort() {
        const QDir samples(testing::sourcePath("sample_projects"));
        for (const QString& name : samples.entryList({"*.json"})) {
            const Evaluation evaluation = testing::withRisk(openProject(samples.filePath(name))->project);
            const std::vector<Slide> slides = slidesOf(evaluation);
            std::vector<std::string> topics(slides.size());
            std::ranges::transform(slides, topics.begin(), &Slide::topic);
            QCOMPARE(fmt::format("{}", fmt::join(topics, "; ")), "For decision; The need; The options; The timeline; "
                                                                 "The money; Scaling; Risk; The decision");
            QCOMPARE(slides.front().statement, evaluation.design.name);
            const std::string printed = printedDeck(evaluation);
            VERIFY_CONTAINS(printed, "8 of 8");
            QVERIFY2(!testing::contains(printed, "…"), printed.c_str());
            QCOMPARE(std::get<SlideSteps>(slides.back().picture).steps.front().text,
                     askText(evaluation.design, evaluation.assessment));
        }
    }

    static void theOptionsAreBarsOfTheirPresentValuesWithTheChoiceFirst() {
        Design design = testing::roundDesign(64);
        design.limits.budget = Money(5e6);
        design.options.push_back({.id = "b", .name = "B", .workload = "job", .cluster = testing::roundCluster(32)});
        const Evaluation evaluation = testing::withRisk({design});
        const Slide slide = slideAbout(slidesOf(evaluation), "The options");
        VERIFY_CONTAINS(slide.statement, "Only “B” is within the limits");
        const std::vector<Lane>& lanes = std::get<Lanes>(slide.picture).lanes;
        QCOMPARE(lanes.at(0).bars.at(0).to, evaluation.assessment.options[1].score->tco.presentValue.value);
        QVERIFY(lanes.at(0).isStressed);
        VERIFY_CONTAINS(lanes.at(1).note, "over budget");
    }

    static void ofManyOptionsWithLongNamesTheBestSixAreShown() {
        Design design = testing::roundDesign(4);
        for (int more = 0; more < 11; ++more) {
            design.options.push_back(design.options.front());
            design.options.back().id = fmt::format("o{}", more);
        }
        design.options.front().name = std::string(300, 'W');
        const Evaluation evaluation = testing::withRisk({design});
        const Slide slide = slideAbout(slidesOf(evaluation), "The options");
        QCOMPARE(std::get<Lanes>(slide.picture).lanes.size(), 6U);
        VERIFY_CONTAINS(slide.caption, "the best 6 of 12 options");
        VERIFY_CONTAINS(printedDeck(evaluation), "costs about the same as");
    }

    static void ifNoOptionPassesNoMoneyIsAskedFor() {
        Design design = testing::roundDesign(32);
        design.limits.deadline = minute;
        const std::string printed = printedDeck(testing::withRisk({design}));
        VERIFY_CONTAINS(printed, "No option passes: the nearest, “A”, is");
        VERIFY_CONTAINS(printed, "No money is asked for");
        QVERIFY(!testing::contains(printed, "Approve"));
    }

    static void anEmptyProjectSaysWhatToFix() {
        const Evaluation evaluation = testing::withRisk(Document().project());
        const std::vector<Slide> slides = slidesOf(evaluation);
        QCOMPARE(slides.size(), 2U);
        QCOMPARE(std::get<SlideSteps>(slides.back().picture).steps.front().text,
                 evaluation.assessment.options[0].problems.at(0).message);
        VERIFY_CONTAINS(printedDeck(evaluation), "There is no verdict yet");
    }

    /// For 28 days, 8 GPUs at $2 an hour cost $10,752.
    static void aSlipShowsItsDatesAndItsBridgingRent() {
        const Evaluation before = testing::withRisk({datedDeckDesign()});
        AssessCache cache;
        const std::vector<FloorQuestion> slip{SlipQuestion{28 * day}};
        const Evaluation after =
            testing::withRisk({applyQuestions(before.design, slip, {}, builtInLibrary().catalog, cache)->design});
        const Slide timeline = slideAbout(slidesOf(after, &before), "The timeline");
        QCOMPARE(timeline.statement, "The GPUs arrive on 1 Mar 2027, and $10.8k of rent bridges the gap until then");
        QCOMPARE(std::get<Lanes>(timeline.picture).lanes.at(1).label, "Bridging rent");
        std::string changed;
        for (const ChangedFigure& figure : whatChanged(before, after, QuestionReader(after.design), slip).figures) {
            changed += figure.hasChanged() ? fmt::format("{}: {} to {}; ", figure.label, figure.was, figure.now) : "";
        }
        VERIFY_CONTAINS(changed, "Delivery: 1 Feb 2027 to 1 Mar 2027;");
        VERIFY_CONTAINS(changed, "Rent: none to $10.8k;");
        QVERIFY(!testing::contains(changed, "undone"));
    }

    static void aSlipNamesOnlyTheRentThatIsPaidAndLeavesARentalsAsk() {
        Design design = datedDeckDesign();
        design.economics.sources["purchase_lead_time"].high = 150 * day.value;
        design.options.push_back(design.options.front());
        design.options[1].id = design.options[1].name = "Rental";
        design.options[1].terms.tenure = Tenure::OnDemand;
        design.options[1].terms.sources["rent"].high = 4;
        const auto afterSlip = [&] {
            AssessCache cache;
            const std::vector<FloorQuestion> slip{SlipQuestion{28 * day}};
            const Design later = applyQuestions(design, slip, {}, builtInLibrary().catalog, cache)->design;
            return whatChanged(testing::withRisk({design}), testing::withRisk({later}), QuestionReader(later), slip);
        };
        const WhatChanged changes = afterSlip();
        QCOMPARE(changes.applied, "Delivery slips " + exactText(28 * day.value, Unit::Time));
        QCOMPARE(changes.decision.at(0).now, "Rental");
        QCOMPARE(changes.decision.at(1).now, changes.decision.at(1).was);
        VERIFY_CONTAINS(changes.note, "“A” pays $10.8k more, at $2");
        QVERIFY(!testing::contains(printedDeck(testing::withRisk({design})), "Delivery lead time"));

        design.demand[0].start = 6 * month;
        const std::string note = afterSlip().note;
        QVERIFY2(!testing::contains(note, "rent"), note.c_str());
        VERIFY_CONTAINS(note, "lowers the present value of “A”");
    }

    static void aServiceWithAnApiPriceShowsBothCostsOfAMillionTokens() {
        Design design = testing::chatDesign();
        design.workloads[0].service.apiOutputPrice = Money(7);
        const std::vector<Tile> tiles = slideAbout(slidesOf(testing::withRisk({design})), "The money").figures;
        QCOMPARE(tiles.at(1).id, "cost_per_million_tokens");
        VERIFY_CONTAINS(tiles.at(2).text, "$7");
    }

    static void theModelsErrorIsSaidInWords() {
        QCOMPARE(swingRangeText({.ends = {0.858, 1.6}}, Formatter(testing::roundDesign(1))),
                 "14% faster to 60% slower");
    }

    static void everyLineThatMovedShowsItsBaselineInItsOwnInk() {
        Design design = testing::chatDesign();
        const Evaluation baseline = testing::withRisk({design});
        design.workloads[0].service.load.requestsPerSecond *= 2;
        const auto drawnAs = [](const std::vector<Slide>& slides, Mark mark) {
            const Slide scaling = slideAbout(slides, "Scaling");
            std::vector<std::pair<Ink, std::vector<QPointF>>> lines;
            for (const Series& series : std::get<Plot>(scaling.picture).series) {
                if (series.look.mark == mark) {
                    lines.emplace_back(series.look.ink, series.points);
                }
            }
            return lines;
        };
        const auto before = drawnAs(slidesOf(baseline), Mark::Line);
        QCOMPARE(before.size(), 2U);
        QVERIFY(drawnAs(slidesOf(testing::withRisk({design}), &baseline), Mark::Dashes) == before);
        QVERIFY(drawnAs(slidesOf(baseline, &baseline), Mark::Dashes).empty());
    }

    static void aFigureThatMovedShowsItsBaseline() {
        Design design = testing::roundDesign(32);
        const Evaluation baseline = testing::withRisk({design});
        design.economics.staffPerGpuYear = Money(1000);
        const std::vector<Tile> before = slideAbout(slidesOf(baseline), "The money").figures;
        const std::vector<Tile> after =
            slideAbout(slidesOf(testing::withRisk({design}), &baseline), "The money").figures;
        const auto tile = [](const std::vector<Tile>& tiles, const char* id) { return *findById(tiles, id); };
        QCOMPARE(tile(after, "present_value").note, "was " + tile(before, "present_value").text);
        QCOMPARE(tile(after, "capital").note, tile(before, "capital").note);
    }
};

REGISTER_TEST(DeckTest);

} // namespace scalewright

#include "DeckTest.moc"
