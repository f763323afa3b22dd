#pragma once

#include "models/core/Units.h"

#include <nlohmann/json.hpp>

namespace scalewright {

// What the writers of the subcommands' JSON share.

using ReportJson = nlohmann::ordered_json;

/// As a subcommand prints it. Bytes that are not UTF-8 are replaced.
inline std::string printedJson(const ReportJson& json) {
    return json.dump(2, ' ', false, ReportJson::error_handler_t::replace) + "\n";
}

template <class List, class Convert>
ReportJson jsonArrayOf(const List& list, Convert convert) {
    ReportJson array = ReportJson::array();
    for (const auto& item : list) {
        array.push_back(convert(item));
    }
    return array;
}

inline ReportJson timeRangeJson(Seconds low, Seconds high) {
    return {{"low", low.value}, {"high", high.value}};
}

} // namespace scalewright
