#include "models/design/inputs/Relevance.h"
#include "models/design/json/DesignJson.h"
#include "models/project/BuiltIn.h"
#include "models/schema/ValueText.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"

#include <nlohmann/json.hpp>

namespace scalewright {
namespace {

/// Each argument is further members of that record, with a leading comma.
Result<Design> typedDesign(const std::string& workload, const std::string& option = "", const std::string& top = "") {
    return readDesign(fmt::format(R"({{"format_version": 1, "workloads": [{{"id": "w"{}}}],
        "options": [{{"id": "o", "workload": "w", "cluster": {{"transport": "roce"}}{}}}]{}}})",
                                  workload, option, top),
                      builtInLibrary());
}

Result<Design> typedPhase(const std::string& members) {
    return typedDesign(R"(, "phases": [{"id": "p", )" + members + "}]");
}

Result<double> typedFigure(const std::string& path, const std::string& text) {
    Design design = testing::roundDesign(1);
    return setParameter(design, path, text).map([&] { return std::get<double>(findParameter(design, path)->value()); });
}

Design sampleNamed(const QString& name) {
    return readDesign(testing::readFile(testing::sourcePath("sample_projects/" + name)).toStdString(), builtInLibrary())
        .value();
}

} // namespace

class GivenInputTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theOneKeyThatIsGivenSetsItsMode() {
        QCOMPARE(typedDesign(R"(, "tokens": "15T")")->workloads[0].runLength, RunLength::Tokens);
        QCOMPARE(typedDesign(R"(, "wall_time": "1 day")")->workloads[0].runLength, RunLength::WallTime);
        const Workload served =
            typedDesign(R"(, "service": {"batch_times": ["1:4ms"], "load": {"clients": 8}})").value().workloads[0];
        QCOMPARE(served.kind, WorkloadKind::Service);
        QCOMPARE(served.service.kind, ServiceKind::Batched);
        QCOMPARE(served.service.load.arrivals, Arrivals::ClosedLoop);
        QCOMPARE(typedDesign("", R"(, "terms": {"term": "1 year"})")->options[0].terms.tenure, Tenure::Committed);
        QCOMPARE(typedPhase(R"("time": "25 min")")->workloads[0].phases[0].given, ComputeGiven::MeasuredTime);
        QCOMPARE(typedPhase(R"("size": "1 GB", "among": "node")")->workloads[0].phases[0].kind, PhaseKind::Collective);
    }

    static void aKeyThatWouldStayUnusedIsRefused() {
        VERIFY_FAILS_WITH(typedDesign(R"(, "steps": 1000, "tokens": "15T")"),
                          "workloads.w.tokens is used only if run_length is tokens");
        VERIFY_FAILS_WITH(typedPhase(R"("flops": "1 EFLOP", "time": "1 s")"), "time is used only if given is time");
        VERIFY_FAILS_WITH(typedPhase(R"("size": "1 GB")"), "kind is collective or storage_read or storage_write");
        VERIFY_FAILS_WITH(typedDesign("", R"(, "plan": {"interleave": 4})"), "give pipeline too");
        VERIFY_FAILS_WITH(typedDesign("", "", R"(, "limits": {"reserve": "10%"})"), "give window too");
    }

    static void whatHasNoDefaultMustBeGiven() {
        const std::string batch = R"("kind": "transformer", "sequence_length": 4096, "global_batch": 512)";
        VERIFY_FAILS_WITH(typedPhase(R"("kind": "transformer")"), "phases.p.sequence_length is missing");
        VERIFY_FAILS_WITH(typedPhase(batch), "phases.p.model.layers is missing");
        VERIFY_FAILS_WITH(typedPhase(batch + R"(, "model": {"name": "Llama 3.1 8B"})"), "model.layers is missing");
        VERIFY_FAILS_WITH(typedDesign(R"(, "service": {"batch_times": ["1:4ms"]})"), "requests_per_second is missing");
        VERIFY_FAILS_WITH(typedDesign("", R"(, "terms": {"rent": "$2"})"), "a rent and no tenure");
        VERIFY_FAILS_WITH(typedDesign("", "", R"(, "catalog": {"nodes": [{"id": "dgx-h100", "price": "$300k"}]})"),
                          "an entry replaces a built-in one");
        VERIFY_FAILS_WITH(
            typedDesign("", "",
                        R"(, "limits": {"budget": "€1M"}, "catalog": {"currency": "EUR", "per_dollar": "0,92"})"),
            "catalog.per_dollar");
    }

    static void boxesWithNoPlaceAreLaidOut() {
        const Workload drawn = typedDesign(R"(, "phases": [{"id": "a"}, {"id": "b"}])").value().workloads[0];
        QVERIFY(drawn.phases[0].position != drawn.phases[1].position);
    }

    static void aStatedModeHoldsAndANeutralKeySetsNone() {
        const auto stated = typedDesign(R"(, "run_length": "steps", "steps": 1000, "tokens": "15T")");
        QCOMPARE(stated->workloads[0].runLength, RunLength::Steps);
        QCOMPARE(typedDesign("", R"(, "terms": {"peak_share": 0})")->options[0].terms.tenure, Tenure::Own);
        VERIFY_OK(typedDesign("", R"(, "plan": {"interleave": 1})"));
    }

    static void aSettingThatCannotMatterIsRefused() {
        Design training = sampleNamed("train-70b.json");
        training.workloads.push_back({.id = "idle"});
        training.catalog.nodes.push_back(builtInLibrary().catalog.nodes.back());
        VERIFY_FAILS_WITH(checkUsed(training, "workloads.train.steps"), "only if run_length is steps");
        VERIFY_FAILS_WITH(checkUsed(training, "options.h100.terms.term"), "only if tenure is committed");
        VERIFY_FAILS_WITH(checkUsed(training, "workloads.idle.steps"), "no option runs");
        VERIFY_FAILS_WITH(checkUsed(training, "catalog.nodes." + training.catalog.nodes.back().id + ".price"),
                          "no option has that part");
        VERIFY_OK(checkUsed(training, "options.h100.plan.expert"));
        training.options[0].plan.expert = 8;
        VERIFY_FAILS_WITH(checkUsed(training, "options.h100.plan.expert"), "would change nothing");
        VERIFY_FAILS_WITH(checkUsed(training, "options.h100.serving.replicas"), "would change nothing");
        for (const char* path : {"workloads.train.tokens", "catalog.nodes.dgx-h100.price", "options.h100.plan.tensor",
                                 "catalog.accelerators.h100-sxm-80gb.mtbf", "limits.budget"}) {
            VERIFY_OK(checkUsed(training, path));
        }
    }

    static void aPointThatMayGroupThousandsIsRefused() {
        for (const char* price : {"$380.000", "380.000", "380.125", "$380.125", "380.000 USD"}) {
            VERIFY_FAILS_WITH(typedFigure("catalog.nodes.node.price", price), "may group thousands; write 380,");
        }
        VERIFY_FAILS_WITH(typedFigure("workloads.job.steps", "100.000"), "may group thousands");
        VERIFY_FAILS_WITH(typedFigure("catalog.nodes.node.power", "10.200 W"), "may group thousands");
        VERIFY_FAILS_WITH(typedFigure("catalog.nodes.node.mtbf", "24.350 h"), "may group thousands");
        VERIFY_FAILS_WITH(typedFigure("options.a.terms.rent", "3.000"), "may group thousands");
        VERIFY_FAILS_WITH(typedDesign("", "", R"(, "limits": {"budget": "$950.000"})"), "may group thousands");
    }

    static void aPointThatCanOnlyBeDecimalIsRead() {
        QCOMPARE(typedFigure("catalog.nodes.node.price", "$380.125k").value(), 380125.0);
        QCOMPARE(typedFigure("catalog.nodes.node.price", "380.1250").value(), 380.125);
        QCOMPARE(typedFigure("catalog.nodes.node.price", "1,380.125").value(), 1380.125);
        QCOMPARE(typedFigure("catalog.nodes.node.power", "10.200 kW").value(), 10200.0);
        QCOMPARE(typedFigure("options.a.terms.rent", "4.096").value(), 4.096);
        QCOMPARE(typedFigure("economics.electricity_price", "0.120").value(), 0.12);
        QCOMPARE(typedFigure("economics.pue", "1.250").value(), 1.25);

        Design design = testing::roundDesign(1);
        design.catalog.links[0].cablePrice = Money(92.137);
        QCOMPARE(readDesign(writeDesign(design), builtInLibrary())->catalog.links[0].cablePrice, Money(92.137));
    }

    static void anotherCurrencyNeedsItsRate() {
        VERIFY_FAILS_WITH(typedDesign("", "", R"(, "catalog": {"currency": "JPY"})"), "give per_dollar");
        const auto yen = typedDesign("", "", R"(, "catalog": {"currency": "JPY", "per_dollar": 150})");
        QCOMPARE(yen->economics.staffPerGpuYear, builtInLibrary().defaults.economics.staffPerGpuYear * 150);
        VERIFY_FAILS_WITH(readCatalog(R"({"format_version": 1, "currency": "JPY",
            "racks": [{"id": "r", "units": 42, "power_limit": "40 kW", "price": 1500000}]})",
                                      builtInLibrary()),
                          "give per_dollar");
    }

    static void aTypedFigureHasNoRange() {
        Design design = sampleNamed("train-70b.json");
        const std::string rent = "options.h100-rented.terms.rent";
        QVERIFY(findParameter(design, rent)->provenance().high > 3.45);
        VERIFY_OK(setParameter(design, rent, "$3.45"));
        QVERIFY(findParameter(design, rent)->provenance() == Provenance());
    }

    static void whatIsLeftOutIsNotFreeAndAGivenZeroHolds() {
        const Design silent = typedDesign("").value();
        for (const char* path :
             {"workloads.w.checkpoint_time", "workloads.w.detection_time", "workloads.w.restart_time",
              "options.o.spares.repair_time", "economics.purchase_lead_time", "economics.rental_lead_time"}) {
            const ParameterView view = *findParameter(silent, path);
            QVERIFY2(std::get<double>(view.value()) > 0 && !view.provenance().source.empty(), path);
        }
        const Design zeros = typedDesign(R"(, "restart_time": "0 s")", R"(, "spares": {"repair_time": "at once"})",
                                         R"(, "economics": {"purchase_lead_time": 0})")
                                 .value();
        QCOMPARE(zeros.workloads[0].restartTime, Seconds());
        QCOMPARE(zeros.options[0].spares.repairTime, Seconds());
        QCOMPARE(zeros.economics.purchaseLeadTime, Seconds());
        QVERIFY(readDesign(writeDesign(zeros), builtInLibrary()) == zeros);
    }

    static void theZerosThatVersionOneSavedTakeTheDefaults() {
        const Design silent = typedDesign("").value();
        auto saved = nlohmann::ordered_json::parse(writeDesign(silent));
        saved["format_version"] = 1;
        for (const char* key : {"checkpoint_time", "detection_time", "restart_time"}) {
            saved["workloads"][0][key] = "0 s";
        }
        saved["options"][0]["spares"]["repair_time"] = "at once";
        for (const char* key : {"purchase_lead_time", "rental_lead_time"}) {
            saved["economics"][key] = {
                {"value", "0 s"}, {"basis", "assumed"}, {"source", "None is counted until you give one"}};
        }
        QVERIFY(readDesign(saved.dump(), builtInLibrary()) == silent);

        // This is how version 1 saved a zero that the user had typed.
        saved["economics"]["purchase_lead_time"] = {{"value", "0 s"}, {"basis", "assumed"}};
        QCOMPARE(readDesign(saved.dump(), builtInLibrary())->economics.purchaseLeadTime, Seconds());
    }
};

REGISTER_TEST(GivenInputTest);

} // namespace scalewright

#include "GivenInputTest.moc"
