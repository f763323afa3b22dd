#include "models/workload/training/PipelineTimeline.h"

#include <algorithm>
#include <array>

namespace scalewright {
namespace {

constexpr Count mostPassesPlayed = Count{1} << 18;

/// A micro-batch, and the number of laps of the pipeline's ranks that it has made in its current direction.
struct PipelineTurn {
    Count microBatch = 0;
    Count lap = 0;
};

class PipelinePlayer {
public:
    PipelinePlayer(std::span<const StageDetail> stages, Count interleave, Count microBatches)
        : m_stages(stages), m_depth(std::ssize(stages)), m_laps(m_depth > 1 ? interleave : 1),
          m_schedule(stages.size()), m_done(stages.size()),
          m_ends(static_cast<std::size_t>(2 * m_depth * m_laps * microBatches), notYet) {
        const Count groups = std::max<Count>(1, microBatches / m_depth);
        m_largestGroup = divideRoundingUp(microBatches, groups);
        for (Count group = 0; group < groups; ++group) {
            for (Count lap = 0; lap < m_laps; ++lap) {
                for (Count each = microBatches * group / groups; each < microBatches * (group + 1) / groups; ++each) {
                    m_order.push_back({each, lap});
                }
            }
        }
    }

    PipelineSchedule play() {
        // A pass can unblock only the two stages beside its own.
        std::vector<Count> freed{0};
        while (!freed.empty()) {
            const Count stage = freed.back();
            freed.pop_back();
            while (runNext(stage)) {
                freed.push_back((stage + (m_schedule[stage].back().isBackward ? m_depth - 1 : 1)) % m_depth);
            }
        }
        return std::move(m_schedule);
    }

private:
    static constexpr Seconds notYet{-1};

    /// The forward passes that a stage runs before it starts to alternate.
    Count warmUp(Count stage) const {
        const Count after = m_depth - 1 - stage;
        return m_laps == 1 ? after : 2 * after + (m_laps - 1) * m_largestGroup;
    }

    /// Returns false if the stage has finished, or must wait.
    bool runNext(Count stage) {
        auto& [forwards, backwards] = m_done[stage];
        const Count turns = std::ssize(m_order);
        if (backwards == turns) {
            return false;
        }
        const bool isBackward = forwards == turns || forwards - backwards > warmUp(stage);
        Count& done = isBackward ? backwards : forwards;
        const PipelineTurn turn = m_order[done];
        // A micro-batch's passes form one chain: down the virtual stages, and up them again.
        const Count place = turn.lap * m_depth + (isBackward ? m_laps * m_depth + m_depth - 1 - stage : stage);
        const Count index = turn.microBatch * 2 * m_laps * m_depth + place;
        const Seconds ready = place == 0 ? Seconds() : m_ends[index - 1];
        if (ready == notYet) {
            return false;
        }
        std::vector<PipelinePass>& passes = m_schedule[stage];
        const Seconds start = std::max(ready, passes.empty() ? Seconds() : passes.back().end);
        m_ends[index] = start + (isBackward ? m_stages[stage].backward : m_stages[stage].forward) / real(m_laps);
        passes.push_back({start, m_ends[index], isBackward});
        ++done;
        return true;
    }

    std::span<const StageDetail> m_stages;
    Count m_depth;
    Count m_laps;
    Count m_largestGroup = 0;
    /// Every stage takes its forward passes in this order, and its backward ones too.
    std::vector<PipelineTurn> m_order;
    PipelineSchedule m_schedule;
    /// Each stage's forward and backward passes so far.
    std::vector<std::array<Count, 2>> m_done;
    std::vector<Seconds> m_ends;
};

} // namespace

PipelineSchedule playPipeline(std::span<const StageDetail> stages, Count interleave, Count microBatches) {
    return PipelinePlayer(stages, interleave, microBatches).play();
}

Seconds lengthOf(const PipelineSchedule& schedule) {
    return schedule.front().back().end;
}

std::optional<PipelineTimeline> pipelineTimeline(const TrainingDetail& training, Count passesWanted) {
    const Count depth = std::ssize(training.stages);
    const Count passesEach = 2 * (depth > 1 ? training.plan.interleave : 1);
    // Micro-batches are skipped in whole groups, and two groups are always kept.
    const auto keptOf = [&](Count wanted) {
        const Count excess = training.microBatches - std::max(wanted, 2 * depth);
        return training.microBatches - std::max<Count>(0, excess) / depth * depth;
    };
    const Count shown = keptOf(passesWanted / passesEach);
    if (shown * passesEach * depth > mostPassesPlayed) {
        return std::nullopt;
    }
    PipelineTimeline timeline{playPipeline(training.stages, training.plan.interleave, shown),
                              training.microBatches - shown};
    const Count timed = std::max(shown, keptOf(mostPassesPlayed / (passesEach * depth)));
    timeline.length = timed == shown ? lengthOf(timeline.schedule)
                                     : lengthOf(playPipeline(training.stages, training.plan.interleave, timed));
    // In the steady state, the slowest stage sets the pace.
    Seconds pace;
    for (const StageDetail& stage : training.stages) {
        pace = std::max(pace, stage.forward + stage.backward);
    }
    timeline.length += pace * real(training.microBatches - timed);
    return timeline;
}

} // namespace scalewright
