#include "models/evidence/rccl/RcclRecords.h"

#include "models/evidence/input/Fields.h"
#include "models/evidence/nccl/Names.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace scalewright::nccl {
namespace {

constexpr std::array<std::string_view, 5> neededRcclFields{"size", "inplace", "time", "algbw", "busbw"};

std::string_view fieldOf(const RcclFields& fields, std::string_view name) {
    const auto found = fields.find(name);
    return found == fields.end() ? std::string_view() : found->second;
}

/// A whole number has no decimals, so any mark between groups of three digits is a separator.
std::optional<double> wholeField(const RcclFields& fields, std::string_view name) {
    const std::string_view cell = fieldOf(fields, name);
    std::optional<double> largest;
    for (const char mark : {'.', ','}) {
        if (const auto number = parseLocalAmount(cell, mark); number && *number == std::floor(*number)) {
            largest = std::max(largest, number);
        }
    }
    return largest;
}

std::optional<Count> rankField(const RcclFields& fields, std::string_view name) {
    const auto number = wholeField(fields, name);
    return number >= 1.0 && number < real(mostRanks) ? std::optional(static_cast<Count>(*number)) : std::nullopt;
}

std::optional<CollectiveTiming> timingWithMark(const RcclFields& fields, char decimalMark) {
    const auto time = parseLocalAmount(fieldOf(fields, "time"), decimalMark);
    const auto algbw = parseLocalAmount(fieldOf(fields, "algbw"), decimalMark);
    const auto busbw = parseLocalAmount(fieldOf(fields, "busbw"), decimalMark);
    if (!time || !algbw || !busbw) {
        return std::nullopt;
    }
    return CollectiveTiming{*time * microsecond, *algbw * gigabytePerSecond, *busbw * gigabytePerSecond,
                            wholeField(fields, "wrong")};
}

/// "1,234" can be read two ways. The right one has algbw = size / time, and busbw at most twice that.
Result<CollectiveTiming> timingOfRecord(const RcclFields& fields, Bytes size) {
    const auto point = timingWithMark(fields, '.');
    const auto comma = timingWithMark(fields, ',');
    if (!point && !comma) {
        return fail(R"(time, algbw and busbw must be numbers from 0 up, but are "{}", "{}" and "{}")",
                    excerpt(fieldOf(fields, "time")), excerpt(fieldOf(fields, "algbw")),
                    excerpt(fieldOf(fields, "busbw")));
    }
    if (!point || !comma || point == comma) {
        return point ? *point : *comma;
    }
    const auto addsUp = [&](const CollectiveTiming& timing) {
        const double moved = timing.algbw.value * timing.time.value;
        return moved >= size.value / 4 && moved <= size.value * 4 && timing.busbw <= 4 * timing.algbw;
    };
    if (addsUp(*point) == addsUp(*comma)) {
        return fail("the decimal mark of time \"{}\" is unclear; save the file without thousands separators",
                    excerpt(fieldOf(fields, "time")));
    }
    return addsUp(*point) ? *point : *comma;
}

} // namespace

bool RcclRecords::hasNeededFields(const RcclFields& fields) {
    return std::ranges::all_of(neededRcclFields, [&](std::string_view name) { return fields.contains(name); });
}

void RcclRecords::add(const RcclFields& fields, std::string_view place, Count number) {
    if (const auto added = tryToAdd(fields); !added) {
        m_collector.warnings().add("{} {} was left out: {}", place, number, added.error().message);
        if (m_firstFault.empty()) {
            m_firstFault = fmt::format("{} {}: {}", place, number, added.error().message);
        }
    }
}

