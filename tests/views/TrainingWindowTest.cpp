#include "models/core/Ids.h"
#include "reports/content/workload/TrainingContent.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"
#include "tests/support/WindowDriver.h"
#include "views/common/FigureView.h"

#include <QDialog>
#include <QFile>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTemporaryDir>
#include <QUndoStack>

#include <algorithm>

namespace scalewright {
namespace {

/// Made up. Its parameters are two embeddings of 32,000 × 4,096; 32 layers of 4,096 × (2 × 4,096 + 2 × 1,024) for
/// attention, 3 × 4,096 × 14,336 for the MLP and two norms; and a last norm: 7,241,732,096.
constexpr const char* madeUpConfig = R"({"architectures": ["LlamaForCausalLM"], "model_type": "llama",
    "hidden_size": 4096, "intermediate_size": 14336, "num_hidden_layers": 32, "num_attention_heads": 32,
    "num_key_value_heads": 8, "vocab_size": 32000, "max_position_embeddings": 4096, "tie_word_embeddings": false})";

std::string currentLabel(testing::WindowDriver& app, const QString& name) {
    app.figure("ranks");
    return app.find<QLabel>(name).text().simplified().toStdString();
}

BarChart chartInView(testing::WindowDriver& app) {
    app.figure("ranks");
    return std::get<BarChart>(app.find<FigureView>("Training chart").figure());
}

bool isInView(testing::WindowDriver& app, const QString& name) {
    try {
        app.find<QWidget>(name);
        return true;
    } catch (const std::runtime_error&) {
        return false;
    }
}

bool overflows(const BarChart& chart) {
    return std::ranges::any_of(chart.rows, [&](const BarRow& row) { return row.segments.back().to > chart.limit; });
}

const Rung& targetInView(testing::WindowDriver& app) {
    app.figure("ranks");
    return std::get<SteppedResult>(app.window().session().assessed()->work.result).target();
}

void trainOnTwoNodes(testing::WindowDriver& app, const QTemporaryDir& folder) {
    app.press({"Ctrl+2"});
    app.whenAsked([&](QDialog&) { app.type("Nodes", "2"); });
    app.click("New cluster…");
    testing::writeFile(folder.filePath("config.json"), madeUpConfig);
    app.drop({folder.filePath("config.json")});
    QTRY_VERIFY(transformerOf(app.window().session().workload()));
}

} // namespace

class TrainingWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// Each layer's matrices have 81,920 rows and columns, of which 26,624 are attention's.
    static void aLoraRankShowsInTheCardAndTheMemoAndCanBeUndone() {
        const QTemporaryDir folder;
        testing::WindowDriver app;
        trainOnTwoNodes(app, folder);
        const Design before = app.design();

        app.type("LoRA rank", "16");
        VERIFY_CONTAINS(currentLabel(app, "trainingFacts"), "LoRA of rank 16 on all linear layers trains 41,943,040");
        app.choose("LoRA targets", "All");
        VERIFY_CONTAINS(currentLabel(app, "trainingFacts"), "LoRA of rank 16 on attention trains 13,631,488");
        const Table table = trainingTable(app.design(), testing::assessed(app.design()));
        QCOMPARE(table.rows.back().cells.back().text, "13.6M (LoRA rank 16)");

        app.window().session().document().undoStack().undo();
        app.window().session().document().undoStack().undo();
        QVERIFY(app.design() == before);
    }

    static void itAsksOnceWhetherTheStackIsTunedAndUntilThenIsCautious() {
        const QTemporaryDir folder;
        testing::WindowDriver app;
        trainOnTwoNodes(app, folder);
        const auto* question = app.window().findChild<QWidget*>("tuningQuestion");
        VERIFY_CONTAINS(currentLabel(app, "trainingFacts"), "assumed untuned");
        QVERIFY(question->isVisible());
        const Rung cautious = targetInView(app);

        app.click("Tuned");
        VERIFY_CONTAINS(currentLabel(app, "trainingFacts"), "Megatron-Core (tuned)");
        QVERIFY(!question->isVisible());
        QVERIFY(targetInView(app).step.total() < cautious.step.total() &&
                targetInView(app).range.high < cautious.range.high);
        app.window().session().document().undoStack().undo();
        QTRY_VERIFY(question->isVisible());
    }

    static void fromAConfigToTheBestPlanAndAFinishDate() {
        const QTemporaryDir folder;
        testing::WindowDriver app;
        app.type("start_date", "2027-03-01");
        app.press({"Ctrl+2"});
        app.whenAsked([&](QDialog&) { app.type("Nodes", "32"); });
        app.click("New cluster…");

        testing::writeFile(folder.filePath("config.json"), madeUpConfig);
        app.drop({folder.filePath("config.json")});
        QTRY_VERIFY(transformerOf(app.window().session().workload()));
        VERIFY_CONTAINS(currentLabel(app, "trainingFacts"), "7,241,732,096 parameters, all active. The search chose");
        QVERIFY(!isInView(app, "Tensor (TP)"));
        app.type("Tokens", "2T");
        const Rung best = targetInView(app);

        app.click("Keep this plan");
        QVERIFY(app.window().session().option().plan == best.plan);
        QCOMPARE(targetInView(app).step.total(), best.step.total());
        app.choose("Recompute", "Full");
        QVERIFY(targetInView(app).step.total() > best.step.total());
        const std::string lateFinish = app.figure("finish");

        app.whenAsked([&](QDialog& dialog) {
            auto& take = app.find<QPushButton>("Use this plan");
            if (QTest::qWaitFor([&] { return take.isEnabled(); }, 60000)) {
                QTest::mouseClick(&take, Qt::LeftButton);
            } else {
                dialog.reject();
            }
        });
        app.click("Find best plan…");
        QVERIFY(app.allAnswered());
        QCOMPARE(targetInView(app).step.total(), best.step.total());

        // The run is its tokens at the step's rate, stretched by what failures take.
        const double seconds = 2e12 / (real(best.step.batch) * 4096) * best.step.total().value / best.run.goodput;
        const QDate finish =
            QDate(2027, 3, 1)
                .addDays(static_cast<qint64>((app.design().economics.purchaseLeadTime.value + seconds) / 86400));
        QCOMPARE(app.figure("finish"), QLocale::c().toString(finish, "d MMM yyyy").toStdString());
        const std::string finding = currentLabel(app, "trainingFinding");
        app.press(QKeySequence::Undo);
        QCOMPARE(app.figure("finish"), lateFinish);
        app.press({"Ctrl+Shift+Z"});
        QVERIFY(app.figure("finish") != lateFinish);

        app.whenAskedForFile(folder.filePath("run"));
        app.press(QKeySequence::Save);
        const Design saved = app.design();
        QFile::remove(folder.filePath("config.json"));
        app.press(QKeySequence::New);
        app.whenAskedForFile(folder.filePath("run.scalewright"));
        app.press(QKeySequence::Open);
        QTRY_VERIFY(app.design() == saved);
        app.press({"Ctrl+3"});
        QCOMPARE(currentLabel(app, "trainingFinding"), finding);
    }

    static void aPlanThatDoesNotFitShowsItsBarsAndOffersOneThatDoes() {
        testing::WindowDriver app;
        app.openSample();
        app.press({"Ctrl+3"});
        // 70 billion weights of two bytes are more than an H100 holds.
        app.type("Tensor (TP)", "1");
        app.type("Pipeline (PP)", "1");
        app.choose("Sharding", "None");
        VERIFY_CONTAINS(currentLabel(app, "trainingFinding"), "does not fit");
        VERIFY_CONTAINS(currentLabel(app, "trainingFacts"), "The nearest plan that runs is");
        QVERIFY(overflows(chartInView(app)));
        QCOMPARE(app.figure("step_time"), "–");
        const Design refused = app.design();

        app.click("Use the nearest plan");
        VERIFY_CONTAINS(currentLabel(app, "trainingFinding"), "takes " + app.figure("step_time"));
        QVERIFY(!overflows(chartInView(app)));
        QVERIFY(!isInView(app, "Use the nearest plan"));
        app.press(QKeySequence::Undo);
        QVERIFY(app.design() == refused);
    }

    static void onePressMendsThePlanOfEveryOption() {
        testing::WindowDriver app;
        app.openSample();
        app.press({"Ctrl+3"});
        app.trigger("Llama 3.1 405B");
        const auto soundOptions = [&] {
            app.figure("ranks");
            return std::ranges::count_if(app.window().session().evaluation()->assessment.options,
                                         &OptionAssessment::isSound);
        };
        QCOMPARE(soundOptions(), 0);
        app.click("Use the nearest plan");
        QCOMPARE(soundOptions(), std::ssize(app.design().options));
    }

    static void aPlanThatCannotBeTimedSaysWhy() {
        testing::WindowDriver app;
        app.openSample();
        app.press({"Ctrl+3"});
        app.type("Pipeline (PP)", "128");
        VERIFY_CONTAINS(currentLabel(app, "trainingFacts"), "80 layers cannot fill 128 stages");
        app.click("Use the nearest plan");
        QCOMPARE(app.figure("ranks"), "1,024");
    }

    static void theMemoHasTheScreensFigures() {
        const QTemporaryDir folder;
        testing::WindowDriver app;
        app.openSample("llama3-405b.json");
        Session& session = app.window().session();
        app.chooseTab("Options",
                      qText(findById(app.design().options, session.evaluation()->assessment.verdict.choice)->name));
        app.press({"Ctrl+3"});
        std::vector<std::string> onScreen{currentLabel(app, "trainingFinding"), currentLabel(app, "trainingFacts")};
        for (const char* tab : {"Step", "Memory", "Pipeline", "Traffic"}) {
            app.chooseTab("Training", tab);
            const BarChart chart = chartInView(app);
            onScreen.push_back(chart.title);
            for (const BarRow& row : chart.rows) {
                onScreen.push_back(row.label + " " + row.figure);
            }
        }
        app.whenAskedForFile(folder.filePath("memo.pdf"));
        app.press({"Ctrl+P"});
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(folder.filePath("memo.pdf")), 60000);
        // Lines can break at any space, and after a hyphen.
        const auto unspaced = [](std::string text) {
            std::erase(text, ' ');
            return text;
        };
        const std::string memo = unspaced(testing::pdfText(folder.filePath("memo.pdf")));
        for (const std::string& shown : onScreen) {
            QVERIFY2(testing::contains(memo, unspaced(shown)), shown.c_str());
        }
    }

    static void theTransformerOpensIntoSubPhasesThatCannotBeEdited() {
        testing::WindowDriver app;
        app.openSample();
        app.press({"Ctrl+3"});
        app.chooseTab("Training", "Phases");
        app.clickBox("model");
        QCOMPARE(app.find<QLineEdit>("Layers").text(), "80");
        app.press({"Return"});
        auto& inside = app.find<Canvas>("Sub-phases");
        QVERIFY(findById(inside.diagram().boxes, "Tensor traffic"));
        QVERIFY(!findById(inside.diagram().boxes, "Expert traffic"));
        const QPointF box = inside.boxRect("Attention").center();
        app.drag(inside, box, inside, box + QPointF(40, 40));
        app.press(QKeySequence::Delete);
        app.press({"A"});
        QVERIFY(!app.window().isWindowModified());
        app.press({"Esc"});
        QVERIFY(app.find<Canvas>("Workload canvas").hasFocus());
    }

    static void theStackAndTheModelOpenOneAtATimeUnderMore() {
        testing::WindowDriver app;
        app.openSample();
        app.press({"Ctrl+3"});
        QVERIFY(isInView(app, "Software stack") && !isInView(app, "Layers"));
        app.click("More: Model");
        QVERIFY(isInView(app, "Layers") && !isInView(app, "CUDA graphs"));
        app.click("More: Software stack");
        QVERIFY(!isInView(app, "Layers") && isInView(app, "CUDA graphs") && !isInView(app, "TP exposed"));
        app.press({"Ctrl+4"});
        QVERIFY(!isInView(app, "CUDA graphs"));
        app.press({"Ctrl+3"});
        app.click("More: Workload");
        QCOMPARE(app.window().findChildren<QLineEdit*>("workloads.train.tokens").size(), 1);
    }

    static void aLayerGroupIsAddedEditedAndRemovedInTheInspector() {
        testing::WindowDriver app;
        app.openSample();
        app.press({"Ctrl+3"});
        const std::string dense = app.figure("step_time");
        app.click("More: Model");
        app.click("Add a layer group");
        app.type("workloads.train.phases.model.model.layer_groups.layers.layers", "60");
        app.type("Sliding window", "512");
        const auto groups = [&] { return app.design().workloads[0].phases[0].model.groups; };
        QVERIFY(groups().size() == 1 && groups()[0].layers == 60 && groups()[0].window == 512);
        const std::string windowed = app.figure("step_time");
        QVERIFY(windowed != dense);
        app.click("Remove this group");
        QCOMPARE(app.figure("step_time"), dense);
        app.press(QKeySequence::Undo);
        QCOMPARE(app.figure("step_time"), windowed);
    }

    static void withoutATransformerOnlyTwoAxesAreAskedFor() {
        testing::WindowDriver app;
        app.press({"Ctrl+3"});
        QVERIFY(isInView(app, "Tensor (TP)") && isInView(app, "Pipeline (PP)"));
        for (const char* page : {"Ctrl+3", "Ctrl+4"}) {
            app.press({page});
            for (const char* name : {"Context (CP)", "Software stack", "Plan", "Find best plan…", "Training"}) {
                QVERIFY2(!isInView(app, name), name);
            }
        }
    }

    static void aTransformerFromThePaletteLeavesTheCanvasInView() {
        testing::WindowDriver app;
        app.press({"Ctrl+3"});
        app.dragFromPalette("Transformer", {300, 100});
        QVERIFY(app.find<Canvas>("Workload canvas").hasFocus());
        QVERIFY(isInView(app, "Training"));
    }

    static void everyTabFitsASmallScreen() {
        testing::WindowDriver app;
        app.openSample();
        const QSize size = app.window().size();
        app.press({"Ctrl+3"});
        // So many GPUs are past the knee, which adds a row of problems under the page.
        app.type("Pipeline (PP)", "16");
        app.type("Global batch", "32");
        app.figure("ranks");
        QVERIFY(isInView(app, "Problems"));
        for (const char* tab : {"Step", "Memory", "Pipeline", "Traffic", "Phases"}) {
            app.figure("ranks");
            app.chooseTab("Training", tab);
            QCOMPARE(app.window().size(), size);
        }
        QCOMPARE(size, QSize(1366, 740));
    }
};

REGISTER_TEST(TrainingWindowTest);

} // namespace scalewright

#include "TrainingWindowTest.moc"
