#include "models/workload/training/Traffic.h"

#include "models/workload/RankGroups.h"
#include "models/workload/training/ExpertDispatch.h"
#include "models/workload/training/PlanRules.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace scalewright {
namespace {

/// A TrafficFlow without the details of its call.
struct Calls {
    Activity activity;
    Collective collective;
    RankGroup group;
    Bytes size;
    double calls;
    CallWait call;
};

class TrafficMeter {
public:
    TrafficMeter(const Job& job, const FabricModel& fabric, Count ranks, const Sharding& sharding,
                 std::vector<TrafficFlow>* flows)
        : m_job(job), m_plan(job.plan), m_fabric(fabric), m_ranks(ranks), m_sharding(sharding),
          m_microBatches(microBatchesOf(job, ranks)), m_flows(flows),
          m_dataStride(groupAmong(Among::DataAxis, m_plan, fabric, ranks).stride),
          m_expertStride(m_plan.foldsExperts ? std::max<Count>(1, m_dataStride / m_plan.tensor) : m_dataStride),
          m_perStage(1 / real(m_plan.pipeline)),
          m_residual(halfWord * sharding.share.tokens * real(job.transformer->model.hidden)) {}

    /// Attention and the MLP each end in an all_reduce, forward and backward. Sequence parallelism makes each of those
    /// a reduce_scatter and an all_gather, and gathers the input again for the weights' gradient (arXiv 2205.05198,
    /// section 4.2.2), which frozen weights do not have. Folded experts need none.
    void addTensorAxis() {
        const RankGroup group = groupAmong(Among::TensorAxis, m_plan, m_fabric, m_ranks);
        const double blocks = runsOf([&](const LayerWork& layer) {
            return layer.withAttention + layer.withSplitMlp +
                   (m_plan.foldsExperts || m_job.transformer->model.sharedExpertHidden > 0 ? 0 : layer.withExperts);
        });
        const double sums = blocks * passes();
        if (m_plan.isSequenceParallel) {
            const double regathers = m_sharding.isFrozen ? 0 : blocks;
            addWithScatters(m_traffic.tensor,
                            {Activity::TensorTraffic, Collective::AllGather, group, m_residual, sums + regathers},
                            sums);
        } else {
            add(m_traffic.tensor, {Activity::TensorTraffic, Collective::AllReduce, group, m_residual, sums});
        }
        m_traffic.tensorLeavesDomain =
            group.size > 1 && group.size * group.stride > m_fabric.gpusPerNode * m_fabric.scaleUpNodes;
    }

    /// Each pass gathers the whole sequence's keys and values, and the backward pass scatters their gradients.
    void addContextAxis() {
        const RankGroup group{m_ranks, m_plan.context, m_dataStride};
        const double runs = runsOf([](const LayerWork& layer) { return layer.withAttention; });
        if (runs == 0) {
            return;
        }
        // A KV head is never split.
        const double values = runsOf([&](const LayerWork& layer) {
            return std::max(layer.ofOneHead, layer.keysAndValues * m_sharding.share.tensor.split);
        });
        const Bytes size = halfWord * m_sharding.share.tokens * real(m_plan.context) * values / runs;
        addWithScatters(m_traffic.context,
                        {Activity::ContextTraffic, Collective::AllGather, group, size, runs * passes()}, runs);
    }

    /// Each pass sends the tokens to their experts, and brings them back.
    void addExpertAxis(double load) {
        const ExpertExchange exchange =
            timeExpertExchange(m_job, m_fabric, {m_ranks, m_plan.expert, m_expertStride}, m_sharding.share, load);
        const double calls = runsOf([](const LayerWork& layer) { return layer.withExperts; }) * passes();
        for (const TrafficFlow* flow : {&exchange.dispatch, &exchange.combine}) {
            Calls brief{flow->activity, flow->collective,
                        flow->group,    flow->size,
                        calls,          {flow->call.latency, flow->call.transfer, flow->call.bottleneck}};
            waitForSlowestLink(brief);
            repeat(m_traffic.expert, brief, &flow->call);
        }
    }

    void addLayerAxes(double expertLoad) {
        if (m_plan.tensor > 1) {
            addTensorAxis();
        }
        if (m_plan.context > 1) {
            addContextAxis();
        }
        if (expertRanksOf(m_job) > 1) {
            addExpertAxis(expertLoad);
        }
    }

