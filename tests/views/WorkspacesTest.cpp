#include "models/design/inputs/Parameters.h"
#include "tests/support/Testing.h"
#include "tests/support/WindowDriver.h"
#include "views/common/FigureView.h"
#include "views/common/TableView.h"
#include "views/shell/Strip.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QLabel>
#include <QLineEdit>
#include <QPdfDocument>
#include <QSlider>
#include <QTabBar>

namespace scalewright {
namespace {

double lastEfficiency(const FigureView& view) {
    const std::vector<Series>& series = std::get<Plot>(view.figure()).series;
    return std::ranges::find(series, "1,024 H100", [](const Series& each) { return each.look.label; })
        ->points.back()
        .y();
}

} // namespace

class WorkspacesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aSliderMovesTheChartWhileItIsDraggedAndUndoesAsOne() {
        testing::WindowDriver app;
        app.openSample();
        app.press({"Ctrl+4"});
        auto& chart = app.find<FigureView>("Scaling curve");
        auto& slider = app.find<QSlider>("Bandwidth");
        const double drawn = lastEfficiency(chart);
        const QPoint handle = app.inWindow(slider, slider.rect().center());

        QTest::mousePress(app.handle(), Qt::LeftButton, {}, handle);
        QTest::mouseMove(app.handle(), handle - QPoint(30, 0));
        QTRY_VERIFY(lastEfficiency(chart) < drawn);
        const double slower = lastEfficiency(chart);
        QTest::mouseMove(app.handle(), handle - QPoint(60, 0));
        QTRY_VERIFY(lastEfficiency(chart) < slower);
        QTest::mouseRelease(app.handle(), Qt::LeftButton, {}, handle - QPoint(60, 0));

        app.press(QKeySequence::Undo);
        QTRY_COMPARE(lastEfficiency(chart), drawn);
        QCOMPARE(slider.value(), 0);
        QVERIFY(!app.window().isWindowModified());
    }

    static void theRanksSliderDoublesAndHalvesTheJob() {
        testing::WindowDriver app;
        app.openSample();
        app.press({"Ctrl+4"});
        QTest::keyClick(&app.find<QSlider>("Ranks"), Qt::Key_PageUp);
        QCOMPARE(app.figure("ranks"), "2,048");
        QTest::keyClick(&app.find<QSlider>("Ranks"), Qt::Key_Home);
        app.figure("ranks");
        const Ladder& ladder = std::get<SteppedResult>(app.window().session().assessed()->work.result).ladder;
        QCOMPARE(ladder.target.ranks, ladder.rungs.front().ranks);
        app.click("Reset");
        QCOMPARE(app.figure("ranks"), "1,024");
    }

    static void resetLeavesASizeThatNoSliderMoved() {
        testing::WindowDriver app;
        app.openSample();
        app.press({"Ctrl+4"});
        Session& session = app.window().session();
        session.edit("Halve", [&](Design& design) {
            session.optionIn(design).ranks = 512;
            return Result<>();
        });
        QCOMPARE(app.figure("ranks"), "512");
        QTest::keyClick(&app.find<QSlider>("Bandwidth"), Qt::Key_PageUp);
        QVERIFY(session.option().whatIf != WhatIf());
        app.click("Reset");
        QVERIFY(session.option().whatIf == WhatIf());
        QCOMPARE(app.figure("ranks"), "512");
    }

    static void theStripNamesItsFiguresInOrder() {
        testing::WindowDriver app;
        app.openSample();
        const std::vector<std::pair<std::string, std::string>> expected{
            {"ranks", "GPUs"},      {"step_time", "Step time"}, {"efficiency", "Efficiency"},
            {"knee_ranks", "Knee"}, {"finish", "Finish"},       {"present_value", "Present value"},
            {"capital", "Capital"}, {"power", "Power"}};
        const QStringList spoken = app.find<Strip>({}).accessibleDescription().split("; ");
        QVERIFY(spoken.size() == std::ssize(expected));
        for (qsizetype index = 0; const auto& [id, label] : expected) {
            QVERIFY(!app.figure(id).empty());
            VERIFY_CONTAINS(spoken.at(index++).toStdString(), label + " " + app.figure(id));
        }
    }

