#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/design/finance/ChangeCurrency.h"
#include "models/project/BuiltIn.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"
#include "tests/support/WindowDriver.h"
#include "views/common/FigureView.h"
#include "views/common/TableView.h"
#include "views/decision/SearchPage.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QTemporaryDir>

namespace scalewright {
namespace {

void openFirstCellOf(TableView& table, const std::string& label) {
    const auto row =
        std::ranges::find(table.table().rows, label, [](const Row& each) { return each.cells.front().text; }) -
        table.table().rows.begin();
    table.setCurrentIndex(table.model()->index(static_cast<int>(row), 1));
    QTest::keyClick(&table, Qt::Key_Return);
}

} // namespace

class DecisionWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aChangedPriceChangesTheVerdictAndUndoBringsItBack() {
        testing::WindowDriver app;
        app.openSample();
        const std::string before = app.verdict();
        VERIFY_CONTAINS(before, "Choose “1,024 rented H100”");
        app.chooseTab("Options", "1,024 rented H100");
        app.press({"Ctrl+6"});
        app.type("options.h100-rented.terms.rent", "$6");
        VERIFY_CONTAINS(app.verdict(), "Choose “512 B200”");
        app.press(QKeySequence::Undo);
        QCOMPARE(app.verdict(), before);
    }

    static void aFigureOpensItsArithmeticDownToTheSources() {
        testing::WindowDriver app;
        app.openSample();
        std::string shown;
        app.whenAsked([&](QDialog& dialog) {
            shown = tabSeparatedText(app.find<TableView>("Cost").table()) +
                    tabSeparatedText(app.find<TableView>("Cost, further table").table());
            dialog.reject();
        });
        app.click("Full comparison");
        auto& options = app.find<TableView>("Comparison");
        openFirstCellOf(options, "Cost of a run");
        QVERIFY(app.allAnswered());
        VERIFY_CONTAINS(shown,
                        "GPU-hours × a GPU-hour\t" + options.table().rows[options.currentIndex().row()].cells[1].text);
        VERIFY_CONTAINS(shown, "US EIA");
    }

    static void aRangeGivenInTheWindowReachesTheTornado() {
        testing::WindowDriver app;
        app.openSample();
        app.chooseTab("Decision pages", "Risk");
        app.whenAsked([&](QDialog&) {
            app.find<QLineEdit>("At least").setText("1");
            app.type("At most", "10");
        });
        app.click("Source of PUE");
        QVERIFY(app.allAnswered());
        QTRY_VERIFY_WITH_TIMEOUT(app.window().session().evaluator().isCurrent() &&
                                     app.window().session().evaluation()->assessment.risk,
                                 60000);
        QCOMPARE(std::ranges::count(std::get<BarChart>(app.find<FigureView>("Risk, chart").figure()).rows,
                                    "PUE: 1 to 10", &BarRow::label),
                 1);
    }

    static void aPointOfTheFrontierBecomesAnOption() {
        testing::WindowDriver app;
        app.openSample();
        app.chooseTab("Decision pages", "Search");
        app.type("Most GPUs", "1024");
        app.click("Search");
        QTRY_VERIFY_WITH_TIMEOUT(!app.window().findChild<SearchPage*>()->isSearching(), 120000);
        const Row soonest = app.find<TableView>("Designs found").table().rows.at(0);
        auto& plot = app.find<FigureView>("Frontier");
        app.click(plot, plot.placeOf(std::get<Plot>(plot.figure()).readouts.at(0)));
        QCOMPARE(app.design().options.back().name, soonest.cells[0].text);
        app.figure("ranks");
        QCOMPARE(app.window().session().format().money(app.window().session().assessed()->score->tco.presentValue),
                 soonest.cells[2].text);
    }

    static void aFleetThatIsFoundBecomesAnOption() {
        testing::WindowDriver app;
        app.openSample("serve-70b.json");
        app.chooseTab("Decision pages", "Search");
        app.click("Search");
        QTRY_VERIFY_WITH_TIMEOUT(!app.window().findChild<SearchPage*>()->isSearching(), 120000);
        const Table found = app.find<TableView>("Designs found").table();
        QCOMPARE(found.columns.at(2).heading, "Present value");
        VERIFY_CONTAINS(found.rows.back().cells.back().text, " replicas of ");
        auto& plot = app.find<FigureView>("Frontier");
        const Series failing = std::get<Plot>(plot.figure()).series.at(2);
        QCOMPARE(failing.look.label, "Your options that miss a limit");
        QCOMPARE(failing.points.size(), 1U);
        app.click(plot, plot.placeOf(std::get<Plot>(plot.figure()).readouts.back()));
        app.figure("ranks");
        QCOMPARE(app.window().session().assessed()->name, found.rows.back().cells[0].text);
        QCOMPARE(app.window().session().format().money(app.window().session().assessed()->score->tco.presentValue),
                 found.rows.back().cells[2].text);
    }

