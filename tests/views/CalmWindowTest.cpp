#include "models/design/inputs/Parameters.h"
#include "reports/drawing/Pen.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"
#include "tests/support/WindowDriver.h"
#include "views/common/FigureView.h"
#include "views/common/TableView.h"
#include "views/inspector/FormEntries.h"
#include "views/shell/Strip.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPdfWriter>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollArea>
#include <QTabBar>
#include <QTemporaryDir>

#include <set>

namespace scalewright {
namespace {

QStringList entriesOfList(const QComboBox& list) {
    QStringList entries;
    for (int index = 0; index < list.count(); ++index) {
        entries.append(list.itemText(index));
    }
    return entries;
}

/// The texts of a row after its label. Empty if no label starts like this.
std::vector<std::string> rowCalled(const Table& table, std::string_view label) {
    std::vector<std::string> texts;
    for (const Row& row : table.rows) {
        if (row.cells.front().text.starts_with(label)) {
            std::transform(row.cells.begin() + 1, row.cells.end(), std::back_inserter(texts),
                           [](const Cell& cell) { return cell.text; });
        }
    }
    return texts;
}

void setInput(testing::WindowDriver& app, const std::string& path, const std::string& typed) {
    VERIFY_OK(app.window().session().document().setParameter(path, typed));
}

void createCluster(testing::WindowDriver& app, const QString& nodes, const QString& shape = {}) {
    app.press({"Ctrl+2"});
    app.whenAsked([&](QDialog& dialog) {
        if (auto& keeps = *dialog.findChild<QCheckBox*>(); keeps.isChecked()) {
            keeps.click();
        }
        QTest::keyClicks(&app.find<QWidget>("Start from"), shape);
        app.type("Nodes", nodes);
    });
    app.click("New cluster…");
    QVERIFY(app.allAnswered());
}

} // namespace

class CalmWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void decisionLeadsWithAChartAndAFewRowsThatNeedNoScrolling() {
        testing::WindowDriver app;
        app.window().resize(1366, 740);
        app.openSample();
        QVERIFY(app.find<QLabel>("reasons").y() > app.find<QLabel>("verdict").y());
        QCOMPARE(std::get<BarChart>(app.find<FigureView>("Options chart").figure()).rows.size(), 4U);
        const Table summary = app.find<TableView>("Summary").table();
        QCOMPARE(summary.rows.size(), 5U);
        QTRY_VERIFY(app.find<QPushButton>("Full comparison").visibleRegion().boundingRect().height() > 2 * gap);

        app.click("Full comparison");
        const Table& comparison = app.find<TableView>("Comparison").table();
        for (const char* label : {"Outcome", "Total spend", "Power"}) {
            QCOMPARE(rowCalled(summary, label), rowCalled(comparison, label));
        }
        const std::vector<std::string> transports = rowCalled(comparison, "Network transport");
        QCOMPARE(transports.at(0), "InfiniBand");
        VERIFY_CONTAINS(transports.at(2), "RoCE");
    }

    static void noRecordShowsAFittedConstantOrTwoInputsOfOneName() {
        for (const char* sample : {"train-70b.json", "serve-moe.json"}) {
            testing::WindowDriver app;
            app.openSample(sample);
            forEachRecord(viewOf(app.design()), [&](const RecordView& record) {
                std::set<std::string> labels;
                for (const FormEntry& entry : formEntries(app.design(), {{record.path}}, record.path)) {
                    if (entry.kind == FormEntry::Kind::Field && !testing::contains(entry.path, "layer_groups")) {
                        QVERIFY(findParameter(app.design(), entry.path)->parameter->prominence != Prominence::Fitted);
                        QVERIFY2(labels.insert(entry.label).second, entry.path.c_str());
                    }
                }
            });
        }
    }

