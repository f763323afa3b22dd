#pragma once

#include "models/evidence/Results.h"

#include <set>
#include <string_view>

namespace scalewright {

bool isNvbandwidthTest(std::string_view name);

/// A matrix as nvbandwidth prints it, in GB/s or in nanoseconds.
struct PrintedMatrix {
    struct Cell {
        Count row = 0;
        Count column = 0;
        double amount = 0;
    };

    /// The test's name, which may end in that of a part, such as "_total".
    std::string name;
    std::string description;
    std::vector<Cell> cells;
    std::optional<double> sum;

    double sumOfCells() const;
};

/// A bidirectional test between GPUs gives a matrix for each direction, and then one for their total.
inline constexpr Count bidirectionalParts = 3;
bool hasBidirectionalParts(std::string_view test);

/// The name of the matrix at `place`, from 0, of a test that has such parts.
std::string bidirectionalPartName(std::string_view test, Count place);

/// Gathers matrices into runs. A run ends where the hosts change or a test repeats.
class NvbandwidthRuns {
public:
    /// Says which hosts the matrices that follow are of.
    void setHosts(std::string hosts) { m_hosts = std::move(hosts); }

    void add(const PrintedMatrix& printed);

    /// Marks the run in progress as one in which nvbandwidth reported an error.
    void markFailed();

    /// A new process starts, which need not be a new run.
    void restart();

    std::vector<NodeLinkRun> take() { return std::move(m_runs); }

private:
    std::vector<NodeLinkRun> m_runs;
    std::string m_hosts;
    /// The names of the matrices in the last run.
    std::set<std::string> m_names;
    bool m_hasFailed = false;
    bool m_processHasMatrix = false;
};

} // namespace scalewright
