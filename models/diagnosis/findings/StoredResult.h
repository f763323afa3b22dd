#pragma once

#include "models/calibration/sweeps/SweepFit.h"
#include "models/design/Evidence.h"
#include "models/diagnosis/findings/Finding.h"
#include "models/diagnosis/findings/Kpi.h"
#include "models/evidence/Measurements.h"
#include "models/fabric/collectives/SCurve.h"

#include <algorithm>
#include <memory>

namespace scalewright {

enum class ResultKind {
    Collective,
    Transfer,
    NodeLinks,
    Compute,
    Job,
    Serving,
    Telemetry,
    Trace,
    Counters,
    Sweep,
    Survey,
    Latencies,
    Nothing
};

/// Its name in JSON, which is a promise to users' scripts.
constexpr std::string_view nameOf(ResultKind kind) {
    constexpr auto names =
        std::to_array<std::string_view>({"collective", "transfer", "node links", "arithmetic", "job", "serving",
                                         "telemetry", "trace", "counters", "sweep", "nodes", "latencies", "nothing"});
    return names.at(static_cast<std::size_t>(kind));
}

/// What the user says of a result, or else what its file does.
struct ResultLabel {
    std::string fileId;
    std::string fileName;
    /// From 1, within its file.
    Count number = 0;
    std::string system;
    std::string date;
    std::string software;
    Purpose purpose = Purpose::Benchmark;
    bool isBaseline = false;
    bool isLeftOut = false;
    std::optional<Count> ranks;
    std::optional<Count> nodes;
};

/// A result beside the model of what it was measured on.
struct ModelComparison {
    /// The name of the frozen system, or of the option that stands in for one.
    std::string against;
    /// For a collective: the model's own curve, and the calibrated one. Either may be null.
    std::shared_ptr<const SCurve> curve;
    std::shared_ptr<const SCurve> calibrated;
    /// The measured speed over the modelled one. Empty unless the model is of the same thing.
    std::optional<double> share;
    /// What keeps it from being judged or fitted, or what was assumed. Each is a sentence. Reports show it through
    /// caveatsOf, which adds any reason that is missing here.
    std::string caveat;

    /// Adds a sentence to the caveat.
    void add(std::string_view sentence) { caveat.append(caveat.empty() ? "" : " ").append(sentence); }
};

/// One thing that a file measured, with what was found in it.
struct StoredResult {
    ResultLabel label;
    ResultKind kind = ResultKind::Nothing;
    /// Such as "all_reduce on 16 GPUs".
    std::string title;

    /// A collective's run, completed by the user's notes.
    CollectiveRun run;
    /// Any other kind is at `index` in its list here. Node links, telemetry and counters are their whole list.
    std::shared_ptr<const Results> source;
    std::size_t index = 0;
    /// Set for a sweep.
    std::optional<SweepFit> fit;

    /// Results with the same title and `test` are of one test, and can be compared if their `workload` is the same too.
    std::string test;
    std::string workload;
    /// The nodes that it ran on, if it names them.
    std::string hosts;
    /// How long the load ran, and how many nodes it tested one by one. Each is zero if it does not say.
    Seconds duration;
    Count nodesTested = 0;

    /// The first is its headline.
    std::vector<Kpi> figures;
    std::vector<Finding> findings;
    /// Whether it met a standard, so that having no finding means health.
    bool isHeldToStandard = false;
    ModelComparison comparison;

    /// The index of the result to hold it against: its baseline, or else the run of the same test before it.
    std::optional<std::size_t> earlier;
    /// Whether the same test was run again on a later day.
    bool isSuperseded = false;

    /// The parameter path of its note, which may not exist yet. That of its file if it holds nothing.
    std::string path() const;
    /// Such as "result 2 of “nccl.log”".
    std::string name() const;

    Health health() const;
    /// Whether it enters the corrections, the verdict and the checklist.
    bool counts() const { return !label.isLeftOut && !isSuperseded; }
    bool has(FindingKind wanted) const { return std::ranges::count(findings, wanted, &Finding::kind) > 0; }

    /// The first of that kind, or null.
    const Kpi* figure(const KpiKind& wanted) const;
    Kpi& add(const KpiKind& figureKind, double measured, std::string of = {});
};

} // namespace scalewright