    static void aFittedConstantIsChangedUndoneAndRestoredInItsDialog() {
        testing::WindowDriver app;
        app.openSample();
        const Design before = app.design();
        const std::string step = app.figure("step_time");
        const auto typeValue = [&](const QString& text) {
            auto& groups = app.find<TableView>("Groups of constants");
            const auto& all = groups.table().rows;
            groups.selectRow(static_cast<int>(std::ranges::find(all, "profile.training", &Row::path) - all.begin()));
            auto& constants = app.find<TableView>("Constants");
            constants.model()->setData(constants.model()->index(0, 1), text);
            QCoreApplication::processEvents();
        };
        app.whenAsked([&](QDialog& dialog) {
            typeValue("soon");
            VERIFY_CONTAINS(app.find<QLabel>("constantsError").text().toStdString(), "cannot read 'soon'");
            typeValue("200 us");
            QCOMPARE(rowCalled(app.find<TableView>("Constants").table(), "Kernel launch").at(0), "200 µs");
            dialog.accept();
        });
        app.trigger("Fitted Constants…");
        QVERIFY(app.allAnswered());
        QVERIFY(app.figure("step_time") != step);
        app.press(QKeySequence::Undo);
        QVERIFY(app.design() == before);

        app.whenAsked([&](QDialog& dialog) {
            typeValue("200 us");
            app.find<QPushButton>("Restore built-in values").click();
            dialog.accept();
        });
        app.trigger("Fitted Constants…");
        QVERIFY(app.allAnswered());
        QCOMPARE(app.figure("step_time"), step);
        const char* launch = "profile.training.kernel_launch";
        QVERIFY(findParameter(app.design(), launch)->provenance() == findParameter(before, launch)->provenance());
    }

    static void timesYearsAndRatesComeBackAsPeopleWriteThem() {
        testing::WindowDriver app;
        app.openSample();
        app.press({"Ctrl+6"});
        for (const char* typed : {"4 months", "1 month", "1.5 months", "45 days", "2 years"}) {
            app.type("economics.purchase_lead_time", typed);
            QCOMPARE(app.find<QLineEdit>("economics.purchase_lead_time").text(), typed);
        }
        setInput(app, "catalog.stacks.nemo.from_year", "2,024");
        QCOMPARE(findParameter(app.design(), "catalog.stacks.nemo.from_year")->text(), "2024");
        setInput(app, "profile.serving.newest_year", "2026.4");
        QCOMPARE(findParameter(app.design(), "profile.serving.newest_year")->text(), "2026.4");
        QCOMPARE(roundedText(1.5e18, Unit::WorkRate), "1.5 EFLOP/s");
        QCOMPARE(parseQuantity("2 EFLOPS", Unit::WorkRate).value(), 2e18);
    }

    static void aListHasEachEntryOnceAndKeepsItsOrderWhenOneIsPicked() {
        testing::WindowDriver app;
        app.openSample();
        const QStringList stacks = entriesOfList(app.find<QComboBox>("Software stack"));
        QCOMPARE(stacks.count("Generic"), 1);
        for (const char* stack : {"nanotron", "generic", ""}) {
            setInput(app, pathOf(app.design().options[0]) + ".stack", stack);
            QCOMPARE(entriesOfList(app.find<QComboBox>("Software stack")), stacks);
        }
        QCOMPARE(app.find<QComboBox>("Software stack").currentText(), "Generic");
        app.press({"Ctrl+2"});
        const QStringList switches = entriesOfList(app.find<QComboBox>("Switch"));
        QVERIFY(switches.contains("SN5600, 64 × 800G (Ethernet)") && switches.contains("EDR InfiniBand, 36 × 100G"));
    }

