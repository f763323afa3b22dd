#include "reports/content/scale/DerivationContent.h"

#include "models/core/QuantityText.h"

#include <cmath>
#include <utility>

namespace scalewright {

Table derivationTable(const Ladder& ladder, Formatter format) {
    return derivationTable("At " + counted(ladder.target.ranks, "GPU"), ladder.derivation, format);
}

Table derivationTable(const std::string& heading, std::span<const DerivationLine> lines, Formatter format) {
    Table table{{{heading}, {"Figure"}, {"From"}, {"Value", true}}};
    std::string_view subject;
    for (const DerivationLine& line : lines) {
        const bool isNewSubject = std::exchange(subject, line.subject) != line.subject;
        const bool isWhole = line.unit == Unit::None && line.value == std::floor(line.value) && line.value < 1e15;
        table.add(
            {isNewSubject ? line.subject : "", line.label, line.formula,
             isWhole ? countCell(static_cast<Count>(line.value)) : numberCell(line.value, format.unit(line.unit))});
    }
    return table;
}

} // namespace scalewright
