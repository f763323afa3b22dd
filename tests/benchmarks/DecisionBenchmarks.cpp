// Times the risk, the design search and the memo. docs/performance.md has the targets.

#include "tests/benchmarks/DecisionBenchmarks.h"

#include "models/decision/risk/Risk.h"
#include "models/decision/risk/Sampling.h"
#include "models/decision/search/DesignSearch.h"
#include "models/project/BuiltIn.h"
#include "models/project/Evaluator.h"
#include "models/project/files/ProjectFiles.h"
#include "reports/memo/Memo.h"

#include <QFileInfo>

#include <benchmark/benchmark.h>

#include <chrono>
#include <thread>

namespace scalewright {
namespace {

using Stopwatch = std::chrono::steady_clock;

double millisecondsSince(Stopwatch::time_point start) {
    return std::chrono::duration<double, std::milli>(Stopwatch::now() - start).count();
}

/// The simulations, with the tornado charts, the flip points and the doublings.
void wholeRisk(benchmark::State& state, const QString& sample) {
    AssessCache cache;
    const Evaluation evaluation = evaluate(openProject(sample)->project, cache).value();
    while (state.KeepRunning()) {
        state.counters["draws"] = real(assessRisk(evaluation.design, evaluation.assessment, cache)->simulations);
    }
}

/// Without the fleets' sizes at the ends of their ranges, the tornado chart and the switching values.
void simulationsAlone(benchmark::State& state, const QString& sample) {
    AssessCache cache;
    const Evaluation evaluation = evaluate(openProject(sample)->project, cache).value();
    Scenario scenario(evaluation.design, evaluation.assessment, cache.fabrics());
    const std::vector<MovableInput> inputs = scenario.rangedInputs();
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(sampleOutcomes(scenario, inputs, evaluation.design.rules.decision.simulations));
    }
}

/// The argument is the number of jobs, of four sizes, which keep 1,024 GPUs 90% busy.
void placeQueuedJobs(benchmark::State& state) {
    JobMix mix{{{"a", 1, 0.55, hour, 2},
                {"b", 8, 0.3, 3 * hour, 1.5},
                {"c", 32, 0.12, 6 * hour, 1},
                {"d", 256, 0.03, 8 * hour, 1}},
               {},
               day};
    mix.byHour.fill(1);
    const QueueStep step{mix.gpuTimeOfJob() * real(state.range(0)) / 920, 1024, 920};
    while (state.KeepRunning()) {
        state.counters["jobs"] =
            real(simulateQueue(mix, {&step, 1}, {.waitPercentile = 0.95, .mostSimulatedJobs = 10'000'000}).jobs);
    }
}

Design wideSpace() {
    Design design = openProject(samplePath())->project.design;
    design.space.nodeTypes = {"dgx-h200"};
    design.space.leastGpus = 128;
    design.space.oversubscriptions = {1, 2, 3, 4};
    return design;
}

void designSearch(benchmark::State& state) {
    const Design design = wideSpace();
    while (state.KeepRunning()) {
        const auto start = Stopwatch::now();
        double first = 0;
        SearchSettings settings;
        settings.onProgress = [&](const SearchProgress& progress) {
            first = first == 0 && !progress.frontier.empty() ? millisecondsSince(start) : first;
        };
        const SearchProgress found =
            searchDesigns(design, design.options.front(), Study(), builtInLibrary().catalog, settings).value();
        state.counters["clusters"] = real(found.clusters);
        state.counters["timed"] = real(found.timed);
        state.counters["first_ms"] = first;
    }
}

/// The longest wait for a search to end, over stops at twenty different moments.
void cancelSearch(benchmark::State& state) {
    constexpr int moments = 20;
    const Design design = wideSpace();
    double longest = 0;
    while (state.KeepRunning()) {
        for (int moment = 1; moment <= moments; ++moment) {
            std::jthread search([&](const std::stop_token& stop) {
                SearchSettings settings;
                settings.workers.stop = stop;
                benchmark::DoNotOptimize(
                    searchDesigns(design, design.options.front(), Study(), builtInLibrary().catalog, settings));
            });
            std::this_thread::sleep_for(std::chrono::milliseconds(23 * moment));
            const auto stopped = Stopwatch::now();
            search.request_stop();
            search.join();
            longest = std::max(longest, millisecondsSince(stopped));
        }
    }
    state.counters["longest_ms"] = longest;
}

/// Times the memo from an assessment that has its risk to the bytes of the PDF.
void frozenMemo(benchmark::State& state, const QString& sample) {
    AssessCache cache;
    const Evaluation evaluation = evaluateWithRisk(openProject(sample)->project, cache).value();
    while (state.KeepRunning()) {
        state.counters["bytes"] = real(freezeMemo(evaluation)->pdf.size());
    }
}

} // namespace

void addDecisionBenchmarks() {
    const auto inMilliseconds = [](benchmark::internal::Benchmark* added) {
        added->Unit(benchmark::kMillisecond)->UseRealTime();
    };
    for (const QString& sample : samplePaths()) {
        const std::string name = QFileInfo(sample).completeBaseName().toStdString();
        inMilliseconds(benchmark::RegisterBenchmark(("risk/" + name).c_str(), wholeRisk, sample));
        inMilliseconds(benchmark::RegisterBenchmark(("simulations/" + name).c_str(), simulationsAlone, sample));
        inMilliseconds(benchmark::RegisterBenchmark(("memo/" + name).c_str(), frozenMemo, sample));
    }
    inMilliseconds(
        benchmark::RegisterBenchmark("queue/place", placeQueuedJobs)->RangeMultiplier(10)->Range(10'000, 1'000'000));
    inMilliseconds(benchmark::RegisterBenchmark("designs/all", designSearch));
    inMilliseconds(benchmark::RegisterBenchmark("designs/cancel", cancelSearch));
}

} // namespace scalewright
