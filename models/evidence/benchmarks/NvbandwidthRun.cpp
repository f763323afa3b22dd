#include "models/evidence/benchmarks/NvbandwidthRun.h"

#include "models/evidence/input/LogText.h"

#include <fmt/format.h>

namespace scalewright {
namespace {

LinkMatrix matrixCalled(std::string_view name) {
    for (const std::string_view part : {"_read1", "_read2", "_write1", "_write2", "_total"}) {
        if (name.ends_with(part)) {
            return {excerpt(name.substr(0, name.size() - part.size())), std::string(part.substr(1))};
        }
    }
    return {excerpt(name)};
}

LinkFigure linkFigure(std::optional<double> amount, const PrintedMatrix& matrix) {
    if (hasText(matrix.name, "latency") || matrix.description.ends_with("(ns)")) {
        return {.latency = inUnitsOf(amount, nanosecond)};
    }
    return {.bandwidth = inUnitsOf(amount, gigabytePerSecond)};
}

} // namespace

bool isNvbandwidthTest(std::string_view name) {
    return (hasText(name, "_memcpy") || hasText(name, "_latency_sm") || name.starts_with("device_local_copy") ||
            name.ends_with("_ce") || name.ends_with("_sm") || hasText(name, "_ce_") || hasText(name, "_sm_")) &&
           (hasText(name, "device") || hasText(name, "host") || hasText(name, "_to_") ||
            name.starts_with("multinode_"));
}

double PrintedMatrix::sumOfCells() const {
    double total = 0;
    for (const Cell& cell : cells) {
        total += cell.amount;
    }
    return total;
}

bool hasBidirectionalParts(std::string_view test) {
    return hasText(test, "device_to_device_bidirectional");
}

std::string bidirectionalPartName(std::string_view test, Count place) {
    if (place + 1 == bidirectionalParts) {
        return fmt::format("{}_total", test);
    }
    return fmt::format("{}_{}{}", test, hasText(test, "_write") ? "write" : "read", place + 1);
}

void NvbandwidthRuns::add(const PrintedMatrix& printed) {
    LinkMatrix matrix = matrixCalled(printed.name);
    matrix.description = printed.description;
    matrix.sum = linkFigure(printed.sum, printed);
    for (const PrintedMatrix::Cell& cell : printed.cells) {
        matrix.cells.push_back({cell.row, cell.column, linkFigure(cell.amount, printed)});
    }
    if (m_runs.empty() || m_names.contains(printed.name) || m_hosts != m_runs.back().matrices.back().hosts) {
        m_runs.emplace_back();
        m_names.clear();
    }
    matrix.hosts = m_hosts;
    matrix.hasFailed = m_hasFailed;
    m_names.insert(printed.name);
    m_runs.back().matrices.push_back(std::move(matrix));
    m_processHasMatrix = true;
}

void NvbandwidthRuns::markFailed() {
    m_hasFailed = true;
    if (m_processHasMatrix) {
        m_runs.back().matrices.back().hasFailed = true;
    }
}

void NvbandwidthRuns::restart() {
    m_hosts.clear();
    m_hasFailed = m_processHasMatrix = false;
}

} // namespace scalewright
