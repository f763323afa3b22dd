#pragma once

#include "models/evidence/input/LineSplitter.h"
#include "models/evidence/nccl/Settings.h"

namespace scalewright::nccl {

/// "NAME=value", if the line is NCCL's own report of a variable that the environment set. Otherwise empty.
std::string reportedAssignment(const Line& line);

/// Follows the settings that a log shows between its tables: in commands, in a listing of the environment, or in a
/// heading.
class SettingsInLog {
public:
    void readLine(const Line& line);

    /// What holds until a line changes it: exported variables, and those of a listing.
    const Settings& lasting() const { return m_lasting; }

    /// What was said since the last call, and holds for one test.
    Settings takeForNextTest();

private:
    Settings m_lasting;
    Settings m_forNextTest;
};

} // namespace scalewright::nccl