Result<> RcclRecords::tryToAdd(const RcclFields& fields) {
    if (!hasNeededFields(fields)) {
        return fail("it is cut off, or lacks one of size, inplace, time, algbw and busbw");
    }
    const auto size = wholeField(fields, "size");
    if (!size) {
        return fail("the size \"{}\" is not a number of bytes", excerpt(fieldOf(fields, "size")));
    }
    const std::string placement = folded(fieldOf(fields, "inplace"));
    const bool isInPlace = placement == "true" || wholeField(fields, "inplace") == 1.0;
    if (!isInPlace && placement != "false" && wholeField(fields, "inplace") != 0.0) {
        return fail("inplace is \"{}\", and not 0 or 1", excerpt(fieldOf(fields, "inplace")));
    }
    const auto timing = timingOfRecord(fields, Bytes(*size));
    if (!timing) {
        return passOn(timing);
    }
    if (!m_collector.admitsRow()) {
        return {};
    }
    Run& run = runFor(fields, Bytes(*size), isInPlace);
    std::vector<CollectiveRow>& rows = run.sweep.rows;
    const auto slot = isInPlace ? &CollectiveRow::inPlace : &CollectiveRow::outOfPlace;
    const auto [entry, isNewSize] = run.lastRowOfSize.try_emplace(Bytes(*size));
    if (isNewSize || rows[entry->second].*slot) {
        entry->second = rows.size();
        rows.push_back({.size = Bytes(*size)});
    }
    rows[entry->second].*slot = *timing;
    return {};
}

/// A size that comes again starts a new run, unless it repeats the row before, as sizes rounded down do.
RcclRecords::Run& RcclRecords::runFor(const RcclFields& fields, Bytes size, bool isInPlace) {
    std::string key;
    for (const char* name :
         {"numcycle", "collective", "name", "nodes", "ranks", "gpusperrank", "gpus", "type", "redop"}) {
        key += folded(fieldOf(fields, name)) + '\n';
    }
    if (const auto open = m_openByKey.find(key); open != m_openByKey.end()) {
        Run& run = m_open[open->second];
        const auto seen = run.lastRowOfSize.find(size);
        if (seen == run.lastRowOfSize.end() || seen->second + 1 == run.sweep.rows.size()) {
            return run;
        }
        if (const CollectiveRow& row = run.sweep.rows[seen->second]; isInPlace ? !row.inPlace : !row.outOfPlace) {
            return run;
        }
    }
    m_openByKey[key] = m_open.size();
    Run& run = m_open.emplace_back();
    run.context.stated = collectiveSpelt(fieldOf(fields, fields.contains("name") ? "name" : "collective"));
    run.context.placement = placementOf(fields);
    run.sweep.kind.dataType = excerpt(fieldOf(fields, "type"));
    return run;
}

/// "ranks" counts processes. rccl-tests writes the processes of the communicator as "ranksPerNode" (the call of
/// Reporter::addResult in src/common.cu), so its one node says nothing unless there is one process.
RankPlacement RcclRecords::placementOf(const RcclFields& fields) {
    if (const auto gpus = rankField(fields, "gpus")) {
        return {.ranks = gpus, .nodes = 1};
    }
    const auto processes = rankField(fields, "ranks");
    if (!processes) {
        return {};
    }
    // Not contiguous: the bandwidths may show that the processes were split into groups.
    RankPlacement placement{.ranks = *processes * rankField(fields, "gpusperrank").value_or(1),
                            .nodes = rankField(fields, "nodes"),
                            .isContiguous = false};
    const auto perNode = rankField(fields, "rankspernode");
    if (!placement.nodes && perNode && *processes % *perNode == 0) {
        placement.nodes = *processes / *perNode;
    }
    if (placement.nodes == 1 && *processes > 1) {
        placement.nodes.reset();
        if (!std::exchange(m_warnedOfNodes, true)) {
            m_collector.warnings().add("the number of nodes was left empty, since rccl-tests writes 1 for a job on "
                                       "any number of nodes");
        }
    }
    return placement;
}

void RcclRecords::endRuns() {
    for (Run& run : m_open) {
        std::ranges::stable_sort(run.sweep.rows, {}, &CollectiveRow::size);
        m_collector.add(std::move(run.sweep), run.context);
    }
    m_open.clear();
    m_openByKey.clear();
}

Result<Reading> RcclRecords::finish() {
    endRuns();
    if (m_collector.runCount() == 0) {
        if (!m_firstFault.empty()) {
            return fail("{}", m_firstFault);
        }
        m_collector.warnings().add("the test stops before its first row");
    }
    return m_collector.finish();
}

} // namespace scalewright::nccl