    static void whatToSearchIsTickedAndCanBeUndone() {
        testing::WindowDriver app;
        app.openSample();
        app.chooseTab("Decision pages", "Search");
        app.click("On demand");
        QVERIFY(app.design().space.tenures == std::vector({Tenure::Own, Tenure::Committed}));
        app.press(QKeySequence::Undo);
        QVERIFY(app.find<QCheckBox>("On demand").isChecked());
        app.find<QLineEdit>("Oversubscriptions").setFocus();
        app.press({"Tab"});
        QVERIFY(app.find<QCheckBox>("Owned").hasFocus());
        app.find<QCheckBox>("8 × MI300X node").click();
        QCOMPARE(findById(builtInLibrary().catalog.nodes, app.design().space.nodeTypes.at(0))->name, "8 × MI300X node");
    }

    static void textIsShapedWhileTheDesignHasArabicInIt() {
        testing::WindowDriver app;
        app.openSample();
        const auto isShaped = [](const QWidget& widget) {
            return (widget.font().styleStrategy() & QFont::PreferNoShaping) == 0;
        };
        QVERIFY(!isShaped(app.find<QLabel>("verdict")));
        app.window().session().edit("Rename", [](Design& design) {
            design.options[0].name = "مشروع";
            return Result<>();
        });
        QTRY_VERIFY(isShaped(app.find<QLabel>("verdict")) && isShaped(app.find<QLineEdit>("Deadline")));
        app.press(QKeySequence::Undo);
        QTRY_VERIFY(!isShaped(app.find<QLabel>("verdict")));
    }

    static void theCurrencyChangesEverywhereAndCanBeUndone() {
        testing::WindowDriver app;
        app.openSample();
        const std::string inDollars = app.figure("capital");
        app.press({"Ctrl+6"});
        app.whenAsked([&](QDialog&) {
            app.find<QLineEdit>("Currency").setText("gbp");
            app.type("Rate", "1");
        });
        app.click("Currency…");
        QVERIFY(app.allAnswered());
        QCOMPARE(app.figure("capital"), "£" + inDollars.substr(1));
        QVERIFY(!testing::contains(tabSeparatedText(app.find<TableView>("Total cost").table()), "$"));
        app.press(QKeySequence::Undo);
        QCOMPARE(app.figure("capital"), inDollars);
    }

    static void twoOpenProjectsKeepTheirOwnCurrencies() {
        Session dollars(evaluate, Theme::Light);
        Session pounds(evaluate, Theme::Light);
        QVERIFY(pounds.edit("Change Currency", [](Design& design) {
            changeCurrency(design, "GBP", 0.8);
            return Result<>();
        }));
        QCOMPARE(pounds.format().wholeMoney(Money(1500)), "£1,500");
        QCOMPARE(dollars.format().wholeMoney(Money(1500)), "$1,500");

        VERIFY_OK(pounds.document().setParameter("limits.budget", "£2M"));
        VERIFY_OK(dollars.document().setParameter("limits.budget", "$3M"));
        QVERIFY(!pounds.document().setParameter("limits.budget", "$5M"));
        QVERIFY(!dollars.document().setParameter("limits.budget", "£5M"));
        QCOMPARE(pounds.design().limits.budget.value, 2e6);
        QCOMPARE(dollars.design().limits.budget.value, 3e6);
    }

    static void aVendorsClaimIsAnsweredInTheInspector() {
        testing::WindowDriver app;
        app.chooseTab("Decision pages", "Vendors' claims");
        app.click("Add a claim");
        app.type("Speed-up claimed", "16");
        app.type("Baseline's size", "8");
        app.type("Largest size", "512");
        VERIFY_CONTAINS(tabSeparatedText(app.find<TableView>("Worksheet").table()),
                        "Weakens it\t16 times the speed from 64 times the size is 25%");
    }

    static void theChartAndTheTableInViewAreExported() {
        const QTemporaryDir folder;
        testing::WindowDriver app;
        app.openSample();
        app.press({"Ctrl+6"});
        for (const auto& [action, file] : {std::pair{"Save Chart as SVG…", "a.svg"},
                                           {"Save Chart as PNG…", "a.png"},
                                           {"Save Table as CSV…", "a.csv"}}) {
            app.whenAskedForFile(folder.filePath(file));
            app.trigger(action);
        }
        VERIFY_CONTAINS(testing::readFile(folder.filePath("a.svg")).toStdString(), "Colocation");
        VERIFY_CONTAINS(testing::readFile(folder.filePath("a.csv")).toStdString(), "\r\n\"Present value\",\"$");
        app.trigger("Copy Chart");
        QVERIFY(QImage(folder.filePath("a.png")).width() > 1000);
        QCOMPARE(QApplication::clipboard()->image().size(), QImage(folder.filePath("a.png")).size());
    }
};

REGISTER_TEST(DecisionWindowTest);

} // namespace scalewright

#include "DecisionWindowTest.moc"
