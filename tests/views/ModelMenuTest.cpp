#include "views/workload/ModelMenu.h"

#include "models/design/workload/Matrices.h"
#include "models/project/BuiltIn.h"
#include "models/project/BuiltInModels.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"
#include "tests/support/WindowDriver.h"
#include "views/evidence/Importer.h"

#include <QMimeData>
#include <QSignalSpy>
#include <QTemporaryDir>

#include <algorithm>
#include <map>

namespace scalewright {
namespace {

/// Made up: a Mistral of about a billion parameters, with a short context and a shorter window.
const QByteArray smallConfig = R"({"model_type": "mistral", "num_hidden_layers": 16, "hidden_size": 2048,
    "num_attention_heads": 32, "num_key_value_heads": 8, "intermediate_size": 8192, "vocab_size": 32000,
    "max_position_embeddings": 2048, "sliding_window": 512, "quantization_config": {"quant_method": "odd"}})";

void chooseFrom(ModelMenu& menu, const QString& text) {
    const QList<QAction*> actions = menu.actions();
    (*std::ranges::find(actions, text, &QAction::text))->trigger();
}

/// The sample's clusters, with a workload that is drawn by hand.
void openHandDrawn(testing::WindowDriver& app) {
    app.openSample();
    app.window().session().edit("Draw", [](Design& design) {
        Workload& workload = design.workloads.front();
        workload.phases = {testing::computePhase("work", Seconds(100))};
        workload.edges.clear();
        workload.runLength = RunLength::Steps;
        for (Option& option : design.options) {
            option.stack.clear();
            option.replanning = Replanning::Never;
        }
        return Result<>();
    });
}

} // namespace

class ModelMenuTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aNameThatHoldsTheModelFollowsItInTheSameEdit() {
        for (const char* sample : {"train-70b.json", "serve-70b.json"}) {
            testing::WindowDriver app;
            app.openSample(sample);
            Session& session = app.window().session();
            const auto rename = [&](const std::string& name) {
                session.edit("Rename", [&](Design& design) {
                    design.workloads.front().name = name;
                    return Result<>();
                });
            };
            const auto nameAfterChoosing = [&](const char* model) {
                app.press({"Ctrl+3"});
                app.pickFromMenu("Model", model);
                return app.design().workloads.front().name;
            };
            nameAfterChoosing("Llama 3.1 8B");
            rename("Llama 3.1 8B for research 2");
            QCOMPARE(nameAfterChoosing("Qwen3 8B"), "Qwen3 8B for research 2");
            app.trigger("Undo Choose Model");
            QCOMPARE(app.design().workloads.front().name, "Llama 3.1 8B for research 2");
            rename("Our assistant");
            QCOMPARE(nameAfterChoosing("Qwen3 8B"), "Our assistant");
        }
    }

    /// As transformers 5.17 counts them, and GPT-3 as 96 × (12h² + 13h) + (50,257 + 2,048 + 2)h.
    static void eachPresetHasItsExactCountAndASource() {
        const std::map<std::string, double> counts{
            {"Llama 3.1 8B", 8'030'261'248.0},       {"Llama 3.1 70B", 70'553'706'496.0},
            {"Llama 3.1 405B", 405'853'388'800.0},   {"GPT-3 175B", 174'604'259'328.0},
            {"Qwen3 8B", 8'190'735'360.0},           {"Qwen3 32B", 32'762'123'264.0},
            {"Mixtral 8x7B", 46'702'792'704.0},      {"Mixtral 8x22B", 140'620'634'112.0},
            {"Qwen3 30B-A3B", 30'532'122'624.0},     {"Qwen3 235B-A22B", 235'093'634'560.0},
            {"Llama 4 Maverick", 400'711'848'960.0}, {"DeepSeek-V3", 671'026'404'352.0},
            {"Kimi K2", 1'026'408'209'408.0}};
        const std::vector<TransformerShape>& presets = builtInModels().models;
        for (const auto& [name, count] : counts) {
            const auto model = std::ranges::find(presets, name, &TransformerShape::name);
            QVERIFY(model != presets.end());
            QCOMPARE(parameterCount(*model) - count, 0.0);
        }
        for (const TransformerShape& model : presets) {
            QVERIFY(!model.sources.at("").source.empty());
        }
    }

    static void aDrawnWorkloadBecomesATrainingRunInOneUndoableEdit() {
        testing::WindowDriver app;
        openHandDrawn(app);
        Session& session = app.window().session();
        ModelMenu menu(session, &app.window());
        const Design before = app.design();

        app.whenAskedPress("Cancel");
        chooseFrom(menu, "Llama 3.1 70B");
        QVERIFY(app.design() == before);

        app.whenAskedPress("Replace");
        chooseFrom(menu, "Llama 3.1 70B");
        QCOMPARE(session.workload().phases.size(), 1U);
        QCOMPARE(transformerOf(session.workload())->model.layers, 80);
        QCOMPARE(session.workload().runLength, RunLength::Tokens);
        QCOMPARE(session.workload().tokens, 1'400'000'000'000);
        QCOMPARE(session.option().stack, "megatron-core");
        QCOMPARE(session.option().replanning, Replanning::EverySize);
        QTRY_VERIFY_WITH_TIMEOUT(session.evaluator().isCurrent(), 60'000);
        QVERIFY(session.assessed()->work.stepped() != nullptr && session.assessed()->finish);

        session.document().undoStack().undo();
        QVERIFY(app.design() == before);
    }

    static void anotherModelKeepsTheBatchAndTheRun() {
        Design design = testing::roundDesign(8);
        const ModelPresets& presets = builtInModels();
        trainModel(design, design.options.front(), presets.models.front(), 0, presets.firstRun);
        Workload& workload = design.workloads.front();
        workload.phases.front().globalBatch = 96;
        Workload expected = workload;
        expected.phases.front().model = presets.models.back();
        expected.name = "Train " + presets.models.back().name;
        trainModel(design, design.options.front(), presets.models.back(), 128, presets.firstRun);
        QVERIFY(workload == expected);
    }

    static void anImportedFileSetsTheModelAndItsWarningsAreShown() {
        const QTemporaryDir folder;
        testing::writeFile(folder.filePath("config.json"), smallConfig);
        testing::writeFile(folder.filePath("bad.json"), R"({"model_type": "mamba"})");
        testing::writeFile(folder.filePath("run.log"), testing::madeUpLog());
        Session session(evaluate, Theme::Light);
        ModelMenu menu(session, nullptr);
        QSignalSpy told(&session, &Session::failure);
        for (const char* name : {"bad.json", "run.log", "config.json"}) {
            menu.importConfig(folder.filePath(name));
        }
        QTRY_COMPARE(told.size(), 3);
        VERIFY_CONTAINS(told[0][0].toString().toStdString(), "state-space");
        VERIFY_CONTAINS(told[1][0].toString().toStdString(), "not a model's config.json");
        VERIFY_CONTAINS(told[2][0].toString().toStdString(), "names no known format");
        QCOMPARE(transformerOf(session.workload())->model.groups.at(0).window, 512);
        const Phase& phase = *transformerOf(session.workload());
        QCOMPARE(phase.model.hidden, 2048);
        QCOMPARE(phase.sequenceLength, 2048);
        VERIFY_CONTAINS(phase.model.sources.at("").source, "config.json");
        QCOMPARE(session.document().undoStack().count(), 1);
    }

    static void asEvidenceItIsRefusedWithDirectionsButADropPassesItOn() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("config.json");
        testing::writeFile(path, smallConfig);
        VERIFY_FAILS_WITH(importEvidenceFile(path), "Model > Import config.json");

        Session session(evaluate, Theme::Light);
        Importer importer(session);
        QSignalSpy told(&session, &Session::failure);
        QString passedOn;
        connect(&importer, &Importer::modelRead, &importer,
                [&](const SharedEvidenceFile&, const QString& name) { passedOn = name; });
        importer.importFiles({path});
        QTRY_COMPARE(told.size(), 1);
        VERIFY_CONTAINS(told[0][0].toString().toStdString(), "on the Workload page");
        QMimeData dropped;
        dropped.setUrls({QUrl::fromLocalFile(path)});
        importer.importContent(&dropped);
        QTRY_COMPARE(passedOn, "config.json");
        QVERIFY(session.design().evidence.empty());
    }
};

REGISTER_TEST(ModelMenuTest);

} // namespace scalewright

#include "ModelMenuTest.moc"
