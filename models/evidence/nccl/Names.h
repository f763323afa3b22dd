#pragma once

#include "models/design/workload/Collective.h"

#include <optional>
#include <string_view>

namespace scalewright::nccl {

struct DataType {
    std::string_view name;
    Count bytes;
};

/// The data type with the longest name that `word` starts with.
std::optional<DataType> leadingDataType(std::string_view word);

/// The reduction, or "none", that `word` starts with. Empty if there is none.
std::string_view leadingRedop(std::string_view word);

/// From "all_reduce" or "AllReduce".
std::optional<Collective> collectiveSpelt(std::string_view name);

/// From the name or path of a test program, such as "build/all_reduce_perf_mpi".
std::optional<Collective> collectiveOfProgram(std::string_view word);

} // namespace scalewright::nccl
