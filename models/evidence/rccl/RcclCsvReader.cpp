#include "models/evidence/Formats.h"
#include "models/evidence/input/Fields.h"
#include "models/evidence/input/Records.h"
#include "models/evidence/rccl/RcclRecords.h"

#include <algorithm>

namespace scalewright {
namespace nccl {
namespace {

/// A first check that is cheap enough to run on every line of a large log.
bool mayHoldCsvHeadings(std::string_view line) {
    return hasText(line, "bw") || hasText(line, "Bw") || hasText(line, "BW") || hasText(line, "bW");
}

RcclFields fieldsByHeading(const std::vector<std::string>& headings, std::vector<std::string> cells) {
    RcclFields fields;
    for (std::size_t i = 0; i < std::min(headings.size(), cells.size()); ++i) {
        fields.try_emplace(headings[i], std::move(cells[i]));
    }
    return fields;
}

/// Reads what `-Z csv` writes, also after a spreadsheet has saved it again.
class RcclCsvReader : public Reader {
public:
    void readLine(const Line& line) override {
        if (!readHeadings(line.text) && !m_headings.empty()) {
            readRecord(line);
        }
    }

    std::optional<Result<Reading>> finish() override {
        return m_headings.empty() ? std::nullopt : std::optional(m_records.finish());
    }

private:
    bool readHeadings(std::string_view line) {
        if (!mayHoldCsvHeadings(line) || !hasText(folded(line), "busbw")) {
            return false;
        }
        for (const char delimiter : {',', ';', '\t', '|'}) {
            std::vector<std::string> headings = splitCells(line, delimiter);
            std::ranges::transform(headings, headings.begin(), folded);
            if (RcclRecords::hasNeededFields(fieldsByHeading(headings, headings))) {
                m_records.endRuns();
                m_headings = std::move(headings);
                m_delimiter = delimiter;
                return true;
            }
        }
        return false;
    }

    void readRecord(const Line& line) {
        std::vector<std::string> cells = splitCells(line.text, m_delimiter);
        const auto startsAsNumber = [](const std::string& cell) { return !cell.empty() && isDigit(cell.front()); };
        if (cells.size() < 2 || std::ranges::none_of(cells, startsAsNumber)) {
            return; // a title, a note or a rule
        }
        std::vector<std::string> headings = m_headings;
        if (hasUnheadedNodes(cells)) {
            headings.insert(std::ranges::find(headings, "ranks"), "nodes");
        }
        // A line that ends in its busbw may have been cut inside it.
        if (cells.size() < headings.size() && headings[cells.size() - 1] == "busbw" &&
            !trimmed(line.text).ends_with(m_delimiter)) {
            cells.pop_back();
        }
        m_records.add(fieldsByHeading(headings, std::move(cells)), "line", line.number);
    }

    /// One version writes "nodes" before "ranks" and has no heading for it, which puts the size under "type".
    bool hasUnheadedNodes(const std::vector<std::string>& cells) const {
        const auto column = [&](std::string_view name) -> std::size_t {
            return std::ranges::find(m_headings, name) - m_headings.begin();
        };
        const std::size_t type = column("type");
        return column("nodes") == m_headings.size() && column("ranks") < type &&
               type < std::min(cells.size(), m_headings.size()) && !cells[type].empty() && isDigit(cells[type].front());
    }

    RcclRecords m_records;
    std::vector<std::string> m_headings;
    char m_delimiter = ',';
};

} // namespace
} // namespace nccl

std::unique_ptr<Reader> makeRcclCsvReader() {
    return std::make_unique<nccl::RcclCsvReader>();
}

} // namespace scalewright
