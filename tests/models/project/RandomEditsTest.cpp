#include "models/design/inputs/Parameters.h"
#include "models/design/json/DesignJson.h"
#include "models/project/BuiltIn.h"
#include "models/project/Document.h"
#include "models/project/Evaluator.h"
#include "models/schema/ValueText.h"
#include "reports/content/decision/OptionContent.h"
#include "reports/content/decision/RiskContent.h"
#include "reports/content/money/TcoContent.h"
#include "reports/json/AssessmentJson.h"
#include "tests/support/Testing.h"

#include <QRegularExpression>
#include <QTemporaryDir>

#include <rapidcheck.h>

#include <cmath>

namespace scalewright {
namespace {

/// Anywhere within the bounds, and often at one of them or near the present value.
Value randomValue(const ParameterView& view) {
    const Parameter& parameter = *view.parameter;
    if (parameter.kind == ValueKind::Choice) {
        return (*rc::gen::elementOf(parameter.choices)).key;
    }
    if (!parameter.isNumber()) {
        return *rc::gen::element<std::string>("", "<b>a & b</b>", "Привет \"x\"", "2027-02-28");
    }
    const double near =
        std::clamp(std::get<double>(view.value()) * std::exp2(*rc::gen::resize(100, rc::gen::inRange(-30, 30)) / 7.0),
                   parameter.min, parameter.max);
    const double value = *rc::gen::element(parameter.min, parameter.max, near, near);
    return parameter.kind == ValueKind::WholeNumber ? std::round(value) : value;
}

/// Opens a sample and tries a few edits, of which some are refused. Gives the design before each one that was made.
std::vector<Design> editSampleAtRandom(Document& document, const QStringList& samples) {
    document.reset(
        openProject(samples.at(*rc::gen::resize(100, rc::gen::inRange<int>(0, static_cast<int>(samples.size())))))
            .value());
    std::vector<std::string> paths;
    forEachRecord(viewOf(document.design()), [&](const RecordView& record) {
        for (const Parameter& parameter : record.type->parameters) {
            if (const ParameterView view{&parameter, record}; view.applies() &&
                                                              parameter.prominence != Prominence::Hidden &&
                                                              !isWithin(record.path, "catalog.links")) {
                paths.push_back(view.path());
            }
        }
    });
    std::vector<Design> history;
    for (int edits = *rc::gen::resize(100, rc::gen::inRange(1, 10)); edits > 0; --edits) {
        const std::string path = *rc::gen::elementOf(paths);
        const Design before = document.design();
        if (const auto view = findParameter(before, path)) {
            const Value value = randomValue(*view);
            RC_LOG() << path << " = " << view->textOf(value) << " in " << before.name << "\n";
            if (document.edit("Edit", [&](Design& design) { return setValue(design, path, value); }) &&
                document.design() != before) {
                history.push_back(before);
            }
        }
    }
    return history;
}

} // namespace

class RandomEditsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void whatIsSavedIsLoadedAndUndoRetracesEveryEdit() {
        const QTemporaryDir folder;
        QVERIFY(rc::check([&] {
            Document document;
            std::vector<Design> history = editSampleAtRandom(document, samplePaths());
            RC_ASSERT(saveProject(folder.filePath("p.scalewright"), document.project(), SaveMode::Replace).has_value());
            const auto loaded = openProject(folder.filePath("p.scalewright"));
            RC_ASSERT(testing::errorOf(loaded) == "no error");
            RC_ASSERT(writeDesign(loaded->project.design) == writeDesign(document.design()));
            for (; !history.empty(); history.pop_back()) {
                document.undoStack().undo();
                RC_ASSERT(document.design() == history.back());
            }
            RC_ASSERT(!document.isModified());
        }));
    }

    static void noEditGivesANanOrANegativeTime() {
        QVERIFY(rc::check([] {
            Document document;
            editSampleAtRandom(document, {samplePath(), ":/sample_projects/nightly-var.json"});
            AssessCache cache;
            const Evaluation evaluation = evaluateWithRisk(document.project(), cache).value();
            const auto& [design, assessment] = evaluation;
            const QString shown = qText(
                assessmentJson(design, assessment) + alignedText(comparisonTable(design, assessment)) +
                alignedText(tcoTable(assessment, Formatter(design))) + alignedText(riskTable(design, assessment)));
            static const QRegularExpression nonsense(".{0,80}((?<![a-z])(nan|inf)(?![a-z])|seconds\": -)");
            RC_ASSERT(nonsense.match(shown).captured().toStdString() == "");
        }));
    }
};

REGISTER_TEST(RandomEditsTest);

} // namespace scalewright

#include "RandomEditsTest.moc"
