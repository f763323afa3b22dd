#include "tests/support/Designs.h"
#include "tests/support/Testing.h"
#include "tests/support/WindowDriver.h"
#include "views/common/FigureView.h"
#include "views/common/TableView.h"

#include <QClipboard>
#include <QLabel>
#include <QMenu>
#include <QTemporaryDir>

namespace scalewright {
namespace {

std::size_t dotsOn(const FigureView& view) {
    const auto* plot = std::get_if<Plot>(&view.figure());
    return plot && plot->series.back().look.mark == Mark::Dots ? plot->series.back().points.size() : 0;
}

} // namespace

class WholePathTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void drawEditUndoImportSaveReopenAndExport() {
        const QTemporaryDir folder;
        testing::WindowDriver app;

        app.press({"Ctrl+2"});
        app.dragFromPalette("Nodes", {300, 380});
        app.dragFromPalette("Switches", {300, 120});
        QCOMPARE(app.figure("ranks"), "–");
        app.dragLink("nodes", "switches");
        QCOMPARE(app.cluster().bundles.size(), 1U);

        app.press({"Ctrl+3"});
        app.dragFromPalette("Compute", {200, 100});
        app.dragFromPalette("Collective", {560, 100});
        app.dragLink("compute", "collective");
        QCOMPARE(app.figure("ranks"), "256");
        // 32 nodes at $310,000, 8 switches at $36,000, 256 fibres at $100, 256 twin modules at $900, and 9 racks at
        // $10,000 come to $10,554,000; installation and spare parts add $327,500.
        QCOMPARE(app.figure("capital"), "$10.9M");
        const std::string step = app.figure("step_time");
        const double seconds = app.window().session().assessed()->work.ladder()->target.step.total().value;

        app.press({"Ctrl+2"});
        app.click(app.canvas(), app.canvas().linkMiddle("links"));
        app.type("Link speed", "100");
        QCOMPARE(app.cluster().bundles[0].speed.value, 100e9);
        QVERIFY(app.figure("step_time") != step);
        QVERIFY(app.window().session().assessed()->work.ladder()->target.step.total().value > seconds);
        QCOMPARE(app.figure("capital"), "$10.7M"); // slower optics, at $400 a link
        app.press(QKeySequence::Undo);
        QCOMPARE(app.figure("step_time"), step);

        testing::writeFile(folder.filePath("run.log"), testing::madeUpLog());
        app.whenAskedForFile(folder.filePath("run.log"));
        app.press({"Ctrl+I"});
        QTRY_COMPARE(app.design().evidence.size(), 1U);
        QTRY_COMPARE(dotsOn(app.find<FigureView>("Chart of the result")), 3U);

        QVERIFY(app.window().isWindowModified());
        app.whenAskedForFile(folder.filePath("plan"));
        app.press(QKeySequence::Save);
        QVERIFY(!app.window().isWindowModified());
        const Design saved = app.design();

        QFile::remove(folder.filePath("run.log"));
        app.press(QKeySequence::New);
        QCOMPARE(app.figure("ranks"), "–");
        app.whenAskedForFile(folder.filePath("plan.scalewright"));
        app.press(QKeySequence::Open);
        QTRY_VERIFY(app.design() == saved);
        QCOMPARE(app.figure("step_time"), step);
        app.press({"Ctrl+5"});
        QCOMPARE(dotsOn(app.find<FigureView>("Chart of the result")), 3U);

        app.press({"Ctrl+1"});
        const std::string verdict = app.find<QLabel>("verdict").text().toStdString();
        VERIFY_CONTAINS(verdict, "buy 256 GPUs");
        QCOMPARE(app.figure("capital"), "$10.9M");
        app.whenAskedForFile(folder.filePath("memo.pdf"));
        app.press({"Ctrl+P"});
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(folder.filePath("memo.pdf")), 60000);
        const std::string memo = testing::pdfText(folder.filePath("memo.pdf"));
        for (const std::string& part : {verdict, step, std::string("run.log")}) {
            VERIFY_CONTAINS(memo, part);
        }
        QVERIFY(app.allAnswered());
    }

    static void resultsComeInByPasteAndDropAndABadOneLosesNothing() {
        const QTemporaryDir folder;
        testing::WindowDriver app;
        app.press({"Ctrl+5"});
        QApplication::clipboard()->setText(testing::madeUpLog(100));
        app.press(QKeySequence::Paste);
        QTRY_COMPARE(app.design().evidence.size(), 1U);

        testing::writeFile(folder.filePath("bad.log"), "nothing to see\n");
        testing::writeFile(folder.filePath("good.log"), testing::madeUpLog(300));
        app.whenAskedPress("OK");
        app.drop({folder.filePath("bad.log"), folder.filePath("good.log")});
        QVERIFY(app.allAnswered());
        VERIFY_CONTAINS(app.lastMessage().toStdString(), "bad.log");
        QTRY_COMPARE(app.find<TableView>("Results").table().rows.size(), 2U);
        QCOMPARE(app.find<TableView>("Results").selectedRow()->cells[0].text, "good.log");

        app.type("Nodes", "16");
        QTRY_COMPARE(app.find<TableView>("Results").selectedRow()->cells[1].text, "all_reduce on 16 GPUs, 16 nodes");
        app.click("Remove file");
        QCOMPARE(app.design().evidence.at(0).name, "Pasted text");
        QCOMPARE(app.design().evidence.size(), 1U);
    }

    static void unsavedChangesAreNeverDroppedSilently() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("kept.scalewright");
        testing::WindowDriver app;
        app.type("name", "Mine");
        app.whenAskedPress("Cancel");
        QVERIFY(!app.window().close());
        VERIFY_CONTAINS(app.lastMessage().toStdString(), "Save the changes to “Mine”?");

        app.whenAskedPress("Save");
        app.whenAskedForFile(path);
        app.press(QKeySequence::New);
        QCOMPARE(app.design().name, "Untitled");

        app.press({"Alt+F"});
        auto* files = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(files);
        QTest::keyClick(files, Qt::Key_R);
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        QTRY_COMPARE(app.design().name, "Mine");

        testing::writeFile(folder.filePath("junk.json"), "{ junk");
        app.whenAskedForFile(folder.filePath("junk.json"));
        app.whenAskedPress("OK");
        app.press(QKeySequence::Open);
        QVERIFY(app.allAnswered());
        VERIFY_CONTAINS(app.lastMessage().toStdString(), "junk.json: it is not valid JSON");
        QCOMPARE(app.design().name, "Mine");
    }
};

REGISTER_TEST(WholePathTest);

} // namespace scalewright

#include "WholePathTest.moc"
