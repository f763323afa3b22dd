#include "models/calibration/runs/RefusedRows.h"

#include <numeric>

namespace scalewright {

std::vector<RefusedRow> takeRefusedRows(TextTable& table, const std::function<Result<>(const TextTable&)>& check) {
    std::vector<std::size_t> all(table.size());
    std::iota(all.begin(), all.end(), std::size_t{0});
    std::vector<std::size_t> kept;
    std::vector<RefusedRow> refused;
    // The last is tried first, so that rows are settled in their order.
    std::vector<std::span<const std::size_t>> untried{all};
    while (!untried.empty()) {
        const std::span<const std::size_t> rows = untried.back();
        untried.pop_back();
        const Result<> checked = check(table.withOnly(rows));
        if (checked) {
            kept.insert(kept.end(), rows.begin(), rows.end());
        } else if (rows.size() > 1) {
            untried.push_back(rows.subspan(rows.size() / 2));
            untried.push_back(rows.first(rows.size() / 2));
        } else {
            const Count line = table.lineOf(rows.front());
            const std::string& message = checked.error().message;
            const std::string place = fmt::format("line {}: ", line);
            refused.push_back({line, std::string(table.cell(rows.front(), "id")),
                               message.substr(message.starts_with(place) ? place.size() : 0)});
        }
    }
    table = table.withOnly(kept);
    return refused;
}

} // namespace scalewright
