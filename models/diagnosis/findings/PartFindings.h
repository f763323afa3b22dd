#pragma once

#include "models/diagnosis/findings/StoredResult.h"

#include <span>

// Tests of single parts. Each function fills in the title, the test, the figures and the findings, from the measurement
// alone.

namespace scalewright {

/// The names of the copies that are held to the catalog.
inline constexpr std::string_view toDeviceTest = "host_to_device_memcpy_ce";
inline constexpr auto betweenDevicesTests =
    std::to_array<std::string_view>({"device_to_device_memcpy_write_ce", "device_to_device_memcpy_read_ce",
                                     "multinode_device_to_device_memcpy_write_ce",
                                     "multinode_device_to_device_memcpy_read_ce", "transferbench_gpu_to_gpu"});

/// Completes the transfers of one file, once they are described: names each one's NIC, and finds a slow one.
void compareNics(std::span<StoredResult> transfers, const ReviewRules& rules);

/// The result that stands for the NICs of a file whose test gave nothing. It has no figures, and no curve of its own.
void describeSilentNics(StoredResult& result, const ReviewRules& rules);

/// How many runs the matrices are of.
std::size_t nodeLinkRuns(const Results& results);

/// The result's index is that of its run. Each matrix is a figure whose `of` starts with the test's name.
void describeNodeLinks(StoredResult& result, const ReviewRules& rules);
void describeCompute(StoredResult& result, const ReviewRules& rules);
void describeSurvey(StoredResult& result, const ReviewRules& rules);

/// Each node's median, the worst first.
std::vector<NodeFigure> worstFirst(const NodeSurvey& survey);

} // namespace scalewright