    static void aReadoutStaysInsideItsChart() {
        const auto label = [](double value) { return roundedText(value, Unit::None); };
        Plot plot{.x = {"x", 0, 10, label}, .y = {"y", 0, 10, label}, .scale = PlotScale::Linear};
        const std::vector<std::string> lines{"A read-out whose first line is a good deal wider than its chart", "Two"};
        plot.readouts = {{0, lines}, {5, lines}, {10, lines}, {10, lines, 0}, {0, lines, 10}};
        FigureView view("Chart");
        view.resize(260, 200);
        view.setFigure(plot, Theme::Light);
        view.grab();
        for (const Readout& readout : plot.readouts) {
            QVERIFY(QRectF(view.rect()).contains(view.boxOf(readout)));
        }
    }

    static void barsThatAreAllZeroHaveAnOrdinaryAxis() {
        const QTemporaryDir folder;
        {
            QPdfWriter pdf(folder.filePath("idle.pdf"));
            pdf.setResolution(96);
            QPainter painter(&pdf);
            paintBarChart(Pen(painter, Theme::Light), {0, 0, 600, 200},
                          {.unit = Unit::Share, .rows = {{"Tensor cores", {{0, 0}}, "0%"}}});
        }
        const std::string printed = testing::pdfText(folder.filePath("idle.pdf"));
        VERIFY_CONTAINS(printed, "100%");
        QVERIFY(!testing::contains(printed, "e-"));
    }

    static void aServiceThatCannotBeSizedHasNoTrainingLabelAndPassesNothing() {
        testing::WindowDriver app;
        app.openSample("serve-70b.json");
        app.press({"Ctrl+3"});
        app.find<QLineEdit>("API price, output");
        app.press({"Ctrl+2"});
        const auto& views = app.find<QTabBar>("Views of the cluster");
        QVERIFY(!views.isTabVisible(views.count() - 1));
        setInput(app, "options.h100.serving.tensor", "1");
        setInput(app, "options.h100.serving.weights", "bf16");
        setInput(app, "options.h100.serving.pipeline", "1");
        QCOMPARE(app.figure("replicas"), noFigure);
        for (const char* ofTraining : {"step_time", "efficiency", "knee_ranks", "finish"}) {
            QCOMPARE(app.figure(ofTraining), "");
        }
        app.press({"Ctrl+1"});
        app.chooseTab("Decision pages", "Comparison");
        QCOMPARE(rowCalled(app.find<TableView>("Comparison").table(), "Capital budget").at(0), "Not evaluated");
    }

    static void evidenceWithNoResultsSaysWhatToImport() {
        testing::WindowDriver app;
        app.openSample("serve-70b.json");
        app.press({"Ctrl+5"});
        const auto& guide = app.find<TableView>("What to import");
        QCOMPARE(rowCalled(guide.table(), "Whether the network").at(0), "nccl-tests or rccl-tests");
    }

    static void theStripKeepsItsRangesAndSaysWhoseGpusItCounts() {
        testing::WindowDriver app;
        app.openSample();
        app.type("Ranks", "512");
        app.figure("ranks");
        Strip& strip = *app.window().findChild<Strip*>();
        strip.setFixedWidth(800);
        const std::vector<Headline> shown = strip.fittedHeadlines();
        QCOMPARE(shown.front().label, "Job GPUs");
        QCOMPARE(std::ranges::count_if(shown, [](const Headline& each) { return !each.low.empty(); }), 2);
    }

    static void newClusterRenamesOnlyAnOptionThatTheProgramNamed() {
        testing::WindowDriver app;
        createCluster(app, "4");
        QCOMPARE(app.design().options.at(0).name, "32 H100");
        createCluster(app, "8", "Fat");
        VERIFY_CONTAINS(app.design().options.at(0).name, "64 H100, fat");
        app.type("Name", "Acme's offer");
        createCluster(app, "16");
        QCOMPARE(app.cluster().nodeCount(), 16);
        QCOMPARE(app.design().options.at(0).name, "Acme's offer");
    }

    static void aFleetsNameGivesNoSizeThatItCouldOutgrow() {
        testing::WindowDriver app;
        createCluster(app, "1");
        QCOMPARE(app.design().options.at(0).name, "8 H100");
        app.press({"Ctrl+3"});
        app.pickFromMenu("Template", "Service: a language model");
        QCOMPARE(app.design().options.at(0).name, "H100");
        createCluster(app, "2");
        QCOMPARE(app.design().options.at(0).name, "H100");
    }

