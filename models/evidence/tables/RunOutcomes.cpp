#include "models/evidence/tables/RunOutcomes.h"

#include "models/evidence/input/Fields.h"
#include "models/evidence/tables/CellText.h"
#include "models/evidence/tables/TableColumns.h"

#include <array>

namespace scalewright {
namespace {

bool isAmong(std::string_view words, std::string_view cell) {
    return !folded(cell).empty() && hasText(words, fmt::format(" {} ", folded(cell)));
}

/// What follows the job's number and a point: "batch", "ext+" or "0". Empty for a job's own row.
std::string_view stepOf(std::string_view jobId) {
    const std::size_t point = jobId.find('.');
    return point == std::string_view::npos ? std::string_view() : jobId.substr(point + 1);
}

} // namespace

bool namesFailure(std::string_view cell) {
    // sacct cuts a long state short, as in "OUT_OF_ME+".
    constexpr auto stems = std::to_array<std::string_view>(
        {"fail",       "error",   "cancel",  "timeout",  "timedout",   "timelimit", "outofm",     "oom",
         "cudaoom",    "cudaout", "cudaerr", "nodefail", "bootfail",   "deadline",  "preempt",    "requeue",
         "resiz",      "revoked", "running", "pending",  "suspend",    "stopped",   "completing", "configuring",
         "crash",      "abort",   "killed",  "dnf",      "hang",       "hung",      "segfault",   "invalid",
         "incomplete", "diverge", "queued",  "notok",    "unfinished", "interrupt", "exception",  "terminated"});
    const std::string word = folded(cell);
    return std::ranges::any_of(stems, [&](std::string_view stem) { return word.starts_with(stem); });
}

bool standsForFailure(std::string_view cell) {
    if (isBlankCell(cell) && !hasText(cell, "✗") && !hasText(cell, "❌")) {
        return false;
    }
    return std::ranges::none_of(cell, isDigit) || namesFailure(cell) || cell.starts_with('#') || cell == "-1" ||
           cell.starts_with('>');
}

bool isOutcomeHeading(std::string_view heading) {
    return headingHas(heading, {"state", "status", "outcome", "exit", "exitcode", "rc", "returncode", "retcode"}) &&
           unitInHeading(heading) == CellUnit::NotSaid && !headingHas(heading, {"steady", "time"});
}

std::optional<RunOutcomes::Meaning> RunOutcomes::meaningOf(std::string_view heading) {
    if (isOutcomeHeading(heading) || isAmong(" returncode jobstate result verdict ", heading)) {
        return Meaning::Status;
    }
    if (isAmong(" success succeeded successful ok pass passed valid completed finished ", heading)) {
        return Meaning::Success;
    }
    if (isAmong(" failed crashed oom ", heading)) {
        return Meaning::Failure;
    }
    return isAmong(" note notes comment comments remark remarks error ", heading) ? std::optional(Meaning::Remark)
                                                                                  : std::nullopt;
}

RunOutcomes::Verdict RunOutcomes::verdictOf(std::string_view cell, Meaning meaning) {
    const auto completedIf = [](bool isSo) { return isSo ? Verdict::Completed : Verdict::Failed; };
    if (meaning == Meaning::Success || meaning == Meaning::Failure) {
        const bool isYes = isAmong(" true yes y 1 ", cell);
        if (isYes || isAmong(" false no n 0 ", cell)) {
            return completedIf(isYes == (meaning == Meaning::Success));
        }
    }
    if (namesFailure(cell) || cell == "✗" || cell == "❌") {
        // "Running with SHARP" and "Error bars are small" are remarks, and no outcomes.
        const bool isProse =
            meaning == Meaning::Remark && (folded(cell).starts_with("running") || folded(cell).starts_with("errorbar"));
        return isProse ? Verdict::Unknown : Verdict::Failed;
    }
    if (meaning != Meaning::Status) {
        return Verdict::Unknown;
    }
    // sacct's ExitCode is the code and the signal. A request's status is HTTP's.
    if (const std::size_t colon = cell.find(':'); colon != std::string_view::npos && isDigit(cell.front())) {
        return completedIf(cell.find_first_not_of("0:") == std::string_view::npos);
    }
    const bool isGood = isAmong(" completed complete cd ok success succeeded successful pass passed done finished ran "
                                "valid good true yes 0 00 200 ",
                                cell) ||
                        (cell.ends_with('+') && folded(cell).starts_with("comp"));
    return isGood ? Verdict::Completed : Verdict::Unknown;
}

RunOutcomes::RunOutcomes(const CellTable& table)
    : m_table(table), m_jobId(columnAmong(table, {"jobid", "jobidraw"})), m_jobName(columnAmong(table, {"jobname"})) {
    for (std::size_t column = 0; column < table.headings.size(); ++column) {
        const std::string& heading = table.headings[column];
        const auto meaning = meaningOf(heading);
        // A "result" may be the figure itself, and "failed" a count of requests.
        const bool holdsFigures =
            meaning && !isOutcomeHeading(heading) && std::ranges::any_of(table.rows, [&](const TextRecord& row) {
                const std::string_view cell = cellOf(row, column);
                return holdsAmount(cell) && cell != "0" && cell != "1" && folded(heading) != "returncode";
            });
        if (meaning && !holdsFigures) {
            const bool isCode = headingHas(heading, {"exit", "exitcode", "rc", "returncode", "retcode", "code"});
            const bool namesCompletion = std::ranges::any_of(table.rows, [&](const TextRecord& row) {
                return verdictOf(cellOf(row, column), *meaning) == Verdict::Completed;
            });
            m_columns.push_back({column, *meaning, isCode || namesCompletion});
        }
    }
    m_listsJobs = std::ranges::any_of(table.rows, [&](const TextRecord& row) {
        return m_jobId ? stepOf(cellOf(row, *m_jobId)).empty()
                       : m_jobName && !isAmong(" batch extern ", cellOf(row, *m_jobName));
    });
}

std::optional<std::string> RunOutcomes::whyNotCompleted(const TextRecord& row) const {
    for (const OutcomeColumn& column : m_columns) {
        const std::string_view cell = cellOf(row, column.index);
        const Verdict verdict = verdictOf(cell, column.meaning);
        if (verdict == Verdict::Failed ||
            (verdict == Verdict::Unknown && column.namesCompletion && !isBlankCell(cell))) {
            return fmt::format("its {} is “{}”", m_table.headings[column.index], excerpt(cell));
        }
    }
    return std::nullopt;
}

bool RunOutcomes::isJobStep(const TextRecord& row) const {
    if (!m_jobId) {
        return m_listsJobs && isAmong(" batch extern ", cellOf(row, *m_jobName));
    }
    // With no job's row beside them, numbered steps were picked out as the runs. PBS's ids end in their server's name.
    const std::string_view step = stepOf(cellOf(row, *m_jobId));
    return !step.empty() && (m_listsJobs || isAmong(" batch extern interactive ", step) || step.ends_with('+'));
}

bool RunOutcomes::reads(std::size_t column) const {
    return std::ranges::count(m_columns, column, &OutcomeColumn::index) > 0;
}

} // namespace scalewright