    void addPipelineAxis() {
        add(m_traffic.pipeline,
            {Activity::PipelineTraffic, Collective::SendRecv,
             groupAmong(Among::PipelineAxis, m_plan, m_fabric, m_ranks), m_residual * m_sharding.share.tensor.byTokens,
             2 * real(chunksOf(m_plan) * m_microBatches)});
    }

    void addDataAxis() {
        // A mirrored schedule holds two stages on each rank.
        const double copies = scheduleOf(m_plan).isMirrored ? 2 : 1;
        const auto onStage = [&](const auto& ofLayer) { return m_job.work.sum(ofLayer) * (m_perStage * copies); };
        const HeldWeights held = onStage([&](const LayerWork& layer) { return m_sharding.held(layer); });
        const HeldWeights trained =
            m_sharding.isFrozen ? onStage([&](const LayerWork& layer) { return m_sharding.trained(layer); }) : held;
        const double embeddings = m_sharding.embeddings * copies + m_sharding.layerTables;
        addWeights(held.dense + embeddings * m_sharding.embedding,
                   trained.dense + embeddings * m_sharding.trainedEmbedding(), m_sharding.dense, m_dataStride);
        addWeights(held.experts, trained.experts, m_sharding.experts, m_expertStride * expertRanksOf(m_job));
    }

    const StepTraffic& traffic() const { return m_traffic; }

private:
    /// Ranks that hold the same weights lie `stride` apart.
    void addWeights(double weights, double trained, const Holders& holders, Count stride) {
        const bool shardsWeights = m_plan.zero == ZeroStage::Weights;
        // Frozen weights never change, so they are gathered only if no rank holds them whole.
        const double gathered = shardsWeights ? weights : trained;
        if (gathered == 0 || holders.all == 1) {
            return;
        }
        // A bucket has a size, so fewer gradients fill fewer buckets.
        const double bucketsPerLayer = shardsWeights ? 1 : m_job.profile.training.bucketsPerLayer * (trained / weights);
        const double buckets = std::max(1.0, real(m_job.work.layers()) * m_perStage * bucketsPerLayer);
        const Bytes gradients = m_job.stack->gradientSize * trained / buckets;
        const Bytes copies = halfWord * gathered / buckets;
        const RankGroup sharers{m_ranks, holders.shards, stride};
        const RankGroup replicas{m_ranks, holders.all / holders.shards, stride * holders.shards};
        TrafficTime& last = gathersForEachPass(m_plan) ? m_traffic.sharded : m_traffic.sync;

        // Sharded state cannot wait for the end of the step. It moves once for each round of micro-batches, and in a
        // pipeline a round has one micro-batch for each stage.
        const double rounds = real(divideRoundingUp(m_microBatches, m_plan.pipeline));
        if (sharers.size > 1) {
            const CollectiveModel model(m_fabric, m_job.profile, m_job.correction, Collective::ReduceScatter, sharers);
            Calls flow{Activity::DataTraffic, Collective::ReduceScatter, sharers, gradients, buckets,
                       model.wait(gradients)};
            waitForSlowestLink(flow);
            repeat(last, flow);
            if (m_plan.zero >= ZeroStage::Gradients) {
                flow.calls = buckets * (rounds - 1);
                repeat(m_traffic.sharded, flow);
                m_traffic.ofEachRound += (flow.call.latency + flow.call.transfer) * buckets;
            }
            flow.collective = Collective::AllGather;
            flow.calls = buckets * (gathersForEachPass(m_plan) ? 2 * rounds : 1);
            if (std::exchange(flow.size, copies) != copies) {
                flow.call = model.wait(copies);
                waitForSlowestLink(flow);
            }
            repeat(last, flow);
            if (gathersForEachPass(m_plan)) {
                m_traffic.ofEachRound += (flow.call.latency + flow.call.transfer) * buckets * 2;
            }
        }
        if (replicas.size > 1) {
            add(last,
                {Activity::DataTraffic, Collective::AllReduce, replicas, gradients / real(holders.shards), buckets});
        }
    }