    static void aFleetStartsOnOneSwitchAndANewOptionKeepsTheOverflow() {
        testing::WindowDriver app;
        app.press({"Ctrl+3"});
        app.pickFromMenu("Template", "Service: a language model");
        app.press({"Ctrl+2"});
        app.whenAsked([](QDialog& dialog) { dialog.accept(); });
        app.click("New cluster…");
        QVERIFY(app.allAnswered());
        QCOMPARE(app.cluster().nodeCount(), 1);
        QCOMPARE(app.cluster().groups.size(), 2U);
        setInput(app, pathOf(app.design().options.at(0)) + ".terms.rents_overflow", "yes");
        app.whenAsked([](QDialog& dialog) { dialog.accept(); });
        app.click("New cluster…");
        QVERIFY(app.allAnswered());
        QVERIFY(app.design().options.at(1).terms.rentsOverflow);
    }

    static void theInspectorGivesTheWiredOversubscriptionWhereItDiffers() {
        testing::WindowDriver app;
        createCluster(app, "16", "Dragonfly");
        app.type("Oversubscription", "3");
        app.figure("capital");
        const auto labels = app.find<QScrollArea>("Inspector").widget()->findChildren<QLabel*>();
        QCOMPARE(std::ranges::count_if(labels, [](const QLabel* each) { return each->text().contains("wired 1:1"); }),
                 1);
    }

    static void resizeShowsThatItIsWorking() {
        testing::WindowDriver app;
        app.openSample();
        app.press({"Ctrl+2"});
        app.whenAsked([&](QDialog& dialog) {
            app.find<QPushButton>("Double it").click();
            const auto& progress = app.find<QProgressBar>("Progress of the resizing");
            QTRY_VERIFY_WITH_TIMEOUT(!progress.isVisible(), 60'000);
            QVERIFY(app.find<QPushButton>("Resize").isEnabled());
            dialog.reject();
        });
        app.click("Resize…");
        QVERIFY(app.allAnswered());
    }

    static void aPlanThatOutlivesItsModelIsPointedOut() {
        testing::WindowDriver app;
        app.openSample();
        app.press({"Ctrl+3"});
        const QLabel& hint = *app.window().findChild<QLabel*>("keptPlanHint");
        QVERIFY(!hint.isVisible());
        app.pickFromMenu("Model", "Llama 3.1 8B");
        QVERIFY(hint.isVisible());
        VERIFY_CONTAINS(hint.text().toStdString(), "was set for Llama 3 70B");
        app.press(QKeySequence::Undo);
        QVERIFY(!hint.isVisible());
    }

    static void everyListedPlanFitsItsRow() {
        testing::WindowDriver app;
        app.openSample("moe-nvl72-vs-hgx.json");
        app.press({"Ctrl+3"});
        app.whenAsked([&](QDialog& dialog) {
            const auto& plans = app.find<QTableView>("Plans");
            QTRY_VERIFY_WITH_TIMEOUT(plans.model()->rowCount() > 0, 120'000);
            dialog.resize(900, 600);
            QCoreApplication::processEvents();
            const QRect cell(0, 0, plans.columnWidth(1) - 2 * gap, 0);
            for (int row = 0; row < plans.model()->rowCount(); ++row) {
                const QString plan = plans.model()->index(row, 1).data().toString();
                QVERIFY(plans.fontMetrics().boundingRect(cell, Qt::TextWordWrap, plan).height() < plans.rowHeight(row));
            }
            dialog.reject();
        });
        app.click("Find best plan…");
        QVERIFY(app.allAnswered());
    }
};

REGISTER_TEST(CalmWindowTest);

} // namespace scalewright

#include "CalmWindowTest.moc"
