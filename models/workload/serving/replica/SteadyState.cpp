#include "models/workload/serving/replica/SteadyState.h"

#include <cmath>

namespace scalewright {
namespace {

double newTokensOf(const RequestSize& size) {
    return std::max(1.0, size.promptTokens * (1 - size.prefixHitRate));
}

double largestBatchFor(const StepCosts& costs, const RequestSize& size) {
    const double ofCache = real(costs.cacheTokens) / (size.promptTokens + size.outputTokens * size.outputSkew);
    // Each step must also take in the prompts that replace the requests which it ends.
    const double ofSteps = real(costs.chunkTokens) * size.outputTokens / (newTokensOf(size) + size.outputTokens);
    return std::max(1.0, std::min({ofCache, ofSteps, real(costs.largestBatch)}));
}

/// If `clients` is empty the benchmark is offline: there is no front end, and the next request is always ready.
SteadyState steadyState(const ReplicaModel& replica, const RequestSize& size, std::optional<double> clients) {
    const StepCosts& costs = replica.costs();
    const EngineProfile& engine = replica.engine();
    const double batch = std::clamp(clients.value_or(real(costs.largestBatch)), 1.0, largestBatchFor(costs, size));
    const double others = batch - 1;
    const double prompt = newTokensOf(size);
    const double pairsPerToken = promptPairs(size.promptTokens - prompt, prompt) * size.promptSkew / prompt;
    const double context = size.promptTokens + size.outputTokens * size.outputSkew / 2;
    const double room = std::max(1.0, real(costs.chunkTokens) - batch);
    const auto stepOf = [&](double outputs, double promptTokens) {
        return replica.step(outputs, outputs * context, promptTokens, promptTokens * pairsPerToken);
    };

    // A request meets each other client's prompt once: before its first token, or between two later ones.
    const double waitedFor =
        std::min(others, engine.bunchedShare * std::min(others, room / prompt) + engine.startShare * others);
    // On a busy replica, it also waits out half of the step that is running, and the scheduler's lag.
    const double stepsWaited = clients ? (0.5 + costs.lagSteps) * (1 - 1 / batch) : 0;
    const double promptsPerStep = (others - waitedFor) / (size.outputTokens + stepsWaited);
    const Seconds plain = stepOf(batch, 0);
    Seconds betweenTokens = plain;
    if (promptsPerStep > 0) {
        const double chunk = std::min(room, promptsPerStep * prompt / -std::expm1(-promptsPerStep));
        betweenTokens += (stepOf(batch, chunk) - plain) * std::min(1.0, promptsPerStep * prompt / chunk);
    }

    const double ahead = prompt * (1 + waitedFor);
    const double chunks = std::max(1.0, ahead / room);
    const Seconds prefill = stepOf(others, ahead / chunks) * chunks;
    const Seconds wait = betweenTokens * stepsWaited;
    const Seconds frontEnd = clients ? costs.perRequest + costs.perPromptToken * size.promptTokens : Seconds();
    const Seconds firstToken = frontEnd + wait + prefill;
    const double rate = batch / (firstToken + betweenTokens * (size.outputTokens - 1)).value;
    return {batch, firstToken + Seconds(std::max(0.0, clients.value_or(0) - batch) / rate), betweenTokens, rate,
            rate * size.outputTokens};
}

} // namespace

SteadyState closedLoop(const ReplicaModel& replica, const RequestSize& size, double clients) {
    return steadyState(replica, size, clients);
}

SteadyState offline(const ReplicaModel& replica, const RequestSize& size) {
    return steadyState(replica, size, std::nullopt);
}

} // namespace scalewright
