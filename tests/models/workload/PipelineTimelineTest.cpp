#include "models/workload/training/PipelineTimeline.h"

#include "tests/support/Testing.h"

#include <algorithm>

namespace scalewright {
namespace {

std::vector<StageDetail> evenStages(Count depth) {
    return {static_cast<std::size_t>(depth), {.forward = Seconds(1), .backward = Seconds(2)}};
}

TrainingDetail pipelineOf(std::vector<StageDetail> stages, Count interleave, Count microBatches) {
    return {.plan = {.pipeline = std::ssize(stages), .interleave = interleave},
            .microBatches = microBatches,
            .stages = std::move(stages)};
}

std::string lettersOf(const std::vector<PipelinePass>& passes) {
    std::string letters;
    for (const PipelinePass& pass : passes) {
        letters += pass.isBackward ? 'B' : 'F';
    }
    return letters;
}

} // namespace

class PipelineTimelineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    // arXiv 2104.04473, section 2.2: the bubble over the ideal time is (p − 1) / (v m).
    static void evenStagesHaveThePublishedBubble() {
        for (const Count depth : {1, 2, 3, 4, 8, 16}) {
            for (const Count interleave : {1, 2, 3, 8}) {
                for (const Count microBatches : {depth, 2 * depth, 5 * depth, 3 * depth + 1, 2 * depth - 1}) {
                    const double ideal = 3 * real(microBatches);
                    VERIFY_NEAR(lengthOf(playPipeline(evenStages(depth), interleave, microBatches)).value,
                                ideal * (1 + real(depth - 1) / real(interleave * microBatches)), 1e-9);
                }
            }
        }
    }

    static void aStageWarmsUpAlternatesAndDrains() {
        const PipelineSchedule schedule = playPipeline(evenStages(4), 1, 6);
        QCOMPARE(lettersOf(schedule.front()), "FFFFBFBFBBBB");
        QCOMPARE(lettersOf(schedule.back()), "FBFBFBFBFBFB");
        // The first micro-batch goes down four stages, and comes back up three.
        QCOMPARE(schedule.front()[4].start.value, 4.0 + 3 * 2);
    }

    static void aLoneMicroBatchGainsNothingFromInterleaving() {
        VERIFY_NEAR(lengthOf(playPipeline(evenStages(8), 4, 1)).value, 8.0 * 3, 1e-9);
    }

    static void aSlowLastStageIsNeverIdleOnceItStarts() {
        std::vector<StageDetail> stages = evenStages(4);
        stages.back() = {.forward = Seconds(2), .backward = Seconds(4)};
        VERIFY_NEAR(lengthOf(playPipeline(stages, 1, 20)).value, 3 * 3.0 + 20 * 6.0, 1e-9);
    }

    static void everyPassIsRunOnceAndInTurn() {
        for (Count depth = 2; depth <= 7; ++depth) {
            std::vector<StageDetail> stages = evenStages(depth);
            stages[depth / 2].backward = Seconds(3.5);
            for (Count interleave = 1; interleave <= 4; ++interleave) {
                for (Count microBatches = 1; microBatches <= 4 * depth; ++microBatches) {
                    for (const auto& passes : playPipeline(stages, interleave, microBatches)) {
                        QCOMPARE(std::ssize(passes), 2 * interleave * microBatches);
                        QVERIFY(std::ranges::adjacent_find(passes, [](const auto& earlier, const auto& later) {
                                    return later.start < earlier.end;
                                }) == passes.end());
                    }
                }
            }
        }
    }

    static void aLongStepIsShortenedAndKeepsItsLength() {
        const auto timeline = pipelineTimeline(pipelineOf(evenStages(64), 2, 64'000'000), 200);
        QVERIFY(timeline);
        QCOMPARE(timeline->schedule.front().size(), 2U * 2 * 128);
        QCOMPARE(timeline->skippedMicroBatches, 64'000'000 - 128);
        VERIFY_NEAR(timeline->length.value - 3 * 64e6, 3 * 63 / 2.0, 1e-6);
    }

    static void theLengthOfUnevenStagesIsThatOfPlayingThemAll() {
        std::vector<StageDetail> stages = evenStages(8);
        stages[2].forward = Seconds(1.2);
        stages[7].backward = Seconds(2.1);
        for (const Count interleave : {1, 4}) {
            VERIFY_NEAR(pipelineTimeline(pipelineOf(stages, interleave, 20'000), 200)->length.value,
                        lengthOf(playPipeline(stages, interleave, 20'000)).value, 1e-6);
        }
    }

    static void aPipelineTooLargeToPlayIsRefused() {
        QVERIFY(!pipelineTimeline(pipelineOf(evenStages(4096), 4096, 1'000'000), 200));
    }
};

REGISTER_TEST(PipelineTimelineTest);

} // namespace scalewright

#include "PipelineTimelineTest.moc"
