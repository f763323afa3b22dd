#include "models/project/Evaluator.h"
#include "models/project/files/ProjectFiles.h"
#include "reports/wording/review/ReviewWording.h"
#include "tests/models/decision/DecisionTexts.h"
#include "tests/support/Measured.h"
#include "tests/support/Testing.h"

namespace scalewright {
namespace {

/// A run takes 1 h + 96 h / GPUs, with no scatter. The option has 32 GPUs.
testing::MeasuredProject amdahlBatch() {
    testing::MeasuredProject project(testing::reviewedDesign(4));
    const std::string id = project
                               .addWithoutSystem("GPUs,Time (h)\n4,25\n8,13\n16,7\n32,4\n",
                                                 {.table = {.scaling = SweepScaling::Strong, .times = SweepTimes::Run}})
                               .id;
    project.design().workloads[0].sweep = id;
    project.design().workloads[0].growth = 0.1;
    project.design().economics.life = 5 * year;
    project.design().limits = {.window = 5 * hour, .reserve = 0.1};
    return project;
}

} // namespace

class BatchSizingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void noMeasuredSizeOfTheSampleIsSafe() {
        AssessCache cache;
        const Evaluation evaluation =
            evaluate(openProject(":/sample_projects/nightly-var.json")->project, cache).value();
        const Assessment& assessment = evaluation.assessment;
        const BatchSizing& sizing = assessment.options[0].work.swept()->sizing.value();
        VERIFY_NEAR(sizing.allowed / hour, 3.4, 1e-9);
        VERIFY_NEAR(assessment.options[0].work.need->run->limiting / hour, 4.31, 1e-9);
        QVERIFY(!sizing.smallestMeasured && sizing.smallestIfConfirmed > 32 && sizing.smallestIfConfirmed <= 72);
        QCOMPARE(assessment.options[0].outcome(), Outcome::Fail);
        QCOMPARE(assessment.options[1].outcome(), Outcome::PassIfConfirmed);
        VERIFY_CONTAINS(verdictText(evaluation.design, assessment),
                        "No measured size is safe. To confirm it, time 5 runs on 72 GPUs");
    }

    static void aMeasuredSizeThatFitsPassesAndSaysHowLongItLasts() {
        const OptionAssessment option = amdahlBatch().assessed();
        QCOMPARE(option.outcome(), Outcome::Pass);
        QCOMPARE(option.work.swept()->sizing->smallestMeasured, 32);
        QVERIFY(!option.work.swept()->sizing->smallestIfConfirmed); // 24 GPUs take 5 h
        VERIFY_CONTAINS(growthWarning(option), "Growth uses up the window's reserve in 451 days");
        VERIFY_NEAR(option.work.swept()->sizing->largestJob, 4.5 / 4, 1e-9);
        VERIFY_NEAR(4 * std::pow(1.1, *option.work.swept()->sizing->marginLasts / year), 4.5, 1e-9);
        VERIFY_NEAR(4 * std::pow(1.1, *option.work.swept()->sizing->windowLasts / year), 5.0, 1e-9);
    }

    static void noSizeBeatsTheSerialPart() {
        testing::MeasuredProject project = amdahlBatch();
        project.design().limits.window = hour;
        const BatchSizing sizing = project.assessed().work.swept()->sizing.value();
        QVERIFY(!sizing.smallestMeasured && !sizing.smallestIfConfirmed);
    }

    static void aSweepOfTheWrongKindIsRefused() {
        testing::MeasuredProject project = amdahlBatch();
        project.design().evidence[0].table.scaling = SweepScaling::Weak;
        VERIFY_CONTAINS(project.assessed().problems.at(0).message, "it is weak");
    }

    static void failedOrMixedRunsTimeNoBatch() {
        const auto assessedWith = [](const QByteArray& table) {
            testing::MeasuredProject project = amdahlBatch();
            const EvidenceRef about{.table = project.design().evidence[0].table};
            const std::string id = project.addWithoutSystem(table, about).id;
            project.design().workloads[0].sweep = id;
            return project.assessed();
        };
        VERIFY_NEAR(assessedWith("GPUs,Time (h),State\n8,13,COMPLETED\n16,7,COMPLETED\n32,4,COMPLETED\n32,9,TIMEOUT\n")
                            .work.need->run->limiting /
                        hour,
                    4.0, 1e-9);
        VERIFY_CONTAINS(assessedWith("GPUs,Time (h)\n8,13\n16,7\n32,0.05\n").problems.at(0).message, "is invalid");
        VERIFY_CONTAINS(assessedWith("Job,GPUs,Time (h)\nprep,32,1\nsolve,32,4\n").problems.at(0).message,
                        "holds 2 scaling tests");
    }
};

REGISTER_TEST(BatchSizingTest);

} // namespace scalewright

#include "BatchSizingTest.moc"
