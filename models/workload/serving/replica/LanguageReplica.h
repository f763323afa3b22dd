#pragma once

#include "models/workload/serving/replica/Call.h"
#include "models/workload/serving/replica/ReplicaTimes.h"

#include <queue>

#include <deque>

namespace scalewright {

/// A simulated replica with continuous batching and chunked prefill. Prompts are taken in their order of arrival. One
/// starts only when the cache has room for it and all its output, so none is ever evicted.
///
/// Steps that only decode, for the same requests, grow longer in an arithmetic series. Such a run is one event.
class LanguageReplica {
public:
    /// The times must outlive the replica, and their KV cache must be able to hold any single request.
    LanguageReplica(const Service& service, const ReplicaTimes& times)
        : m_times(&times), m_hitRate(service.prefixHitRate) {}

    Count openCalls() const { return std::ssize(m_prompts) + std::ssize(m_decoding); }
    /// Whether a further call would start in the next step, as far as that is known before its size is.
    bool canStartAnother() const;
    /// The end of the steps that are running; `never` if none is.
    Seconds nextEvent() const { return m_end; }

    /// Takes a new call. A run of decoding steps is cut short at the end of its current step.
    void accept(const Call& call, Seconds now);
    /// Call this at the time of the next event. It appends the calls that end then.
    void finish(std::vector<AnsweredCall>& answered);
    /// Starts the next steps, if none is running and there is work.
    void resume(Seconds now);

private:
    struct Prompt {
        AnsweredCall answer;
        /// The prompt's tokens that will be in the cache once the running step has ended.
        Count tokensDone = 0;
        bool hasStarted = false;
    };

    struct Decoding {
        Count lastStep = 0;
        AnsweredCall answer;

        bool operator<(const Decoding& other) const { return lastStep > other.lastStep; }
    };

    Seconds decodeStep() const;
    Seconds endOfRun(Count steps) const;
    /// Fills the next step with prompts' tokens. Returns its time, or zero if no prompt can run.
    Seconds takePrompts();
    void release(const AnsweredCall& answer, std::vector<AnsweredCall>& answered);

    const ReplicaTimes* m_times;
    double m_hitRate;
    std::deque<Prompt> m_prompts;
    /// The soonest to end is on top.
    std::priority_queue<Decoding> m_decoding;
    Count m_stepsDone = 0;
    /// The cached tokens of all the decoding requests together.
    Count m_context = 0;
    /// The cache tokens that are reserved for the requests that have started, and those that all open requests would
    /// need.
    Count m_reserved = 0;
    Count m_wanted = 0;
    Count m_promptTokensLeft = 0;

    /// A moving average of the latest steps, which sets the scheduler's lag.
    Seconds m_meanStep;

    /// The number of steps in the current run. Each is longer than the one before by a fixed growth.
    Count m_steps = 0;
    Seconds m_start;
    Seconds m_firstStep;
    Seconds m_growth;
    Seconds m_end = never;
};

} // namespace scalewright
