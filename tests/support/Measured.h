#pragma once

#include "models/diagnosis/findings/StoredResult.h"
#include "models/project/Imports.h"
#include "tests/support/Designs.h"

// Made-up results, and projects that hold them.

namespace scalewright::testing {

/// roundDesign, with the built-in rules and calibration constants.
Design reviewedDesign(Count nodes);

/// An all_reduce on nodes of 8 GPUs, with these bus bandwidths in GB/s at sizes that double from `first`.
QByteArray curveLog(Count nodes, const std::vector<double>& busbw, Bytes first = mebibyte,
                    std::string_view device = "Made-up GPU");

/// An all_reduce from 1 KiB to 8 GiB, on a ring of this rate whose hops take `latency` in all.
QByteArray ringLog(Count nodes, double rateGbs, Seconds latency = 20 * microsecond);

/// A Megatron log of steps that take these times. `arguments` are such as {"global_batch_size", 512}.
QByteArray megatronLog(Count ranks, const std::vector<double>& seconds,
                       const std::vector<std::pair<std::string, Count>>& arguments = {});

/// One step of one rank of 16: compute, and then communication, in microseconds.
QByteArray madeUpTrace(Count rank, double compute, double communication);

SharedEvidenceFile fileOf(const QByteArray& bytes);

class MeasuredProject {
public:
    explicit MeasuredProject(Design design) : m_project{std::move(design)} {}

    const Project& project() const { return m_project; }
    Design& design() { return m_project.design; }

    /// Adds a file as measured on the first option. The reference lasts until the next file is added.
    EvidenceRef& add(const QByteArray& bytes, EvidenceRef about = {});
    EvidenceRef& addWithoutSystem(const QByteArray& bytes, EvidenceRef about = {});

    /// The assessment of the first option.
    OptionAssessment assessed() const;
    EvidenceReview review() const { return assessed().review; }
    StoredResult result(std::size_t index = 0) const { return *review().results.at(index).result; }

private:
    Project m_project;
};

/// The kinds of its findings, with spaces between them.
std::string kindsOf(const StoredResult& result);

/// What is found in the first result of a file alone.
StoredResult firstResultOf(const QByteArray& bytes, EvidenceRef about = {});

} // namespace scalewright::testing
