#include "models/evidence/ResultsReader.h"

#include <memory>
#include <utility>

namespace scalewright {

Result<Reading> ResultsReader::readingAs(std::string_view format, Results results) {
    if (m_runs > mostRuns || m_rows > mostRows) {
        return fail("it holds more than {} runs or devices, or {} rows; split the file", mostRuns, mostRows);
    }
    Reading reading;
    reading.format = format;
    reading.warnings = m_warnings.list();
    reading.results = std::make_shared<const Results>(std::move(results));
    return reading;
}

} // namespace scalewright
