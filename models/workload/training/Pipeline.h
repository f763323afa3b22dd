#pragma once

#include "models/workload/training/LayerSplit.h"
#include "models/workload/training/Passes.h"
#include "models/workload/training/TrainingStep.h"
#include "models/workload/training/schedules/Schedule.h"

namespace scalewright {

/// The time that each stage takes over one micro-batch, and that the schedule takes over them all.
class Pipeline {
public:
    /// `sends` is the time for which a stage waits for its sends in a step. The job must outlive this.
    Pipeline(const Job& job, const Passes& passes, Count microBatches, const LayerTraffic& traffic, Seconds sends)
        : m_job(job), m_split(job.transformer->model, job.plan), m_microBatches(microBatches) {
        const ModelWork& work = job.work;
        const double perRun = real(job.plan.pipeline) / real(microBatches);
        const double expertLayers = work.sum([](const LayerWork& layer) { return layer.withExperts; });
        const Seconds ofLayer = traffic.everyLayer * perRun / real(work.layers());
        const Seconds ofExperts = expertLayers > 0 ? traffic.experts * perRun / expertLayers : Seconds();
        m_leading = partsOf(passes.leading, ofLayer);
        m_body = partsOf(passes.body, ofLayer + ofExperts * work.body.work.withExperts);
        m_ending = partsOf(passes.head, {});
        m_ending.add(partsOf(passes.prediction, ofLayer + ofExperts * work.prediction.work.withExperts),
                     work.prediction.layers);
        m_sends = partsOf({}, sends / real(microBatches));
    }

    /// All but its memory.
    StageDetail detailOf(Count stage) const {
        const StageLayers layers = m_split.at(stage);
        const Parts parts = sumOf(layers, 1);
        return {.layers = layers.layers(),
                .forward = parts.forward,
                .inputGradient = parts.all - parts.forward - parts.weightGradient,
                .weightGradient = parts.weightGradient};
    }

    PipelineLoad load() const {
        const Parts all = sumOf({0, m_job.work.leading.layers, m_job.work.body.layers, true}, m_job.plan.pipeline);
        PipelineLoad load{.all = all.all, .forward = all.forward, .weightGradient = all.weightGradient};
        m_split.forEachKindOfStage([&](const StageLayers& layers) {
            const Seconds time = sumOf(layers, 1).all;
            Seconds& slot = layers.stage == 0 ? load.first : load.inner;
            (layers.isLast ? load.last : slot) = layers.isLast ? time : std::max(slot, time);
        });
        return load;
    }

    Seconds length(const PipelineLoad& load) const {
        // A layer cannot be split, so virtual stages beyond the fullest stage's layers are empty and shorten nothing.
        const Count chunks = std::min(chunksOf(m_job.plan), m_split.fullest());
        return scheduleOf(m_job.plan).length({m_job.plan.pipeline, chunks, m_microBatches}, load);
    }

    /// A lower bound on the length, however the layers are split among the stages, with at most so many chunks.
    Seconds leastLength(Count chunks) const {
        const Count stages = m_job.plan.pipeline;
        const Parts all = sumOf({0, m_job.work.leading.layers, m_job.work.body.layers, true}, stages);
        const Seconds mean = all.all / real(stages);
        return scheduleOf(m_job.plan)
            .length({stages, chunks, m_microBatches}, {mean, mean, mean, all.all, all.forward, all.weightGradient});
    }

private:
    struct Parts {
        Seconds all;
        Seconds forward;
        Seconds weightGradient;

        void add(const Parts& other, Count times) {
            all += other.all * real(times);
            forward += other.forward * real(times);
            weightGradient += other.weightGradient * real(times);
        }
    };

    /// Half the traffic, and a third of the wait for the host, are taken to fall in the forward pass.
    static Parts partsOf(const LayerPasses& passes, Seconds traffic) {
        return {passes.total() + traffic, passes.forward + passes.host / 3 + traffic / 2, passes.weightGradient};
    }

    Parts sumOf(const StageLayers& layers, Count stages) const {
        Parts sum = layers.isLast ? m_ending : Parts();
        sum.add(m_leading, layers.leading);
        sum.add(m_body, layers.body);
        sum.add(m_sends, stages);
        return sum;
    }

    const Job& m_job;
    LayerSplit m_split;
    Count m_microBatches;
    Parts m_leading;
    Parts m_body;
    /// The output layer, with multi-token prediction.
    Parts m_ending;
    Parts m_sends;
};

} // namespace scalewright