    /// Forward, backward, and any recomputed pass.
    double passes() const { return m_plan.recompute == Recompute::Full ? 3 : 2; }

    /// The sum of a figure over all that the mean stage runs in a step.
    template <class Figure>
    double runsOf(const Figure& figure) const {
        return m_job.work.sum(figure) * m_perStage * real(m_microBatches);
    }

    /// A benchmark has the network to itself. In a job the links' rates vary, and a call ends with its slowest.
    void waitForSlowestLink(Calls& flow) const {
        if (flow.call.bottleneck != Bottleneck::ScaleUp && flow.collective != Collective::SendRecv) {
            const double domain = real(m_fabric.gpusPerNode * m_fabric.scaleUpNodes);
            const double domains = real(flow.group.size) * std::min(1.0, real(flow.group.stride) / domain);
            flow.call.transfer =
                flow.call.transfer * (1 + m_job.profile.training.slowestLink * std::log2(std::max(1.0, domains)));
        }
    }

    void timeOneCall(Calls& flow) const {
        flow.call =
            CollectiveModel(m_fabric, m_job.profile, m_job.correction, flow.collective, flow.group).wait(flow.size);
        waitForSlowestLink(flow);
    }

    void add(TrafficTime& time, Calls flow) {
        timeOneCall(flow);
        repeat(time, flow);
    }

    /// Counts gathers, and so many scatters of the same size, which take as long.
    void addWithScatters(TrafficTime& time, Calls gathers, double scatters) {
        timeOneCall(gathers);
        repeat(time, gathers);
        gathers.collective = Collective::ReduceScatter;
        gathers.calls = scatters;
        repeat(time, gathers);
    }

    /// Counts calls whose time is known. `details` are needed only for a call that is not a plain collective.
    void repeat(TrafficTime& time, const Calls& flow, const CollectiveTime* details = nullptr) {
        time.latency += flow.call.latency * flow.calls;
        time.transfer.at(static_cast<std::size_t>(flow.call.bottleneck)) += flow.call.transfer * flow.calls;
        if (m_flows != nullptr && flow.group.size > 1 && flow.size.value > 0 && flow.calls > 0) {
            list(flow, details);
        }
    }

    [[gnu::noinline]] void list(const Calls& flow, const CollectiveTime* details) {
        CollectiveTime call =
            details ? *details
                    : timeCollective(m_fabric, m_job.profile, m_job.correction, flow.collective, flow.group, flow.size);
        call.transfer = flow.call.transfer;
        m_flows->push_back({flow.activity, flow.collective, flow.group, flow.size, flow.calls, call});
    }

    const Job& m_job;
    const ParallelPlan& m_plan;
    const FabricModel& m_fabric;
    Count m_ranks;
    const Sharding& m_sharding;
    Count m_microBatches;
    std::vector<TrafficFlow>* m_flows;
    Count m_dataStride;
    /// Folded experts also take the ranks of the tensor axis, which is taken to lie next to the data axis.
    Count m_expertStride;
    double m_perStage;
    /// The hidden vectors of one micro-batch.
    Bytes m_residual;
    StepTraffic m_traffic;
};

} // namespace

[[gnu::flatten]] StepTraffic timeTraffic(const Job& job, const FabricModel& fabric, Count ranks,
                                         const Sharding& sharding, double expertLoad, std::vector<TrafficFlow>* flows) {
    TrafficMeter meter(job, fabric, ranks, sharding, flows);
    meter.addLayerAxes(expertLoad);
    if (job.plan.pipeline > 1) {
        meter.addPipelineAxis();
    }
    meter.addDataAxis();
    return meter.traffic();
}

[[gnu::flatten]] StepTraffic timeLayerAxes(const Job& job, const FabricModel& fabric, Count ranks,
                                           const Sharding& sharding, double expertLoad) {
    TrafficMeter meter(job, fabric, ranks, sharding, nullptr);
    meter.addLayerAxes(expertLoad);
    return meter.traffic();
}

[[gnu::flatten]] StepTraffic timeDataAxis(const Job& job, const FabricModel& fabric, Count ranks,
                                          const Sharding& sharding) {
    TrafficMeter meter(job, fabric, ranks, sharding, nullptr);
    meter.addDataAxis();
    return meter.traffic();
}

} // namespace scalewright
