#pragma once

#include "models/core/Units.h"

#include <algorithm>
#include <cmath>
#include <functional>

// One step of continuous batching: each running request gets its next tokens, and prompts take the rest. A replica
// works in lanes, one for each group of its expert axis and each micro-batch of its pipeline. A request stays in one
// lane, and a step lasts as long as its fullest lane. The formulas are in ReplicaModel.cpp.

namespace scalewright {

/// What the parts of a step cost, apart from those that depend on the number of its tokens alone.
struct StepCosts {
    /// In one lane: the time for each request that generates, and for each cached token that it attends to.
    Seconds perOutput;
    Seconds perContext;
    /// In one lane: the time for each pair of a prompt token and an earlier token, and that of attention whose reach is
    /// limited, for each prompt token.
    Seconds perPromptPair;
    Seconds perWindowedToken;
    /// The host's time to launch a step that has a prompt in it.
    Seconds launching;

    /// Speculative decoding: the time that drafting adds to a step, the tokens of a request that a step checks, and the
    /// mean number that it keeps.
    Seconds drafting;
    double checked = 1;
    double kept = 1;

    /// Delays outside the steps, which add to the time to first token (TTFT).
    Seconds perRequest;
    Seconds perPromptToken;
    double lagSteps = 0;

    /// The KV cache of the whole replica, and what each request takes of it beyond its tokens: for windows, recurrent
    /// states and its last page.
    Count cacheTokens = 0;
    double requestTokens = 0;
    bool preempts = false;
    /// The most requests in the replica, and the most tokens in one lane's step.
    Count largestBatch = 1;
    Count chunkTokens = 1;

    Count lanes = 1;
    Count stages = 1;
    double unevenness = 0;

    bool operator==(const StepCosts&) const = default;

    /// The requests in the fullest lane.
    double fullestOf(double requests) const {
        const double mean = requests / real(lanes);
        return lanes == 1 ? requests : std::min(requests, std::max(1.0, mean + unevenness * std::sqrt(mean)));
    }
};

struct StepWork {
    /// The requests that generate, and all their cached tokens.
    double outputs = 0;
    double context = 0;
    /// The prompts' tokens in all lanes; and those of the fullest, with the pairs that they attend to.
    double promptTokens = 0;
    double laneTokens = 0;
    double lanePairs = 0;
};

/// The pairs that `tokens` of a prompt attend to, after `before` others.
constexpr double promptPairs(double before, double tokens) {
    return tokens * (before + tokens / 2);
}

/// `Replica` has costs(), the time of a lane's tokens as laneTime(), and that of the routed experts as expertTime().
template <class Replica>
Seconds timeOfStep(const Replica& replica, const StepWork& work) {
    const StepCosts& costs = replica.costs();
    const double fullest = costs.fullestOf(work.outputs);
    const double inLane = fullest * costs.checked + work.laneTokens;
    const double atExperts = std::max(inLane, (work.outputs * costs.checked + work.promptTokens) / real(costs.stages));
    Seconds time = replica.laneTime(inLane) + replica.expertTime(atExperts);
    if (work.outputs > 0) {
        time += costs.drafting + (costs.perOutput + costs.perContext * (work.context / work.outputs)) * fullest;
    }
    if (work.promptTokens == 0) {
        return time;
    }
    time += costs.perPromptPair * work.lanePairs + costs.perWindowedToken * work.laneTokens;
    return Seconds(std::sqrt(time.value * time.value + costs.launching.value * costs.launching.value));
}

/// Times the steps of a replica of either kind, which must outlive it.
class StepTimer {
public:
    template <class Replica>
    explicit StepTimer(const Replica& replica)
        : m_costs(&replica.costs()), m_time([&replica](const StepWork& work) { return timeOfStep(replica, work); }) {}

    const StepCosts& costs() const { return *m_costs; }
    Seconds operator()(const StepWork& work) const { return m_time(work); }

private:
    const StepCosts* m_costs;
    std::function<Seconds(const StepWork&)> m_time;
};

} // namespace scalewright
