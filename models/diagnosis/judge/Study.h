#pragma once

#include "models/calibration/correct/JobFits.h"
#include "models/diagnosis/findings/StoredResult.h"
#include "models/diagnosis/judge/JudgeServing.h"
#include "models/fabric/ClusterSizes.h"

#include <stop_token>

namespace scalewright {

/// What was read from each imported file, by its SHA-256.
using Readings = std::map<std::string, std::shared_ptr<const Reading>>;

using SharedResult = std::shared_ptr<const StoredResult>;

struct EvidenceSummary {
    std::string id;
    std::string name;
    std::string sha256;
    std::string format;
    Count runs = 0;
    std::vector<std::string> warnings;
};

/// A result that could correct the model, and what came of it.
struct FitRecord {
    /// Its index in the study.
    std::size_t result = 0;
    bool isInAsMeasured = false;
    bool isInRetuned = false;
    /// The typical share by which the model missed it, and by which the fit that it entered still does. Both are
    /// empty for a trace that marks no steps.
    std::optional<double> missBefore;
    std::optional<double> missAfter;
};

/// All that the imported results say, whichever option is in view.
struct Study {
    std::vector<EvidenceSummary> files;
    /// In the order of the files. Those with a frozen system are judged against it.
    std::vector<SharedResult> results;
    /// Parallel to the results, and empty for one that has no system.
    std::vector<CalibrationKey> calibrationKey;

    LinkFits asMeasured;
    LinkFits ifRetuned;
    JobFits jobs;
    ServingFits serving;
    std::vector<FitRecord> records;

    Correction correctionFor(const CalibrationKey& of, Calibrate mode) const;
};

/// The cache only saves time. It fails only if it is stopped.
Result<Study> studyEvidence(const Design& design, const Readings& readings, FabricCache& cache,
                            const std::stop_token& stop = {});

/// Whether two designs have the same study.
bool haveSameEvidence(const Design& a, const Design& b);

} // namespace scalewright
