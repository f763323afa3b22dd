#include "models/calibration/Accuracy.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace scalewright {
namespace {

template <class Test>
std::vector<HeldOutRun> runsWhere(std::span<const HeldOutRun> runs, Test test) {
    std::vector<HeldOutRun> chosen;
    std::ranges::copy_if(runs, std::back_inserter(chosen), test);
    return chosen;
}

Count mostGpusOf(std::span<const HeldOutRun> runs) {
    return runs.empty() ? 0 : std::ranges::max_element(runs, {}, &HeldOutRun::gpus)->gpus;
}

} // namespace

double relativeError(const HeldOutRun& run) {
    return run.predicted / run.measured - 1;
}

bool isWithinRange(const HeldOutRun& run) {
    return run.low <= run.measured && run.measured <= run.high;
}

Score scoreOf(std::span<const HeldOutRun> runs) {
    std::vector<ScoredTime> times;
    for (const HeldOutRun& run : runs) {
        times.push_back({run.measured, run.predicted, run.low, run.high});
    }
    return scoreOf(times);
}

std::vector<GroupScore> scoresBy(std::span<const HeldOutRun> runs, std::string HeldOutRun::* label) {
    std::map<std::string, std::vector<HeldOutRun>> groups;
    for (const HeldOutRun& run : runs) {
        groups[run.*label].push_back(run);
    }
    std::vector<GroupScore> scores;
    scores.reserve(groups.size());
    for (const auto& [group, members] : groups) {
        scores.push_back({group, scoreOf(members)});
    }
    std::ranges::stable_sort(scores, std::greater(), [](const GroupScore& each) { return each.score.median; });
    return scores;
}

std::vector<HeldOutRun> largestMisses(std::span<const HeldOutRun> runs, std::size_t most) {
    std::vector<HeldOutRun> misses(runs.begin(), runs.end());
    std::ranges::stable_sort(misses, std::greater(),
                             [](const HeldOutRun& run) { return std::abs(std::log1p(relativeError(run))); });
    misses.resize(std::min(most, misses.size()));
    return misses;
}

Precedent precedentOf(std::span<const HeldOutRun> runs, const TrainingSetting& setting, Count likeSizeFactor) {
    const auto hasStack = [&](const HeldOutRun& run) { return run.stack == setting.stack; };
    const auto hasSize = [&](const HeldOutRun& run) {
        return run.gpus * likeSizeFactor >= setting.gpus && run.gpus <= setting.gpus * likeSizeFactor;
    };
    const std::vector<HeldOutRun> onAccelerator =
        runsWhere(runs, [&](const HeldOutRun& run) { return run.accelerator == setting.accelerator; });
    return {.onAccelerator = scoreOf(onAccelerator),
            .onStack = scoreOf(runsWhere(runs, hasStack)),
            .onBoth = scoreOf(runsWhere(onAccelerator, hasStack)),
            .atSize = scoreOf(runsWhere(runs, hasSize)),
            .mostGpus = mostGpusOf(runs),
            .mostGpusOnAccelerator = mostGpusOf(onAccelerator)};
}

} // namespace scalewright
