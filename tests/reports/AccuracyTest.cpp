#include "models/project/BuiltIn.h"
#include "models/project/BuiltInModels.h"
#include "models/project/BuiltInRuns.h"
#include "reports/content/evidence/AccuracyContent.h"
#include "reports/memo/Memo.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"
#include "tests/support/WindowDriver.h"
#include "views/common/FigureView.h"
#include "views/common/TableView.h"

#include <QTabBar>
#include <QTabWidget>
#include <QTemporaryFile>

#include <algorithm>

namespace scalewright {
namespace {

/// Measured at 10 s, with a range of 10% either side of the prediction.
HeldOutRun madeUpRun(const char* id, const char* source, const char* accelerator, const char* stack, Count gpus,
                     double predicted) {
    return {id,
            source,
            "tiny",
            accelerator,
            stack,
            gpus,
            Seconds(10),
            Seconds(predicted),
            Seconds(0.9 * predicted),
            Seconds(1.1 * predicted)};
}

/// Errors of 0, 2, 4, 50 and 40%.
std::vector<HeldOutRun> madeUpRuns() {
    return {madeUpRun("a1", "a", "old", "generic", 8, 10), madeUpRun("a2", "a", "old", "generic", 16, 10.2),
            madeUpRun("a3", "a", "old", "generic", 64, 9.6), madeUpRun("slow", "b", "new", "megatron-core", 32, 15),
            madeUpRun("fast", "b", "old", "megatron-core", 512, 6)};
}

Design trainingDesign() {
    Design design = testing::roundDesign(8);
    trainModel(design, design.options.front(), builtInModels().models.front(), 0, builtInModels().firstRun);
    adoptParts(design, builtInLibrary().catalog);
    return design;
}

std::vector<std::string> textsOf(const Row& row) {
    std::vector<std::string> texts;
    std::ranges::transform(row.cells, std::back_inserter(texts), &Cell::text);
    return texts;
}

QList<QString> memoPagesOf(const Design& design) {
    QTemporaryFile file;
    if (!file.open() || !writeMemo({design, testing::assessed(design)}, file) || !file.flush()) {
        return {};
    }
    QList<QString> pages;
    for (int page = 1; pages.isEmpty() || !pages.back().isEmpty(); ++page) {
        const QString number = QString::number(page);
        pages.append(qText(testing::pdfText(file.fileName(), {"-f", number, "-l", number})).trimmed());
    }
    return pages;
}

} // namespace

class AccuracyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void thePlotHasEveryRunAndStatesTheFinding() {
        const Plot plot = accuracyPlot(madeUpRuns());
        // The 90th percentile lies 0.6 of the way from 40 to 50%.
        QCOMPARE(plot.title, "Half of 5 published runs are predicted within 4.0%, and nine in ten within 46.0%");
        QCOMPARE(plot.series[2].points.size(), 3U);
        QCOMPARE(plot.series[3].points, (std::vector<QPointF>{{10, 15}, {10, 6}}));
        QVERIFY(plot.y.min < 6 && plot.y.max > 15);
        VERIFY_CONTAINS(plot.readouts.back().lines[3], "predicted 6 s (−40%)");
    }

    static void missesAreRankedByTheirRatioAndNumberedAsInThePlot() {
        const Table misses = missTable(madeUpRuns());
        QCOMPARE(textsOf(misses.rows[0]), (std::vector<std::string>{"1", "fast: tiny on 512 GPUs", "−40%"}));
        QCOMPARE(misses.rows[1].cells[2].text, "+50%");
        QCOMPARE(accuracyPlot(madeUpRuns()).tags.front().point, QPointF(10, 6));
    }

    static void eachSourceIsScoredWithTheWorstFirst() {
        const Table sources = organisationScoreTable(madeUpRuns());
        QCOMPARE(textsOf(sources.rows.at(0)), (std::vector<std::string>{"b", "2", "45.0%", "49.0%", "0%"}));
        QCOMPARE(textsOf(sources.rows.at(1)), (std::vector<std::string>{"a", "3", "2.0%", "3.6%", "100%"}));
    }

    static void theNoteSaysWhatNoPublishedRunHad() {
        const Design design = trainingDesign();
        const OptionAssessment assessed = testing::assessed(design).options.front();
        const char* own = design.catalog.accelerators.front().id.c_str();
        const auto noteWith = [&](const HeldOutRun& run) {
            std::vector<HeldOutRun> runs = madeUpRuns();
            runs.push_back(run);
            return precedentNote(runs, design, assessed);
        };
        VERIFY_CONTAINS(precedentNote(madeUpRuns(), design, assessed), "no published run has its accelerator");
        VERIFY_CONTAINS(noteWith(madeUpRun("x", "x", own, "generic", 64, 10)), "has its stack on its accelerator");
        VERIFY_CONTAINS(noteWith(madeUpRun("x", "x", own, "megatron-core", 16, 10)),
                        "64 GPUs, and the largest run on its accelerator had 16");
        const std::string within = noteWith(madeUpRun("x", "x", own, "megatron-core", 128, 10));
        VERIFY_CONTAINS(within, "is covered by published runs");
        VERIFY_CONTAINS(within, "On 32 to 128 GPUs: 3 runs, median error 4.0%");

        const Design drawn = testing::roundDesign(8);
        QCOMPARE(precedentNote(madeUpRuns(), drawn, testing::assessed(drawn).options.front()), "");
    }

    static void theAppendixScoresEverySourceAndIsOnlyForATransformer() {
        const QString heading = "How well the model predicts";
        QVERIFY(memoPagesOf(testing::roundDesign(8)).filter(heading).isEmpty());
        const QString appendix = memoPagesOf(trainingDesign()).join(' ').section(heading, -1);
        for (const GroupScore& source : scoresBy(builtInHeldOutRuns(), &HeldOutRun::organisation)) {
            VERIFY_CONTAINS(appendix.toStdString(), source.score.rows < 6 ? "Those of under 6 runs" : source.group);
        }
    }

    static void theTabShowsThePublishedRunsAndHoveringNamesOne() {
        testing::WindowDriver app;
        app.openSample();
        app.press({"Ctrl+5"});
        auto& tabs = app.find<QTabBar>("Pages of evidence");
        app.click(tabs, tabs.tabRect(4).center());
        auto& scatter = app.find<FigureView>("Predicted against measured");
        const Plot& plot = std::get<Plot>(scatter.figure());
        QCOMPARE(plot.readouts.size(), builtInHeldOutRuns().size());

        QImage picture(scatter.size(), QImage::Format_RGB32);
        QPainter painter(&picture);
        const PlotFrame frame = paintPlot(Pen(painter, Theme::Light), scatter.rect(), plot);
        scatter.repaint();
        QTest::mouseMove(app.handle(), app.inWindow(scatter, frame.pixelOf(plot.tags.front().point)));
        QVERIFY(scatter.readout());
        QVERIFY(
            QLineF(frame.pixelOf({scatter.readout()->x, *scatter.readout()->y}), frame.pixelOf(plot.tags.front().point))
                .length() < 2);
        QVERIFY(!app.find<TableView>("Largest misses").table().rows.empty());
    }
};

REGISTER_TEST(AccuracyTest);

} // namespace scalewright

#include "AccuracyTest.moc"
