#include "models/evidence/Formats.h"
#include "models/evidence/ResultsReader.h"
#include "models/evidence/input/LogText.h"
#include "models/evidence/jobs/LoggedJobs.h"
#include "models/evidence/jobs/TrainingSetup.h"

#include <array>
#include <cmath>
#include <utility>

namespace scalewright {
namespace {

/// What PyTorch, its launcher and Slurm print when a job dies, and the status that each gives it.
constexpr std::array<std::pair<std::string_view, std::string_view>, 8> jobDeaths{{
    {"OutOfMemoryError", "out of memory"},
    {"CUDA out of memory", "out of memory"},
    {"oom_kill event", "out of memory"},
    {"collective operation timeout", "timed out"},
    {"DUE TO NODE FAILURE", "crashed"},
    {"CUDA error:", "crashed"},
    {"ChildFailedError", "crashed"},
    {"Exited with exit code", "crashed"},
}};

/// Megatron prints no loss for a line whose iterations were all NaN.
bool hasNanLoss(std::string_view text) {
    const std::string_view loss = textAfter(text, "loss");
    if (!loss.empty() && isDigit(loss.front())) {
        return false;
    }
    return sameIgnoringCase(loss.substr(0, 3), "nan") ||
           (amountAfter(text, "number of nan iterations") > 0 && !hasText(text, "lm loss"));
}

class TrainingLogReader : public ResultsReader {
public:
    void readLine(const Line& line) override {
        const std::string_view text = line.text;
        if (hasText(text, "y: ") && hasText(text, "memory: ") && hasText(text, "step:") &&
            (hasText(text, "tps:") || hasText(text, "wps:"))) {
            readTorchtitan(line);
        } else if (hasText(text, "d time per iteration (")) {
            readMegatron(line);
        } else if (hasText(text, "_step_timing")) {
            readNemo(line);
        } else if (hasText(text, "TFLOP/s/GPU") && hasText(text, "Step Time")) {
            readBridgeRate(text);
        } else if (readTrainingSetup(line, m_nextSetup)) {
            m_hasNextSetup = true;
        } else if (m_lastStamp && hasText(text, "Training starts at step")) {
            m_lastStamp.reset();
        } else if (m_canDie) {
            readDeath(text);
        }
    }

    std::optional<Result<Reading>> finish() override {
        if (m_stretches.empty()) {
            return std::nullopt;
        }
        std::vector<Count> repeats;
        std::vector<JobRun> jobs = jobsOf(std::move(m_stretches), repeats);
        if (!repeats.empty()) {
            warnings().add("line {}: the steps start again, as after a restart; each step counts as first logged",
                           repeats.front());
        }
        return readingAs("training-log", resultsFrom(std::move(jobs)));
    }

private:
    struct Stamp {
        Count step;
        Seconds at;
    };

    /// What a step's line says besides its figures.
    struct StepContext {
        std::string_view framework;
        std::optional<Count> batch;
        std::optional<Seconds> at;
    };

    void readMegatron(const Line& line) {
        const auto number = asCount(amountAfter(line.text, "iteration "));
        const std::string_view timing = textAfter(line.text, "elapsed time per iteration ");
        LoggedStep step{number.value_or(0), inUnitsOf(amountAfter(timing, "(ms)"), millisecond)};
        if (timing.starts_with("(s)")) {
            step.time = inUnitsOf(amountAfter(timing, "(s)"), Seconds(1));
        }
        if (!number || !step.time) {
            warnings().add("line {}: the step's number or time is missing, and the line is skipped", line.number);
            return;
        }
        auto rate = amountAfter(timing, "(TFLOP/s/GPU)");
        keepFirst(rate, amountAfter(timing, "TFLOPs"));
        keepFirst(rate, std::exchange(m_bridgeRate, std::nullopt));
        step.ratePerGpu = inUnitsOf(rate, teraflopPerSecond);
        add(step, {"Megatron", asCount(amountAfter(timing, "global batch size"))}, line);
        // An error after a job's last step does not make the job a failure.
        m_canDie = m_canDie && asCount(amountAfter(textAfter(line.text, "iteration "), "/")) != number;
    }

    /// Megatron-Bridge's first rank prints the rate, and its last the step, so either line may come first.
    void readBridgeRate(std::string_view text) {
        const auto rate = amountAfter(text, "GPU utilization");
        const auto seconds = amountAfter(text, "Step Time");
        if (!m_stretches.empty() && !m_hasNextSetup && seconds) {
            LoggedStep& last = m_stretches.back().steps.rbegin()->second;
            // The time is rounded to two decimals.
            if (!last.ratePerGpu && last.time && std::abs(last.time->value - *seconds) < 0.01) {
                last.ratePerGpu = inUnitsOf(rate, teraflopPerSecond);
                return;
            }
        }
        m_bridgeRate = rate;
    }

