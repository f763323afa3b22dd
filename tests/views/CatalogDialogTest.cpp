#include "views/catalog/CatalogDialog.h"

#include "models/core/Ids.h"
#include "models/design/inputs/Parameters.h"
#include "models/project/files/CatalogFiles.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"
#include "tests/support/WindowDriver.h"
#include "views/common/TableView.h"

#include <QAbstractButton>
#include <QLabel>
#include <QLineEdit>
#include <QTabBar>
#include <QTemporaryDir>

namespace scalewright {
namespace {

/// The sample, with the catalog opened from the Money workspace.
class CatalogUser : public testing::WindowDriver {
public:
    CatalogUser() {
        openSample();
        press({"Ctrl+6"});
        click("Catalog…");
    }

    CatalogDialog& dialog() { return find<CatalogDialog>({}); }

    void clickInDialog(QWidget& widget, QPoint point) {
        dialog().activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&dialog()));
        QTest::mouseClick(dialog().windowHandle(), Qt::LeftButton, {}, widget.mapTo(&dialog(), point));
    }

    void push(const QString& name) {
        auto& button = find<QAbstractButton>(name);
        clickInDialog(button, button.rect().center());
    }

    void choose(const QString& kind, const std::string& path) {
        auto& kinds = find<QTabBar>("Kind of entry");
        for (int tab = 0; tab < kinds.count(); ++tab) {
            if (kinds.tabText(tab) == kind) {
                clickInDialog(kinds, kinds.tabRect(tab).center());
            }
        }
        auto& entries = find<TableView>("Catalog entries");
        const std::vector<Row>& rows = entries.table().rows;
        const auto row = static_cast<int>(std::ranges::find(rows, path, &Row::path) - rows.begin());
        entries.scrollTo(entries.model()->index(row, 0));
        clickInDialog(*entries.viewport(), entries.visualRect(entries.model()->index(row, 0)).center());
    }

    void undoByKey() {
        dialog().activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&dialog()));
        QTest::keySequence(dialog().windowHandle(), QKeySequence::Undo);
    }

    std::string label(const QString& name) { return find<QLabel>(name).text().toStdString(); }
    std::string valueAt(const std::string& path) {
        const auto view = findParameter(design(), path);
        return view ? view->text() : "none";
    }
};

} // namespace

class CatalogDialogTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void addEditExportImportAndUndo() {
        const QTemporaryDir folder;
        CatalogUser app;
        const Design opened = app.design();
        const std::string price = "catalog.nodes.our-amd-node.price";

        app.choose("Nodes", "catalog.nodes.mi300x-node");
        VERIFY_CONTAINS(alignedText(app.find<TableView>("Sources").table()), "Example price");
        QVERIFY(app.design() == opened);
        app.whenAsked([&](QDialog&) { app.type({}, "Our AMD node"); });
        app.push("Add a copy…");
        app.type(QString::fromStdString(price), "$222k");
        QCOMPARE(app.valueAt(price), "$222,000");

        app.whenAskedForFile(folder.filePath("ours"));
        app.push("Export…");
        QCOMPARE(app.label("catalogNotice"), "Wrote 3 entries to ours.json.");
        QCOMPARE(openCatalog(folder.filePath("ours.json"))->accelerators.at(0).id, "mi300x");

        app.type(QString::fromStdString(price), "$199k");
        const auto importAnswering = [&](const QString& answer) {
            app.whenAskedForFile(folder.filePath("ours.json"));
            app.whenAskedPress(answer);
            app.push("Import…");
            return app.allAnswered();
        };
        QVERIFY(importAnswering("Keep mine"));
        VERIFY_CONTAINS(app.lastMessage().toStdString(), "Our AMD node (Price: $199,000 to $222,000)");
        QCOMPARE(app.valueAt(price), "$199,000");
        QVERIFY(importAnswering("Cancel"));
        QCOMPARE(app.valueAt(price), "$199,000");
        QVERIFY(importAnswering("Replace"));
        QCOMPARE(app.valueAt(price), "$222,000");

        for (const char* earlier : {"$199,000", "$222,000", "$240,000", "none"}) {
            app.undoByKey();
            QCOMPARE(app.valueAt(price), earlier);
        }
        QVERIFY(app.design() == opened);

        app.whenAskedForFile(folder.filePath("ours.json"));
        app.push("Import…");
        QTRY_COMPARE(app.valueAt(price), "$222,000");
        QCOMPARE(app.label("catalogNotice"), "The file has 3 entries: 3 added, 0 replaced.");
        app.push("Remove");
        QVERIFY(app.design() == opened);
    }

    static void aChangeReachesTheBillAndCanBeRestored() {
        CatalogUser app;
        const Design opened = app.design();
        const auto capital = [&] {
            app.figure("capital");
            return app.window().session().assessed()->cost.bill.capital(CostCategory::Switches).value;
        };
        const double before = capital();
        app.choose("Switches", "catalog.switches.qm9700");
        app.type("catalog.switches.qm9700.price", "$30k");
        QCOMPARE(before - capital(), 52 * 6000.0);
        app.push("Remove");
        VERIFY_CONTAINS(app.label("catalogError"), "because 1,024 H100 uses it");
        app.push("Restore built-in figures");
        QVERIFY(app.design() == opened);
        app.push("Undo");
        QCOMPARE(app.valueAt("catalog.switches.qm9700.price"), "$30,000");
    }

    static void aBuiltInEntryJoinsTheProjectWhenItsSourceIsGiven() {
        CatalogUser app;
        app.choose("Racks", "catalog.racks.liquid-130kw");
        app.whenAsked([&](QDialog&) { app.type("Source", "Our landlord"); });
        app.push("Source of Power limit");
        QVERIFY(app.allAnswered());
        QCOMPARE(findParameter(app.design(), "catalog.racks.liquid-130kw.power_limit").value().provenance().source,
                 "Our landlord");
    }

    static void aBadFileChangesNothing() {
        const QTemporaryDir folder;
        CatalogUser app;
        const Design opened = app.design();
        testing::writeFile(
            folder.filePath("bad.json"),
            R"({"format_version": 1, "racks": [{"id": "a", "power_limit": "9 kW"}, {"id": "b", "units": 0}]})");
        app.whenAskedForFile(folder.filePath("bad.json"));
        app.push("Import…");
        QTRY_VERIFY(app.dialog().findChild<QLabel*>("catalogError")->isVisible());
        VERIFY_CONTAINS(app.label("catalogError"), "bad.json: catalog.racks.b.units");
        QVERIFY(app.design() == opened);
    }
};

REGISTER_TEST(CatalogDialogTest);

} // namespace scalewright

#include "CatalogDialogTest.moc"
