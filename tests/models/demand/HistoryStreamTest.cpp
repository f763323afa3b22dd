#include "models/demand/HistoryStream.h"

#include "models/project/Templates.h"
#include "tests/support/Plans.h"
#include "tests/support/Testing.h"

namespace scalewright {
namespace {

/// Ten days of made-up jobs of 1 to 12 GPUs, one every two hours. One in ten waited 150 minutes.
JobHistory tenDaysOfJobs() {
    JobHistory history;
    for (Count job = 0; job < 120; ++job) {
        history.jobs.push_back(
            {2 * hour * real(job), hour * real(1 + job % 5), job % 10 == 0 ? 150 * minute : Seconds(), 1 + job % 12});
    }
    return history;
}

} // namespace

class HistoryStreamTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aHistoryKeepsItsGpuHoursOnTheClusterThatRanIt() {
        Design design = testing::plannedDesign(8);
        testing::addFastNode(design);
        testing::addCopy(design, "ours").terms.tenure = Tenure::Existing;
        design.options[0].cluster.groups[0].part = "fast";
        const JobHistory history = tenDaysOfJobs();
        const Demand stream = streamOf(history, "jobs.txt", design.rules.decision).value();
        QCOMPARE(stream.jobsPerDay, 12.0);
        QCOMPARE(stream.longestWait, 150 * minute);
        QCOMPARE(stream.history.size(), 5U);
        addStream(design, stream, likeAnyJob());
        double gpuHours = 0;
        for (const HistoryJob& job : history.jobs) {
            gpuHours += real(job.gpus) * (job.duration / hour) * (4 * year / (10 * day));
        }
        const Assessment assessment = testing::assessed(design);
        VERIFY_NEAR(assessment.options[1].schedule.timeline.asks[1].work.done(), gpuHours, 1e-4);
        VERIFY_NEAR(assessment.options[0].schedule.timeline.asks[1].work.done(), gpuHours / 2, 1e-4);
    }

    static void anHourOfHistoryGivesNoRate() {
        JobHistory history = tenDaysOfJobs();
        history.jobs.resize(2);
        history.jobs.back() = {hour, 5 * day, {}, 1};
        VERIFY_FAILS_WITH(streamOf(history, "jobs.txt", {}), "jobs.txt cover only 60 min");
    }

    static void longJobsAtEitherEndLeaveTheRateAsItIs() {
        JobHistory history = tenDaysOfJobs();
        history.jobs.back().duration = 5 * day;
        QCOMPARE(streamOf(history, "jobs.txt", {})->jobsPerDay, 12.0);
        for (HistoryJob& job : history.jobs) {
            job.submitted += 4 * day;
        }
        history.jobs.insert(history.jobs.begin(), {{}, 5 * day, {}, 1});
        QCOMPARE(streamOf(history, "jobs.txt", {})->jobsPerDay, 12.0);
    }
};

REGISTER_TEST(HistoryStreamTest);

} // namespace scalewright

#include "HistoryStreamTest.moc"
