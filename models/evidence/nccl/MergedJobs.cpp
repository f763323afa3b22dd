#include "models/evidence/nccl/MergedJobs.h"

#include "models/evidence/nccl/BusFactor.h"

#include <algorithm>
#include <span>

namespace scalewright::nccl {
namespace {

/// Assigning a row to a job takes time in proportion to the number of jobs, so that is bounded.
constexpr Count mostMergedJobs = 1024;

/// How often each size comes, if all come equally often; otherwise 1. Rounding to whole shares repeats the sizes of a
/// fine sweep as well, so the sizes must lie well apart.
Count repeatsOfEachSize(const LoggedTest& test) {
    constexpr double leastStep = 1.5;
    std::vector<std::pair<Bytes, Count>> sizes;
    for (const Sweep& sweep : test.sweeps) {
        for (const CollectiveRow& row : sweep.rows) {
            if (!sizes.empty() && sizes.back().first == row.size) {
                ++sizes.back().second;
            } else if (!sizes.empty() && row.size < sizes.back().first * leastStep) {
                return 1;
            } else if (row.size.value > 0) {
                sizes.emplace_back(row.size, 1);
            }
        }
    }
    // The last size may be cut off.
    const bool isEven =
        sizes.size() >= 2 && sizes[1].second == sizes[0].second &&
        std::all_of(sizes.begin(), sizes.end() - 1, [&](const auto& each) { return each.second == sizes[0].second; });
    return isEven ? sizes[0].second : 1;
}

/// The first job that has not reached the row's size, or else a new one. Sizes that are rounded down repeat within a
/// job, so once there are enough jobs the shortest takes the row. Null if none can.
Sweep* jobForRow(const CollectiveRow& row, const Sweep& source, Count most, std::vector<Sweep>& jobs) {
    Sweep* shortest = nullptr;
    for (Sweep& job : jobs) {
        if (job.kind != source.kind || row.size < job.rows.back().size || areOfDifferentJobs(job.rows.back(), row)) {
            continue;
        }
        if (job.rows.back().size < row.size) {
            return &job;
        }
        shortest = shortest == nullptr || job.rows.size() < shortest->rows.size() ? &job : shortest;
    }
    return std::ssize(jobs) < most ? &jobs.emplace_back(Sweep{.kind = source.kind}) : shortest;
}

/// Empty unless the rows make up that many sweeps, each of some size.
std::vector<Sweep> dealtOut(std::span<const LoggedTest> tests, Count count) {
    std::vector<Sweep> jobs;
    for (const LoggedTest& test : tests) {
        for (const Sweep& source : test.sweeps) {
            for (const CollectiveRow& row : source.rows) {
                Sweep* job = jobForRow(row, source, count, jobs);
                if (job == nullptr) {
                    return {};
                }
                job->rows.push_back(row);
                if (source.shares) {
                    job->shares = job->shares.value_or(*source.shares) == *source.shares ? *source.shares : 0;
                }
            }
        }
    }
    const bool isWhole = std::ssize(jobs) == count &&
                         std::ranges::all_of(jobs, [](const Sweep& job) { return job.rows.back().size.value > 0; });
    return isWhole ? jobs : std::vector<Sweep>();
}

/// The headers cannot be matched to their jobs, so only what they all agree on is kept.
LoggedTest commonHeader(std::span<const LoggedTest> tests) {
    LoggedTest common{.stage = TestStage::Footer, .firstLine = tests.front().firstLine, .wasMerged = true};
    std::optional<RankPlacement> listed;
    bool namesDiffer = false;
    for (const LoggedTest& test : tests) {
        const TestContext& said = test.context;
        namesDiffer = namesDiffer || (said.stated && common.context.stated && said.stated != common.context.stated);
        common.context.stated = said.stated ? said.stated : common.context.stated;
        common.context.mentioned = said.mentioned ? said.mentioned : common.context.mentioned;
        common.context.settings.overrideWith(said.settings);
        common.layout = test.layout ? test.layout : common.layout;
        common.footerSaysFailed = common.footerSaysFailed || test.footerSaysFailed;
        if (const RankPlacement own = test.devices.placement(); own.ranks && !listed) {
            listed = own;
            common.devices = test.devices;
        } else if (own.ranks && (own.ranks != listed->ranks || own.nodes != listed->nodes)) {
            common.devices = {};
        }
    }
    if (namesDiffer) {
        common.context.stated.reset();
    }
    return common;
}

/// Returns false, and collects nothing, if the tests are not that many jobs.
bool collectApart(std::span<const LoggedTest> tests, Count count, RunCollector& runs) {
    std::vector<Sweep> jobs = count >= 2 && count <= mostMergedJobs ? dealtOut(tests, count) : std::vector<Sweep>();
    if (jobs.empty()) {
        return false;
    }
    const LoggedTest header = commonHeader(tests);
    runs.warnings().add(
        "line {}: the rows of {} jobs are mixed, and were dealt to as many runs in the order in which they "
        "came. If one job was meant, its processes ran apart and measured no link between them: build "
        "nccl-tests with MPI=1, and launch it through MPI",
        header.firstLine, count);
    for (Sweep& job : jobs) {
        LoggedTest one = header;
        one.sweeps.push_back(std::move(job));
        collect(std::move(one), runs);
    }
    return true;
}

} // namespace

void MergedJobs::add(LoggedTest test, RunCollector& runs) {
    if (test.followsOtherText) {
        release(runs);
    }
    std::ranges::transform(m_openingLines, test.openingLines, m_openingLines.begin(), std::plus());
    std::ranges::transform(m_closingLines, test.closingLines, m_closingLines.begin(), std::plus());
    const bool died = !test.failure.empty();
    m_held.push_back(std::move(test));
    // A script may print the average again, so the verdicts count first.
    const Count ended = m_closingLines[0] > 0 ? m_closingLines[0] : m_closingLines[1];
    const bool haveAllEnded = ended >= std::ranges::max(m_openingLines);
    if (!died && haveAllEnded && collectApart(m_held, ended, runs)) {
        m_held.clear();
    }
    if (died || haveAllEnded || std::ssize(m_held) > 4 * mostMergedJobs) {
        release(runs);
    }
}

void MergedJobs::release(RunCollector& runs) {
    for (LoggedTest& test : m_held) {
        if (!test.failure.empty() || !collectApart({&test, 1}, repeatsOfEachSize(test), runs)) {
            collect(std::move(test), runs);
        }
    }
    *this = {};
}

} // namespace scalewright::nccl
