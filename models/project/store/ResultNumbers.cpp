#include "models/project/store/ResultNumbers.h"

#include "models/core/Ids.h"
#include "models/diagnosis/findings/ListResults.h"
#include "models/project/store/ResultMarks.h"

#include <map>

namespace scalewright {
namespace {

/// The share of the smaller result's marks that the other has too. A result without marks matches any of its kind.
double shareInCommon(const ResultMarks& before, const ResultMarks& now) {
    if (before.kind != now.kind) {
        return 0;
    }
    if (before.marks.empty() || now.marks.empty()) {
        return before.marks.empty() ? 1 : 0;
    }
    const auto common = std::ranges::count_if(now.marks, [&](const auto& mark) { return before.marks.contains(mark); });
    return real(common) / real(std::min(std::ssize(before.marks), std::ssize(now.marks)));
}

using ResultOrigins = std::vector<std::size_t>;

ResultOrigins closestResults(const std::vector<ResultMarks>& before, const ResultMarks& now) {
    ResultOrigins closest;
    double most = 0.5;
    for (std::size_t index = 0; index < before.size(); ++index) {
        const double share = shareInCommon(before[index], now);
        if (share > most) {
            most = share;
            closest = {index};
        } else if (share == most && !closest.empty()) {
            closest.push_back(index);
        }
    }
    return closest;
}

/// For each present result, the earlier results that it equals, is a part of, or is made of.
std::vector<ResultOrigins> traceResults(const std::vector<ResultMarks>& before, const std::vector<ResultMarks>& now) {
    std::multimap<ResultMarks, std::size_t> unclaimed;
    for (std::size_t index = 0; index < before.size(); ++index) {
        unclaimed.emplace(before[index], index);
    }
    std::vector<ResultOrigins> origins;
    std::set<std::size_t> traced;
    for (const ResultMarks& result : now) {
        // Identical results keep their order.
        if (const auto same = unclaimed.lower_bound(result); same != unclaimed.end() && same->first == result) {
            origins.push_back({same->second});
            unclaimed.erase(same);
        } else {
            origins.push_back(closestResults(before, result));
        }
        traced.insert(origins.back().begin(), origins.back().end());
    }
    // A result whose figures were all corrected is known by its place, if the count is the same.
    for (std::size_t index = 0; before.size() == now.size() && index < now.size(); ++index) {
        if (origins[index].empty() && !traced.contains(index) && before[index].kind == now[index].kind) {
            origins[index] = {index};
        }
    }
    return origins;
}

/// Requires at least one origin. What was entered for them is kept only if they agree.
RunNote noteFrom(const ResultOrigins& origins, const std::vector<RunNote>& notes, bool& needsCheck) {
    const auto noteOn = [&](std::size_t index) {
        const RunNote* found = findById(notes, std::to_string(index + 1));
        RunNote note = found ? *found : RunNote();
        note.id.clear();
        return note;
    };
    RunNote joined = noteOn(origins.front());
    for (const std::size_t origin : origins) {
        if (const RunNote other = noteOn(origin); other != joined) {
            joined = {.isLeftOut = joined.isLeftOut || other.isLeftOut};
            needsCheck = true;
        }
    }
    return joined;
}

} // namespace

RenumberedNotes renumberNotes(Database& formatOne, const EvidenceRef& file, const Reading& reading,
                              const Design& design) {
    if (file.runs.empty()) {
        return {};
    }
    std::vector<std::string> warnings;
    std::vector<ResultMarks> now;
    for (const StoredResult& result : listResults(file, reading, design, warnings)) {
        now.push_back(marksOf(result));
    }
    const std::vector<ResultMarks> before = formatOneResults(formatOne, file, reading);
    if (now == before || now.front().kind == ResultKind::Nothing) {
        return {file.runs, now != before};
    }
    const bool anyIsLeftOut = std::ranges::any_of(file.runs, &RunNote::isLeftOut);
    RenumberedNotes renumbered;
    Count number = 0;
    for (const ResultOrigins& origins : traceResults(before, now)) {
        renumbered.needsCheck = renumbered.needsCheck || origins.empty();
        RunNote note =
            origins.empty() ? RunNote{.isLeftOut = anyIsLeftOut} : noteFrom(origins, file.runs, renumbered.needsCheck);
        ++number;
        if (note != RunNote()) {
            note.id = std::to_string(number);
            renumbered.notes.push_back(std::move(note));
        }
    }
    return renumbered;
}

} // namespace scalewright
