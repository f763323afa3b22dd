#pragma once

#include "models/diagnosis/findings/StoredResult.h"

#include <span>

// Tests of single parts. Each function fills in the title, the test, the figures and the findings, from the measurement
// alone.

namespace scalewright {

/// The names of the copy tests that are compared with the catalog's rates.
inline constexpr std::string_view toDeviceTest = "host_to_device_memcpy_ce";
inline constexpr auto betweenDevicesTests =
    std::to_array<std::string_view>({"device_to_device_memcpy_write_ce", "device_to_device_memcpy_read_ce",
                                     "multinode_device_to_device_memcpy_write_ce",
                                     "multinode_device_to_device_memcpy_read_ce", "transferbench_gpu_to_gpu"});

/// Completes the described transfers of one file: adds each one's NIC to its title, and finds corrupt data and slow
/// NICs.
void compareNics(std::span<StoredResult> transfers, const ReviewRules& rules);

/// Describes the extra result that stands for the NICs whose test gave no row. It has no figures.
void describeSilentNics(StoredResult& result, const std::string& devices);

/// Each matrix becomes a figure whose `of` starts with the test's name.
void describeNodeLinks(StoredResult& result, const ReviewRules& rules);
void describeCompute(StoredResult& result);
void describeSurvey(StoredResult& result, const ReviewRules& rules);

/// Each node's median, the worst first.
std::vector<NodeFigure> worstFirst(const NodeSurvey& survey);

} // namespace scalewright
