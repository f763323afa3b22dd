#pragma once

#include "models/evidence/tables/MapTable.h"
#include "tests/models/evidence/EvidenceSamples.h"

#include <fmt/ranges.h>

namespace scalewright::testing {

/// Each sweep as "name=size:seconds size:seconds;", and then each warning on a line. Or else the question.
inline std::string sweepsIn(const QByteArray& bytes, const TableMapping& mapping = {.scaling = SweepScaling::Strong}) {
    const auto reading = readingOf(bytes);
    if (!reading || !reading->table) {
        return "no table: " + errorOf(reading);
    }
    const auto mapped = mapTable(*reading->table, mapping);
    if (!mapped) {
        return fmt::format("{}? {}", mapped.error().key, mapped.error().text);
    }
    std::string text;
    for (const ScalingSweep& sweep : measurementsOf<ScalingSweep>(mapped->results)) {
        text += sweep.name + "=";
        for (const SweepPoint& point : sweep.points) {
            text += fmt::format("{}:{:.6g} ", point.size, point.time.value);
        }
        text.back() = ';';
    }
    return fmt::format("{}\n{}", text, fmt::join(mapped->warnings, "\n"));
}

inline std::string firstLineOf(const std::string& text) {
    return text.substr(0, text.find('\n'));
}

} // namespace scalewright::testing
