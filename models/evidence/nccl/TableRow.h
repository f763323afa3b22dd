#pragma once

#include "models/evidence/input/LineSplitter.h"
#include "models/evidence/nccl/Sweep.h"

namespace scalewright::nccl {

/// What the header of a table says about its rows.
struct TableLayout {
    bool hasRedop = false;
    bool hasRoot = false;
    bool hasCheck = false;
    /// The check column is "#wrong", and not the largest rounding error.
    bool countsWrong = false;
    bool isInMilliseconds = false;
    bool hasHostTime = false;
    bool hasIterationColumns = false;
    bool hasBothPlacements = false;
    bool isInPlaceOnly = false;
};

/// From the line of headings. isInPlaceOnly is left to the caller, since it stands on the line above.
std::optional<TableLayout> parseHeadings(Words words);

/// A row being read. It is printed in pieces (the leading columns, then each timing), and a launcher's tags or other
/// output can land between them, joined to the last field of a piece. So pieces are found by their shape.
class TableRow {
public:
    /// Empty if no row starts on the line. `layout` is empty for a table without its header.
    static std::optional<TableRow> startingOn(const Line& line, const std::optional<TableLayout>& layout);

    /// Looks for the timings still missing in a later line.
    void continueWith(Words words);

    bool hasTiming() const { return m_timings > 0; }
    bool isComplete() const { return m_timings == (!m_layout || m_layout->hasBothPlacements ? 2 : 1); }
    Count lineNumber() const { return m_lineNumber; }
    const SweepRow& row() const { return m_row; }

private:
    bool readLeadingColumns(Words& words);
    void readRedopAndRoot(Words& words);
    void readTimings(Words words, bool atField);
    bool readTiming(Words words, bool atField);
    bool isIterationColumns(Words words) const;
    Seconds timeOf(std::string_view word, double number, BytesPerSecond algbw) const;

    std::optional<TableLayout> m_layout;
    SweepRow m_row;
    Count m_lineNumber = 0;
    int m_timings = 0;
    bool m_isDamaged = false;
};

} // namespace scalewright::nccl
