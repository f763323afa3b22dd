#include "tests/support/Testing.h"
#include "tests/support/WindowDriver.h"

#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

namespace scalewright {

class CanvasTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void everyGestureUndoesAndRedoes() {
        testing::WindowDriver app;
        app.openSample();
        app.press({"Ctrl+2"});
        Canvas& canvas = app.canvas();
        std::vector<Design> history{app.design()};

        const QPointF spines = canvas.boxRect("spines").center();
        app.drag(canvas, spines, canvas, spines + QPointF(200, 0));
        QVERIFY(std::abs(canvas.boxRect("spines").center().x() - spines.x() - 200) < 10);
        history.push_back(app.design());

        app.drag(canvas, canvas.boxRect("leaves").topLeft() - QPointF(30, 20), canvas,
                 canvas.boxRect("nodes").center());
        QVERIFY(canvas.selection().boxes == std::set<std::string>({"leaves", "nodes"}));
        app.press(QKeySequence::Copy);
        app.press(QKeySequence::Paste);
        QCOMPARE(app.cluster().groups.size(), 7U);
        QCOMPARE(app.cluster().bundles.size(), 5U);
        history.push_back(app.design());

        app.press({"A"});
        QVERIFY(!canvas.boxRect("nodes").intersects(canvas.boxRect("nodes-2")));
        history.push_back(app.design());

        app.clickBox("leaves");
        app.press(QKeySequence::Delete);
        QCOMPARE(app.cluster().bundles.size(), 3U);
        history.push_back(app.design());

        for (auto earlier = history.rbegin() + 1; earlier != history.rend(); ++earlier) {
            app.press(QKeySequence::Undo);
            QVERIFY(app.design() == *earlier);
        }
        for (auto later = history.begin() + 1; later != history.end(); ++later) {
            app.press({"Ctrl+Shift+Z"});
            QVERIFY(app.design() == *later);
        }
    }

    static void zoomPanAndFitMoveOnlyTheView() {
        testing::WindowDriver app;
        app.openSample();
        app.press({"Ctrl+2"});
        Canvas& canvas = app.canvas();
        const QRectF fitted = canvas.boxRect("nodes");
        app.drag(canvas, {20, 20}, canvas, {120, 70}, Qt::RightButton);
        QCOMPARE(canvas.boxRect("nodes"), fitted.translated(100, 50));
        app.click("+");
        VERIFY_NEAR(canvas.boxRect("nodes").width(), 1.25 * fitted.width(), 1e-9);
        app.click("Fit");
        QCOMPARE(canvas.boxRect("nodes"), fitted);
        QVERIFY(!app.window().isWindowModified());
    }

    static void theKeyboardAloneLinksTwoPhases() {
        testing::WindowDriver app;
        app.press({"Ctrl+3"});
        for (const char* entry : {"Compute", "Collective"}) {
            QTest::keyClick(&app.find<QPushButton>(entry), Qt::Key_Space);
        }
        for (const char* keys : {"N", "Shift+N", "L"}) {
            app.press({keys});
        }
        const std::vector<Edge>& edges = app.design().workloads[0].edges;
        QCOMPARE(edges.size(), 1U);
        QCOMPARE(edges[0].from + ">" + edges[0].to, "compute>collective");

        app.whenAskedPress("OK");
        app.dragLink("collective", "compute");
        QVERIFY(app.allAnswered());
        VERIFY_CONTAINS(app.lastMessage().toStdString(), "loop");
    }

    static void tooFewPortsShowsOnTheCanvasAndInProblems() {
        testing::WindowDriver app;
        app.openSample();
        app.press({"Ctrl+2"});
        app.clickBox("spines");
        app.type("Switch count", "8");
        QTRY_VERIFY(findById(app.canvas().diagram().boxes, "spines")->fault == Severity::Error);

        app.clickBox("nodes");
        app.press({"Ctrl+6"});
        auto& problems = app.find<QListWidget>("Problems");
        VERIFY_CONTAINS(problems.item(0)->text().toStdString(), "Spines: too few ports");
        app.click(*problems.viewport(), problems.visualItemRect(problems.item(0)).center());
        QVERIFY(app.canvas().selection().boxes == std::set<std::string>({"spines"}));
    }

    static void aRefusedEntryStaysInItsFieldWithTheReason() {
        testing::WindowDriver app;
        app.openSample();
        app.press({"Ctrl+2"});
        app.clickBox("spines");
        app.type("Switch count", "2.5");
        auto& field = app.find<QLineEdit>("Switch count");
        QCOMPARE(field.text(), "2.5");
        const QList<QLabel*> labels = field.parentWidget()->findChildren<QLabel*>();
        QVERIFY(std::ranges::any_of(
            labels, [](const QLabel* label) { return label->isVisible() && label->text().contains("whole number"); }));
        QVERIFY(!app.window().isWindowModified());
        app.press({"Esc"});
        QCOMPARE(field.text(), "16");
    }

    static void newClusterMakesAnOptionThatStaysEditable() {
        testing::WindowDriver app;
        app.openSample();
        app.press({"Ctrl+2"});
        app.whenAsked([&](QDialog&) { app.type("Nodes", "512"); });
        app.click("New cluster…");
        QCOMPARE(app.design().options.size(), 5U);
        QCOMPARE(app.figure("ranks"), "4,096");
        QVERIFY(!firstError(app.window().session().problems()));
        app.clickBox("nodes");
        app.type("Empty slots", "12");
        QCOMPARE(app.figure("ranks"), "4,000");
    }
};

REGISTER_TEST(CanvasTest);

} // namespace scalewright

#include "CanvasTest.moc"
