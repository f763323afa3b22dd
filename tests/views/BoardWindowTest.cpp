#include "reports/wording/VerdictWording.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"
#include "tests/support/WindowDriver.h"
#include "views/common/TableView.h"
#include "views/memo/PdfPreview.h"

#include <QLabel>
#include <QListWidget>
#include <QTemporaryDir>

namespace scalewright {
namespace {

constexpr int boardPatience = 60000;

/// Each row of a table as the PDF's text gives it.
void verifyRowsArePrinted(const Table& table, const std::string& printed) {
    QVERIFY(table.rows.size() > 4);
    const auto squeezed = [](const std::string& text) {
        return QString::fromStdString(text).simplified().remove(' ').toStdString();
    };
    for (const Row& row : table.rows) {
        std::string line;
        for (const Cell& cell : row.cells) {
            line += cell.text;
        }
        QVERIFY2(testing::contains(squeezed(printed), squeezed(line)), line.c_str());
    }
}

void exportMemoTo(testing::WindowDriver& app, const QString& path) {
    app.whenAskedForFile(path);
    app.press({"Ctrl+P"});
    QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(path), boardPatience);
}

} // namespace

class BoardWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theMemosFiguresAreThoseOnScreen() {
        const QTemporaryDir folder;
        testing::WindowDriver app;
        app.openSample();
        app.type("Deadline", "300 days");
        exportMemoTo(app, folder.filePath("memo.pdf"));
        QTRY_VERIFY_WITH_TIMEOUT(app.window().session().evaluator().isCurrent() &&
                                     app.window().session().evaluation()->assessment.risk,
                                 boardPatience);
        const std::string printed = testing::pdfText(folder.filePath("memo.pdf"));
        VERIFY_CONTAINS(printed, app.find<QLabel>("verdict").text().toStdString());
        app.chooseTab("Decision pages", "Comparison");
        verifyRowsArePrinted(app.find<TableView>("Comparison").table(), printed);
        app.chooseTab("Decision pages", "Risk");
        verifyRowsArePrinted(app.find<TableView>("Risk").table(), printed);
        app.press({"Ctrl+6"});
        verifyRowsArePrinted(app.find<TableView>("Total cost").table(), printed);
        QVERIFY(app.window().session().document().project().revisions.empty());
    }

    static void anExportFreezesARevisionThatCanBeComparedAndRestored() {
        const QTemporaryDir folder;
        testing::WindowDriver app;
        app.openSample("nightly-var.json");
        app.whenAskedForFile(folder.filePath("p.scalewright"));
        app.press(QKeySequence::Save);
        const Design frozen = app.design();
        exportMemoTo(app, folder.filePath("memo.pdf"));
        QTRY_COMPARE(app.window().session().document().project().revisions.size(), 1U);
        app.type("Window", "6 h");
        app.figure("ranks");
        app.press({"Ctrl+7"});
        app.chooseTab("Memo pages", "Revisions");
        QCOMPARE(app.find<PdfPreview>("Memo preview").pdf(), testing::readFile(folder.filePath("memo.pdf")));
        std::string inputs;
        app.whenAsked([&](QDialog& dialog) {
            inputs = tabSeparatedText(app.find<TableView>("Changes").table());
            dialog.reject();
        });
        app.click("Compare…");
        QVERIFY(app.allAnswered());
        VERIFY_CONTAINS(inputs, "\tNow\nWindow\t4 h\t6 h\n");
        app.click("Restore");
        QVERIFY(app.design() == frozen);
    }

    static void sectionsAreAddedMovedAndLeftOut() {
        const QTemporaryDir folder;
        testing::WindowDriver app;
        app.openSample("nightly-var.json");
        app.press({"Ctrl+7"});
        app.click("Add text");
        app.type("memo.sections.text.name", "Our view");
        app.click("Down");
        auto& sections = app.find<QListWidget>("Sections");
        QCOMPARE(sections.item(3)->text(), "Our view");
        sections.findItems("Risk in detail", Qt::MatchExactly).at(0)->setCheckState(Qt::Unchecked);
        exportMemoTo(app, folder.filePath("memo.pdf"));
        QVERIFY(!testing::contains(testing::pdfText(folder.filePath("memo.pdf")), "Risk in detail"));
        app.choose("What to export", "Board");
        exportMemoTo(app, folder.filePath("paper.pdf"));
        const std::string paper = testing::pdfText(folder.filePath("paper.pdf"));
        VERIFY_CONTAINS(paper, "The risks");
        QVERIFY(!testing::contains(paper, "Technical appendix"));
        app.press(QKeySequence::Undo);
        QCOMPARE(sections.findItems("Risk in detail", Qt::MatchExactly).at(0)->checkState(), Qt::Checked);
    }
};

REGISTER_TEST(BoardWindowTest);

} // namespace scalewright

#include "BoardWindowTest.moc"
