#include "models/calibration/runs/RowReader.h"

#include "models/core/Text.h"
#include "models/evidence/input/Fields.h"

#include <algorithm>
#include <array>

namespace scalewright {

RowReader::RowReader(const TextTable& table, std::size_t row) : m_table(table), m_row(row) {
    if (const Result<> width = table.checkWidth(row); !width) {
        refuse(width.error().message);
    }
}

double RowReader::number(const Parameter& rule, std::optional<double> otherwise) {
    if (otherwise && cell(rule.key).empty()) {
        return *otherwise;
    }
    const Result<double> value = m_table.number(m_row, rule);
    if (!value) {
        refuse(value.error().message);
    }
    return value.value_or(1);
}

Count RowReader::count(std::string_view column, Count most, std::optional<Count> otherwise) {
    if (otherwise && cell(column).empty()) {
        return *otherwise;
    }
    return static_cast<Count>(number({.key = column, .kind = ValueKind::WholeNumber, .min = 1, .max = real(most)}));
}

Count RowReader::countOrZero(std::string_view column, Count most) {
    return static_cast<Count>(number({.key = column, .kind = ValueKind::WholeNumber, .max = real(most)}, 0));
}

std::size_t RowReader::choice(std::string_view column, std::span<const std::string_view> names,
                              std::optional<std::size_t> otherwise) {
    if (otherwise && cell(column).empty()) {
        return *otherwise;
    }
    const auto found = std::ranges::find(names, folded(cell(column)), folded);
    if (found == names.end()) {
        refuse(fmt::format("{}: '{}' is not one of {}", column, excerpt(cell(column)), fmt::join(names, ", ")));
        return 0;
    }
    return found - names.begin();
}

bool RowReader::flag(std::string_view column, std::optional<bool> otherwise) {
    constexpr std::array<std::string_view, 6> answers{"false", "true", "no", "yes", "0", "1"};
    if (otherwise && (cell(column).empty() || folded(cell(column)) == "unknown")) {
        return *otherwise;
    }
    return choice(column, answers) % 2 == 1;
}

void RowReader::refuse(const std::string& cause) {
    m_fault = m_fault.value_or(cause);
}

} // namespace scalewright
