#include "models/evidence/history/JobHistory.h"

#include "models/core/QuantityText.h"
#include "models/evidence/history/HistoryRow.h"
#include "models/evidence/input/DecodeText.h"
#include "models/evidence/tables/TableShape.h"
#include "models/evidence/tables/TableText.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <tuple>

namespace scalewright {
namespace {

constexpr std::size_t mostHistoryBytes = std::size_t{1} << 30;
/// Our own choice. A few bad rows are a footer or a cut-off end; past both of these the rest is no fair sample.
constexpr Count badHistoryRowsAlwaysAllowed = 2;
constexpr double badHistoryShareAllowed = 0.05;

Result<std::string> wholeHistoryText(const ByteSource& source) {
    std::string text;
    Count lines = 0;
    while (true) {
        const auto piece = source();
        if (!piece) {
            return passOn(piece);
        }
        if (piece->empty()) {
            break;
        }
        lines += std::ranges::count(*piece, '\n');
        if (lines > mostHistoryLines || text.size() + piece->size() > mostHistoryBytes) {
            return fail("it has more than {}; give a shorter period, and run sacct with -X to leave out job steps",
                        lines > mostHistoryLines ? counted(mostHistoryLines, "line") : "1 GiB of text");
        }
        text += *piece;
    }
    // Only a text whose start changes is worth a copy.
    const std::string_view start = std::string_view(text).substr(0, tableSampleBytes);
    if (delimitedText(start) != start) {
        return delimitedText(text);
    }
    return text;
}

/// Gathers the jobs, and counts what is left out.
class HistoryTally {
public:
    void add(Count line, const Result<HistoryRow>& row) {
        if (!row) {
            if (m_unreadable++ == 0) {
                m_firstFault = fmt::format("line {}: {}", line, row.error().message);
            }
            return;
        }
        switch (row->kind) {
        case HistoryRowKind::Job:
            m_jobs.push_back(*row);
            break;
        case HistoryRowKind::Step:
            ++m_steps;
            break;
        case HistoryRowKind::NeverStarted:
            ++m_neverStarted;
            break;
        case HistoryRowKind::NoGpus:
            ++m_withoutGpus;
            break;
        }
        if (row->start) {
            m_latest = std::max(m_latest, *row->start + row->duration.value_or(Seconds()));
        }
        m_latest = std::max(m_latest, row->submit);
    }

    Result<JobHistory> finish() {
        const Count rows = std::ssize(m_jobs) + m_neverStarted + m_withoutGpus + m_unreadable;
        if (m_unreadable > badHistoryRowsAlwaysAllowed && real(m_unreadable) > badHistoryShareAllowed * real(rows)) {
            return fail("{} of its {} cannot be read; the first is {}", countText(m_unreadable), counted(rows, "row"),
                        m_firstFault);
        }
        endRunningJobs();
        dropRepeats();
        JobHistory history{.warnings = warnings()};
        if (m_jobs.empty()) {
            return noJobs(history.warnings);
        }
        const Seconds first = m_jobs.front().submit;
        history.jobs.reserve(m_jobs.size());
        for (const HistoryRow& job : m_jobs) {
            const Seconds start = std::max(job.eligible, job.start.value_or(job.eligible));
            history.jobs.push_back({job.submit - first, *job.duration, start - job.eligible, job.gpus});
        }
        return history;
    }

private:
    void endRunningJobs() {
        for (HistoryRow& job : m_jobs) {
            if (!job.duration) {
                job.duration = m_latest - *job.start;
            }
        }
        m_neverStarted +=
            static_cast<Count>(std::erase_if(m_jobs, [](const HistoryRow& job) { return job.duration->value == 0; }));
    }

    /// Listings of consecutive periods both hold a job that spans them, and the later one has more of it. The runs of a
    /// requeued job differ in their submission (sacct(1), --duplicates). This also sorts the jobs.
    void dropRepeats() {
        std::ranges::sort(m_jobs, {}, [](const HistoryRow& job) {
            return std::tuple(job.submit.value, job.start.value_or(job.submit).value, -job.gpus, job.id,
                              -job.duration->value, job.isRunning);
        });
        const auto repeats = std::ranges::unique(m_jobs, [](const HistoryRow& a, const HistoryRow& b) {
            return a.id && a.id == b.id && a.submit == b.submit && a.start == b.start && a.gpus == b.gpus;
        });
        m_repeats = std::ssize(repeats);
        m_jobs.erase(repeats.begin(), repeats.end());
    }

    std::vector<std::string> warnings() const {
        std::vector<std::string> all;
        const auto add = [&](Count count, std::string_view verb, std::string_view noun, std::string_view rest) {
            if (count > 0) {
                all.push_back(fmt::format("{} {} {}", verb, counted(count, noun), rest));
            }
        };
        add(m_unreadable, "left out", "row", "that cannot be read, first on " + m_firstFault);
        add(m_steps, "left out", "job step", "whose GPUs belong to a job");
        add(m_neverStarted, "left out", "job", "that never started, or ran for no time");
        add(m_withoutGpus, "left out", "job", "with no GPU");
        add(m_repeats, "left out", "row", "that listed the same run of a job again");
        add(std::ranges::count(m_jobs, true, &HistoryRow::isRunning), "counted only the time so far of", "job",
            "that had not ended");
        add(std::ranges::count_if(m_jobs, [](const HistoryRow& job) { return !job.start; }), "counted no wait for",
            "job", "with no start or end time");
        return all;
    }

    tl::unexpected<Error> noJobs(const std::vector<std::string>& reasons) const {
        if (reasons.empty()) {
            return fail("it has headings and no jobs; sacct lists only today's unless -S gives a first day");
        }
        return fail("it has no job that held a GPU: {}{}", fmt::join(reasons, "; "),
                    m_withoutGpus > 0 ? "; Slurm records GPUs only if AccountingStorageTRES has gres/gpu" : "");
    }

    std::vector<HistoryRow> m_jobs;
    /// The last instant that the history is known to reach.
    Seconds m_latest;
    Count m_unreadable = 0;
    std::string m_firstFault;
    Count m_steps = 0;
    Count m_neverStarted = 0;
    Count m_withoutGpus = 0;
    Count m_repeats = 0;
};

} // namespace

Result<JobHistory> readJobHistory(ByteSource bytes, const std::stop_token& stop) {
    std::vector<std::string> warnings;
    const auto text = decodeText(std::move(bytes), "a job history is sacct's output or a table", stop, &warnings)
                          .and_then(wholeHistoryText);
    if (!text) {
        return passOn(text);
    }
    auto table = HistoryTable::of(*text);
    if (!table) {
        return passOn(table);
    }
    HistoryTally tally;
    while (!stop.stop_requested()) {
        const auto row = table->next();
        if (!row) {
            return passOn(row);
        }
        if (row->cells.empty()) {
            return tally.finish().map([&](JobHistory&& history) {
                history.warnings.insert(history.warnings.begin(), warnings.begin(), warnings.end());
                return std::move(history);
            });
        }
        if (const auto whole = checkNotCutShort(*table, *row); !whole) {
            return passOn(whole);
        }
        tally.add(row->line, readHistoryRow(*table, *row));
    }
    return cancelled();
}

} // namespace scalewright
