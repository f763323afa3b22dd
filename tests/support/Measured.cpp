#include "tests/support/Measured.h"

#include "models/design/Systems.h"
#include "models/diagnosis/findings/ListResults.h"
#include "models/project/BuiltIn.h"

#include <QBuffer>

namespace scalewright::testing {

Design reviewedDesign(Count nodes) {
    Design design = roundDesign(nodes);
    design.rules = builtInLibrary().defaults.rules;
    design.profile.calibration = builtInLibrary().defaults.profile.calibration;
    return design;
}

QByteArray curveLog(Count nodes, const std::vector<double>& busbw, Bytes first, std::string_view device) {
    const double ranks = real(8 * nodes);
    std::string log = "# Collective test starting: all_reduce_perf\n# Using devices\n";
    for (Count rank = 0; rank < 8 * nodes; ++rank) {
        log += fmt::format("#  Rank {0} Group 0 Pid {0} on host{1} device {2} [0x0{2}] {3}\n", rank, rank / 8, rank % 8,
                           device);
    }
    log += "# size count type redop root time algbw busbw #wrong time algbw busbw #wrong\n";
    for (double size = first.value; const double bus : busbw) {
        const double algbw = bus * ranks / (2 * (ranks - 1));
        const std::string half = fmt::format("{:.2f} {:.2f} {:.2f} 0", size / algbw / 1e3, algbw, bus);
        log += fmt::format("{0:.0f} {1:.0f} float sum -1 {2} {2}\n", size, size / 4, half);
        size *= 2;
    }
    return QByteArray::fromStdString(log + "# Out of bounds values : 0 OK\n");
}

QByteArray ringLog(Count nodes, double rateGbs, Seconds latency) {
    std::vector<double> busbw;
    for (int power = 10; power <= 33; ++power) {
        const double onBus = std::exp2(power) * 2 * (1 - 1 / real(8 * nodes));
        busbw.push_back(onBus / (latency.value + onBus / (rateGbs * 1e9)) / 1e9);
    }
    return curveLog(nodes, busbw, kibibyte);
}

QByteArray megatronLog(Count ranks, const std::vector<double>& seconds,
                       const std::vector<std::pair<std::string, Count>>& arguments) {
    std::string log = ranks > 0 ? fmt::format("  world_size ........ {}\n", ranks) : "";
    for (const auto& [name, value] : arguments) {
        log += fmt::format("  {} ........ {}\n", name, value);
    }
    for (Count step = 1; const double time : seconds) {
        log += fmt::format(" iteration {}/ 1000 | elapsed time per iteration (ms): {:.1f} |\n", step++, 1000 * time);
    }
    return QByteArray::fromStdString(log);
}

QByteArray madeUpTrace(Count rank, double compute, double communication) {
    return QByteArray::fromStdString(fmt::format(
        R"({{"distributedInfo": {{"rank": {0}, "world_size": 16}}, "traceEvents": [
            {{"ph": "X", "cat": "user_annotation", "name": "ProfilerStep#1", "ts": 0, "dur": 1}},
            {{"ph": "X", "cat": "kernel", "name": "gemm", "pid": 0, "ts": 0, "dur": {1}}},
            {{"ph": "X", "cat": "kernel", "name": "ncclDevKernel_AllReduce", "pid": 0, "ts": {1}, "dur": {2}}}]}})",
        rank, compute, communication));
}

SharedEvidenceFile fileOf(const QByteArray& bytes) {
    QBuffer buffer;
    buffer.setData(bytes);
    buffer.open(QIODevice::ReadOnly);
    const auto file = importEvidence(buffer, "made-up");
    if (!file) {
        throw std::invalid_argument(file.error().message);
    }
    return *file;
}

EvidenceRef& MeasuredProject::add(const QByteArray& bytes, EvidenceRef about) {
    about.system = freezeOption(design(), design().options.front());
    return addWithoutSystem(bytes, std::move(about));
}

EvidenceRef& MeasuredProject::addWithoutSystem(const QByteArray& bytes, EvidenceRef about) {
    const SharedEvidenceFile file = fileOf(bytes);
    about.name = "made-up";
    m_project.files[file->sha256] = file;
    if (!addEvidence(design(), pendingImport(file, std::move(about)))) {
        throw std::invalid_argument("the project has those bytes already");
    }
    return design().evidence.back();
}

OptionAssessment MeasuredProject::assessed() const {
    AssessCache cache;
    return assess(m_project.design, m_project.readings(), cache).value().options.front();
}

std::string kindsOf(const StoredResult& result) {
    std::string kinds;
    for (const Finding& finding : result.findings) {
        kinds += fmt::format("{}{}", kinds.empty() ? "" : " ", nameOf(finding.kind));
    }
    return kinds;
}

StoredResult firstResultOf(const QByteArray& bytes, EvidenceRef about) {
    std::vector<std::string> warnings;
    about.name = "made-up";
    return listResults(about, fileOf(bytes)->reading, builtInLibrary().defaults, warnings).front();
}

} // namespace scalewright::testing
