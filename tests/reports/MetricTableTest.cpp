#include "reports/content/decision/OptionContent.h"
#include "reports/json/OptionJson.h"
#include "tests/support/Services.h"
#include "tests/support/Testing.h"

#include <set>

namespace scalewright {
namespace {

std::string stripIdsOf(const Design& design) {
    std::vector<std::string_view> ids;
    for (const Headline& headline : headlinesOf(testing::assessed(design).options[0], Formatter(design))) {
        ids.push_back(headline.metric->id);
    }
    return fmt::format("{}", fmt::join(ids, " "));
}

} // namespace

class MetricTableTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void everyRowHasAnIdALabelAndADefinition() {
        std::set<std::string_view> ids;
        std::set<std::string_view> labels;
        for (const Metric& metric : allMetrics()) {
            QVERIFY(ids.insert(metric.id).second && labels.insert(metric.label).second);
            QVERIFY2(metric.definition.ends_with('.'), std::string(metric.id).c_str());
            QCOMPARE(&metricOf(metric.id), &metric);
        }
    }

    static void theStripShowsTheFiguresOfTheKindOfWork() {
        Design job = testing::roundDesign(2);
        const std::string ofJob = "ranks step_time efficiency knee_ranks finish present_value capital power";
        QCOMPARE(stripIdsOf(job), ofJob);
        job.workloads[0].memory = Bytes(1e15);
        QCOMPARE(stripIdsOf(job), ofJob);
        QCOMPARE(stripIdsOf(testing::chatDesign()),
                 "ranks replicas first_token between_tokens cost_per_million_tokens present_value capital power");
    }

    static void eachRowReachesTheComparisonAndTheJsonAsANumber() {
        for (const Design& design : {testing::roundDesign(2), testing::chatDesign()}) {
            const Assessment assessment = testing::assessed(design);
            const Table table = comparisonTable(design, assessment);
            const ReportJson json = optionJson(design, assessment, assessment.options[0]);
            for (const Metric& metric : allMetrics()) {
                const auto figure = metric.read(assessment.options[0]);
                const auto row =
                    std::ranges::find(table.rows, metric.label, [](const Row& each) { return each.cells[0].text; });
                QCOMPARE(row != table.rows.end(), figure && metric.group < MetricGroup::StripOnly);
                if (row != table.rows.end()) {
                    QCOMPARE(row->cells[1].number->value, figure->value);
                    QVERIFY(row->cells[1].number->unit == metric.unit);
                }
                if (metric.isInJson) {
                    QVERIFY(json.at(std::string(metric.id)) == (figure ? ReportJson(figure->value) : ReportJson()));
                }
            }
        }
    }

    static void theFiguresAreThoseOfTheDrawing() {
        const OptionAssessment option = testing::assessed(testing::roundDesign(2)).options[0];
        QCOMPARE(metricOf("ranks").read(option)->value, 16.0);
        // 1,000 s of compute over 16 ranks, and a ring all_reduce of 1 GB at 400 GB/s.
        VERIFY_NEAR(metricOf("step_time").read(option)->value, 62.5 + 2 * 15.0 / 16 / 400, 1e-4);
        QVERIFY(!metricOf("replicas").read(option));
    }
};

REGISTER_TEST(MetricTableTest);

} // namespace scalewright

#include "MetricTableTest.moc"