    void readNemo(const Line& line) {
        auto time = amountAfter(line.text, "train_step_timing in s");
        keepFirst(time, amountAfter(line.text, "train_step_timing"));
        auto number = asCount(amountAfter(line.text, "global_step"));
        keepFirst(number, asCount(amountAfter(line.text, "\"step\"")));
        if (!number || !time) {
            return;
        }
        if (hasText(textAfter(line.text, "global_step").substr(0, 6), "e+") &&
            !std::exchange(m_hasRoundedSteps, true)) {
            warnings().add("line {}: the progress bar rounds global_step, so some steps count as one", line.number);
        }
        add({*number, Seconds(*time), inUnitsOf(amountAfter(line.text, "TFLOPS_per_GPU"), teraflopPerSecond)},
            {"NeMo", asCount(amountAfter(line.text, "global_batch_size"))}, line);
    }

    /// This framework prints no step time, so the time comes from the timestamps.
    void readTorchtitan(const Line& line) {
        const auto number = asCount(amountAfter(line.text, "step:"));
        if (!number || hasText(line.text, "validate step")) {
            return;
        }
        LoggedStep step{.number = *number,
                        .ratePerGpu = inUnitsOf(amountAfter(line.text, "tflops:"), teraflopPerSecond)};
        if (const auto percent = amountAfter(line.text, "mfu:")) {
            step.mfu = *percent / 100;
        }
        const auto at = timestampIn(line.text);
        if (m_hasNextSetup) {
            m_lastStamp.reset();
        }
        if (at && m_lastStamp && *number > m_lastStamp->step && *at >= m_lastStamp->at) {
            step.time = (*at - m_lastStamp->at) / real(*number - m_lastStamp->step);
        }
        if (at && (!m_lastStamp || m_lastStamp->step != *number)) {
            m_lastStamp = Stamp{*number, *at};
        }
        add(step, {"torchtitan", std::nullopt, at}, line);
    }

    void readDeath(std::string_view text) {
        for (const auto& [said, status] : jobDeaths) {
            // After a new setup, it is the next job that died, before its first step.
            if (!m_hasNextSetup && hasText(text, said)) {
                m_stretches.back().failure = status;
                m_canDie = false;
                return;
            }
        }
        // A job that ends, or that Slurm stops, has not failed, whatever its processes then print.
        m_canDie = !hasText(text, "CANCELLED AT") && !hasText(text, "Training completed") &&
                   !hasText(text, "after training is done");
    }

    bool startsStretch(const LoggedStep& step, const StepContext& context) const {
        if (m_stretches.empty() || m_hasNextSetup) {
            return true;
        }
        const LoggedStretch& last = m_stretches.back();
        // Another rank's line may come one entry late.
        const bool goesBack = last.steps.size() > 2 && step.number < std::prev(last.steps.end(), 2)->first;
        return goesBack || last.framework != context.framework ||
               !setupsAgree(last.setup, {.globalBatch = context.batch});
    }

    void add(const LoggedStep& step, const StepContext& context, const Line& line) {
        const bool isFirst = startsStretch(step, context);
        if ((!isFirst && m_stretches.back().steps.contains(step.number)) || !admitRow() || (isFirst && !admitRun())) {
            return;
        }
        if (isFirst) {
            const bool followsSetup = std::exchange(m_hasNextSetup, false);
            const StatedSetup setup =
                followsSetup || m_stretches.empty() ? std::exchange(m_nextSetup, {}) : m_stretches.back().setup;
            m_stretches.push_back({std::string(context.framework), setup, followsSetup, line.number});
        }
        LoggedStretch& stretch = m_stretches.back();
        // While the batch ramps up, the arguments give only its final size.
        stretch.setup.globalBatch = context.batch ? context.batch : stretch.setup.globalBatch;
        stretch.steps.emplace_hint(stretch.steps.end(), step.number, step);
        keepFirst(stretch.start, context.at);
        stretch.end = std::max(stretch.end, context.at);
        stretch.failure = hasNanLoss(line.text) ? "diverged" : "";
        m_canDie = true;
    }

    std::vector<LoggedStretch> m_stretches;
    /// What has been stated since the last step.
    StatedSetup m_nextSetup;
    bool m_hasNextSetup = false;
    std::optional<Stamp> m_lastStamp;
    std::optional<double> m_bridgeRate;
    /// Whether an error at this point means that the last stretch of steps failed.
    bool m_canDie = false;
    bool m_hasRoundedSteps = false;
};

} // namespace

std::unique_ptr<Reader> makeTrainingLogReader() {
    return std::make_unique<TrainingLogReader>();
}

} // namespace scalewright
