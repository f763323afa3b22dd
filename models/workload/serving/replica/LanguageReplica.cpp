#include "models/workload/serving/replica/LanguageReplica.h"

#include <algorithm>
#include <cmath>

namespace scalewright {
namespace {

/// The moving average of the step's time covers about this many steps.
constexpr double stepsInMean = 32;

Count cacheTokensOf(const Call& call) {
    return call.tokens.prompt + call.tokens.output;
}

} // namespace

bool LanguageReplica::canStartAnother() const {
    const StepCosts& costs = m_times->costs;
    return openCalls() < costs.largestBatch && m_wanted < costs.cacheTokens &&
           m_promptTokensLeft + std::ssize(m_decoding) < costs.chunkTokens;
}

Seconds LanguageReplica::decodeStep() const {
    const StepCosts& costs = m_times->costs;
    return m_times->passes[m_decoding.size()] + costs.perOutput * real(std::ssize(m_decoding)) +
           costs.perContext * real(m_context);
}

Seconds LanguageReplica::endOfRun(Count steps) const {
    return m_start + (m_firstStep + m_growth * (real(steps - 1) / 2)) * real(steps);
}

void LanguageReplica::accept(const Call& call, Seconds now) {
    const StepCosts& costs = m_times->costs;
    const Seconds delay = costs.perRequest + costs.perPromptToken * real(call.tokens.prompt) +
                          m_meanStep * (openCalls() > 0 ? costs.lagSteps : 0);
    const Count cached = std::min(call.tokens.prompt - 1, static_cast<Count>(m_hitRate * real(call.tokens.prompt)));
    m_prompts.push_back({{call, {}, delay}, cached});
    m_wanted += cacheTokensOf(call);
    m_promptTokensLeft += call.tokens.prompt - cached;
    if (m_steps > 1) {
        // The root of endOfRun(steps) = now, in the form that is stable when the growth is small.
        const double elapsed = (now - m_start).value;
        const double slope = (m_firstStep - m_growth / 2).value;
        const double steps = 2 * elapsed / (slope + std::sqrt(slope * slope + 2 * m_growth.value * elapsed));
        m_steps = std::min(m_steps, static_cast<Count>(steps) + 1);
        m_end = std::max(now, endOfRun(m_steps));
    }
}

void LanguageReplica::release(const AnsweredCall& answer, std::vector<AnsweredCall>& answered) {
    m_reserved -= cacheTokensOf(answer.call);
    m_wanted -= cacheTokensOf(answer.call);
    answered.push_back(answer);
}

void LanguageReplica::finish(std::vector<AnsweredCall>& answered) {
    m_meanStep += (m_end - m_start - m_meanStep * real(m_steps)) / std::max(real(m_steps), stepsInMean);
    m_stepsDone += m_steps;
    m_context += m_steps * std::ssize(m_decoding);
    for (; !m_decoding.empty() && m_decoding.top().lastStep == m_stepsDone; m_decoding.pop()) {
        m_context -= cacheTokensOf(m_decoding.top().answer.call);
        release(m_decoding.top().answer, answered);
    }
    for (; !m_prompts.empty() && m_prompts.front().tokensDone == m_prompts.front().answer.call.tokens.prompt;
         m_prompts.pop_front()) {
        AnsweredCall& answer = m_prompts.front().answer;
        answer.firstTokenAt = m_end;
        if (answer.call.tokens.output == 1) {
            release(answer, answered);
        } else {
            m_decoding.push({m_stepsDone + answer.call.tokens.output - 1, answer});
            m_context += answer.call.tokens.prompt + 1;
        }
    }
    m_steps = 0;
    m_end = never;
}

Seconds LanguageReplica::takePrompts() {
    const StepCosts& costs = m_times->costs;
    Count tokens = std::ssize(m_decoding);
    Count outputs = tokens;
    double pairs = 0;
    for (auto prompt = m_prompts.begin(); prompt != m_prompts.end() && tokens < costs.chunkTokens; ++prompt) {
        const Call& call = prompt->answer.call;
        if (!prompt->hasStarted) {
            if (outputs >= costs.largestBatch || m_reserved + cacheTokensOf(call) > costs.cacheTokens) {
                break;
            }
            prompt->hasStarted = true;
            m_reserved += cacheTokensOf(call);
        }
        const Count chunk = std::min(call.tokens.prompt - prompt->tokensDone, costs.chunkTokens - tokens);
        pairs += promptPairs(real(prompt->tokensDone), real(chunk));
        prompt->tokensDone += chunk;
        m_promptTokensLeft -= chunk;
        tokens += chunk;
        outputs += prompt->tokensDone == call.tokens.prompt ? 1 : 0;
    }
    if (tokens == std::ssize(m_decoding)) {
        return {};
    }
    return m_times->passes[tokens] + costs.perOutput * real(outputs) + costs.perContext * real(m_context) +
           costs.perPromptPair * pairs;
}

void LanguageReplica::resume(Seconds now) {
    if (m_steps > 0 || openCalls() == 0) {
        return;
    }
    m_start = now;
    m_firstStep = takePrompts();
    m_steps = 1;
    if (m_firstStep.value == 0) {
        m_firstStep = decodeStep();
        m_growth = m_times->costs.perContext * real(std::ssize(m_decoding));
        m_steps = m_decoding.top().lastStep - m_stepsDone;
    }
    m_end = endOfRun(m_steps);
}

} // namespace scalewright