    static void hoveringAndTheCopiedTableGiveTheStripsFigures() {
        testing::WindowDriver app;
        app.openSample();
        app.press({"Ctrl+4"});
        auto& chart = app.find<FigureView>("Scaling curve");
        for (int x = 0; x < chart.width() && (chart.readout() == nullptr || chart.readout()->x != 1024); x += 5) {
            QTest::mouseMove(app.handle(), app.inWindow(chart, QPoint(x, chart.height() / 2)));
        }
        QVERIFY(chart.readout());
        QCOMPARE(chart.readout()->lines.at(1), "Efficiency " + app.figure("efficiency"));

        auto& tabs = app.find<QTabBar>("qt_tabwidget_tabbar");
        app.click(tabs, tabs.tabRect(2).center());
        app.click("Copy table");
        const std::string copied = QApplication::clipboard()->text().toStdString();
        VERIFY_CONTAINS(copied, fmt::format("\n1,024\t1,024\t{}\t", app.figure("step_time")));
        VERIFY_CONTAINS(copied, fmt::format("\t{}\t", app.figure("efficiency")));
    }

    static void aPriceTypedIntoTheBillChangesTheVerdict() {
        testing::WindowDriver app;
        app.openSample();
        VERIFY_CONTAINS(app.find<QLabel>("verdict").text().toStdString(), "Choose “1,024 rented");
        app.press({"Ctrl+6"});
        app.chooseTab("Money pages", "Bill");
        auto& bill = app.find<TableView>("Bill of materials");
        const QAbstractItemModelTester tester(bill.model());
        app.click(*bill.viewport(), bill.visualRect(bill.model()->index(0, 2)).center());
        for (const char* keys : {"5", "0", "K", "Return"}) {
            app.press({keys});
        }
        QTRY_COMPARE(bill.table().rows[0].cells[4].text, "$6,400,000");

        app.whenAsked([&](QDialog&) { app.type("Source", "A quote"); });
        app.click("Source of Price");
        QVERIFY(app.allAnswered());
        QCOMPARE(findParameter(app.design(), "catalog.nodes.dgx-h100.price")->provenance().source, "A quote");
        app.press({"Ctrl+1"});
        VERIFY_CONTAINS(app.find<QLabel>("verdict").text().toStdString(), "Choose “1,024 H100”");
    }

    static void aDuplicatedOptionIsEditedApartFromItsOriginal() {
        testing::WindowDriver app;
        app.openSample();
        app.click("+ Option");
        app.type("Ranks", "512");
        QCOMPARE(app.figure("ranks"), "512");
        QCOMPARE(app.find<TableView>("Summary").table().columns.back().heading, "512 H100 copy");
        auto& tabs = app.find<QTabBar>("Options");
        app.click(tabs, tabs.tabRect(0).center());
        QCOMPARE(app.figure("ranks"), "1,024");
    }

    static void textThatIsBeingTypedIsKeptWhenAnotherOptionIsChosen() {
        testing::WindowDriver app;
        app.openSample();
        auto& ranks = app.find<QLineEdit>("Ranks");
        app.click(ranks, ranks.rect().center());
        ranks.selectAll();
        QTest::keyClicks(&ranks, "512");
        auto& tabs = app.find<QTabBar>("Options");
        app.click(tabs, tabs.tabRect(2).center());
        QCOMPARE(app.design().options[0].ranks, 512);
        QCOMPARE(app.figure("ranks"), "768");
    }

    static void theMemoPageShowsTheRealPdfAndFollowsEdits() {
        testing::WindowDriver app;
        app.openSample();
        app.press({"Ctrl+7"});
        auto* pdf = app.window().findChild<QPdfDocument*>();
        QTRY_COMPARE_WITH_TIMEOUT(pdf->metaData(QPdfDocument::MetaDataField::Title).toString(), "Training a 70B model",
                                  60000);
        app.type("Title", "Renamed");
        QTRY_COMPARE_WITH_TIMEOUT(pdf->metaData(QPdfDocument::MetaDataField::Title).toString(), "Renamed", 60000);
    }
};

REGISTER_TEST(WorkspacesTest);

} // namespace scalewright

#include "WorkspacesTest.moc"
