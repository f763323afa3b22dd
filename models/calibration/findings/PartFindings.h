#pragma once

#include "models/calibration/findings/StoredResult.h"

// Tests of single parts. Each function fills in the title, the test, the figures and the findings, from the measurement
// alone.

namespace scalewright {

/// The names of the copies that are held to the catalog.
inline constexpr std::string_view toDeviceTest = "host_to_device_memcpy_ce";
inline constexpr auto betweenDevicesTests = std::to_array<std::string_view>(
    {"device_to_device_memcpy_write_ce", "device_to_device_memcpy_read_ce",
     "multinode_device_to_device_memcpy_write_ce", "multinode_device_to_device_memcpy_read_ce",
     "transferbench_gpu_to_gpu"});

/// Each matrix is a figure whose `of` starts with the test's name.
void describeNodeLinks(StoredResult& result, const ReviewRules& rules);
void describeCompute(StoredResult& result, const ReviewRules& rules);
void describeSurvey(StoredResult& result, const ReviewRules& rules);

/// Each node's median, the worst first.
std::vector<NodeFigure> worstFirst(const NodeSurvey& survey);

} // namespace scalewright
