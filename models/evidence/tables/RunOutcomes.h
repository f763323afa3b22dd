#pragma once

#include "models/evidence/tables/CellTable.h"

#include <optional>

namespace scalewright {

/// Whether a cell starts with a word for a run that failed or is unfinished, such as one of Slurm's states.
bool namesFailure(std::string_view cell);

/// Whether a cell stands in for the figure of a run that failed: "ERROR", "OOM at step 3", "#DIV/0!" or -1.
bool standsForFailure(std::string_view cell);

/// Whether the heading is that of a state, a status or an exit code.
bool isOutcomeHeading(std::string_view heading);

/// What the columns of a table say of whether each row's run did its work.
class RunOutcomes {
public:
    /// The table must outlive it.
    explicit RunOutcomes(const CellTable& table);

    /// Such as "its State is “FAILED”". Empty if nothing says that the run failed or is unfinished.
    std::optional<std::string> whyNotCompleted(const TextRecord& row) const;

    /// Whether sacct lists it as a step of a job, which has a row of its own.
    bool isJobStep(const TextRecord& row) const;

    /// Whether the column says how runs ended.
    bool reads(std::size_t column) const;

private:
    enum class Meaning { Status, Success, Failure, Remark };
    enum class Verdict { Unknown, Completed, Failed };

    struct OutcomeColumn {
        std::size_t index = 0;
        Meaning meaning = Meaning::Status;
        /// If true, a run did not complete unless this column says that it did.
        bool namesCompletion = false;
    };

    static std::optional<Meaning> meaningOf(std::string_view heading);
    static Verdict verdictOf(std::string_view cell, Meaning meaning);

    const CellTable& m_table;
    std::vector<OutcomeColumn> m_columns;
    std::optional<std::size_t> m_jobId;
    std::optional<std::size_t> m_jobName;
    bool m_listsJobs = false;
};

} // namespace scalewright
