#pragma once

#include "models/evidence/Reader.h"
#include "models/evidence/Results.h"
#include "models/evidence/Warnings.h"

#include <string_view>

namespace scalewright {

/// A reader that yields Results, and bounds how much it keeps.
class ResultsReader : public Reader {
protected:
    static constexpr Count mostRuns = 100'000;
    static constexpr Count mostRows = 1'000'000;

    Warnings& warnings() { return m_warnings; }

    /// Each counts one more run or row, and returns whether it is within the limit and may be kept.
    bool admitRun() { return ++m_runs <= mostRuns; }
    bool admitRow() { return ++m_rows <= mostRows; }

    /// Fails if a run or a row was not admitted, since a summary of the rest would mislead.
    Result<Reading> readingAs(std::string_view format, Results results);

private:
    Warnings m_warnings;
    Count m_runs = 0;
    Count m_rows = 0;
};

} // namespace scalewright
