#include "reports/content/evidence/ReplayContent.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "reports/wording/OptionWording.h"

#include <fmt/ranges.h>

namespace scalewright {
namespace {

/// A smaller share of a step is shown as nothing.
constexpr double leastReplayShare = 0.0005;

/// Gaps that take more of a step are not just the time to start kernels.
constexpr double notableGapShare = 0.15;

struct PathPartLook {
    std::string_view title;
    Ink ink;
};

const PathPartLook& lookOfPathPart(PathPart part) {
    static constexpr auto looks = std::to_array<PathPartLook>({{"Matrix multiplication", Ink::Compute},
                                                               {"Attention", Ink::Compute},
                                                               {"Other kernels", Ink::Compute},
                                                               {"Host copies", Ink::Storage},
                                                               {"Scale-up collectives", Ink::Bandwidth},
                                                               {"Network collectives", Ink::Bandwidth},
                                                               {"Waiting for other ranks", Ink::Bubble},
                                                               {"Host CPU", Ink::Serial},
                                                               {"Gaps between kernels", Ink::Variance}});
    return looks.at(static_cast<std::size_t>(part));
}

PathPart largestPathPart(const Replay& replay) {
    return static_cast<PathPart>(std::ranges::max_element(replay.path.parts) - replay.path.parts.begin());
}

double shareOfReplay(Seconds time, const Replay& replay) {
    return replay.time.value > 0 ? time / replay.time : 0;
}

Cell replaySavingCell(double saving) {
    return shareCell(std::abs(saving) < leastReplayShare ? 0 : saving);
}

std::string replayChangeText(const ReplayChange& change) {
    std::vector<std::string> parts;
    if (change.bandwidth != 1) {
        parts.push_back(fmt::format("{} times the bandwidth", roundedText(change.bandwidth, Unit::None)));
    }
    if (change.doubled) {
        parts.push_back("twice the " + uncapitalised(titleOf(*change.doubled)));
    }
    return parts.empty() ? "" : fmt::format(" with {}", fmt::join(parts, " and "));
}

std::string replayFinding(const TracedJob& job, const Replay& replay, const OptionReplay* option) {
    return fmt::format("Replayed {}{}, {} takes {}; it was measured at {}",
                       option != nullptr ? "on " + quotedName(option->name) : "on the traced system",
                       replayChangeText(job.change), job.steps > 0 ? "a step" : "the trace",
                       text(job.perStep(replay.time)), text(job.perStep(job.measured)));
}

Table replayOptionTable(const TracedJob& job, const OptionReplay* shown) {
    Table table{{{"Replayed on"},
                 {job.steps > 0 ? "Step" : "Time", true},
                 {"Share of measured", true},
                 {"Most of the critical path"},
                 {"Best resource to double"},
                 {"Saves", true}}};
    const auto add = [&](const std::string& name, const Replay& replay, bool isShown) {
        const ReplayDoubling& best = replay.doublings.front();
        table
            .add({name, quantityCell(job.perStep(replay.time)), shareCell(replay.time / job.measured),
                  lookOfPathPart(largestPathPart(replay)).title, titleOf(best.resource), replaySavingCell(best.saving)})
            .isStressed = isShown;
    };
    add("The traced system", job.asTraced, shown == nullptr);
    for (const OptionReplay& option : job.options) {
        if (option.replay) {
            add(option.isGrown ? fmt::format("{}, grown to {} GPUs", option.name, countText(job.ranks)) : option.name,
                *option.replay, &option == shown);
        } else {
            table.add({option.name, noFigure, noFigure, "Not replayed: " + option.replay.error().message});
        }
    }
    return table;
}

BarChart criticalPathChart(const TracedJob& job, const Replay& replay) {
    const PathPart largest = largestPathPart(replay);
    BarChart chart{fmt::format("{}: {} of the critical path", lookOfPathPart(largest).title,
                               percentText(shareOfReplay(std::ranges::max(replay.path.parts), replay))),
                   Unit::Time};
    Seconds start;
    for (std::size_t part = 0; part < replay.path.parts.size(); ++part) {
        if (const Seconds whole = replay.path.parts.at(part); shareOfReplay(whole, replay) >= leastReplayShare) {
            const auto& [title, ink] = lookOfPathPart(static_cast<PathPart>(part));
            const Seconds time = job.perStep(whole);
            chart.rows.push_back({std::string(title), {{start.value, (start + time).value, ink}}, text(time)});
            start += time;
        }
    }
    return chart;
}

Table pathEntryTable(const TracedJob& job, const Replay& replay) {
    Table table{{{"Longest on the critical path"},
                 {"Kind"},
                 {"Calls traced", true},
                 {job.steps > 0 ? "Time a step" : "Time", true},
                 {"Share", true}}};
    for (const PathEntry& entry : replay.path.entries) {
        if (shareOfReplay(entry.time, replay) < leastReplayShare) {
            break;
        }
        table.add({entry.groupSize > 0 ? fmt::format("{} among {}", entry.name, counted(entry.groupSize, "rank"))
                                       : entry.name,
                   lookOfPathPart(entry.part).title, countCell(entry.calls), quantityCell(job.perStep(entry.time)),
                   shareCell(shareOfReplay(entry.time, replay))});
    }
    return table;
}

Table replayDoublingTable(const TracedJob& job, const Replay& replay) {
    Table table{{{"Doubled"}, {job.steps > 0 ? "Step" : "Time", true}, {"Saves", true}}};
    for (const ReplayDoubling& doubling : replay.doublings) {
        table.add(
            {titleOf(doubling.resource), quantityCell(job.perStep(doubling.time)), replaySavingCell(doubling.saving)});
    }
    return table;
}

std::string tracedSystemText(const TracedJob& job) {
    const auto& [name, device, basis] = job.system;
    switch (basis) {
    case TracedBasis::Stated:
        return fmt::format("The job ran on {}, so each collective keeps its measured time, scaled by the model.", name);
    case TracedBasis::ByGpu:
        return fmt::format("The trace names {}, so the catalog's “{}” is assumed. On an option, the job keeps its "
                           "size, and a collective of a known size takes the model's time.",
                           device, name);
    case TracedBasis::Unknown:
        break;
    }
    return fmt::format("{}, so its nodes are assumed to be “{}”. To replay it on an option, say what it ran on, with "
                       "Measured on this option or --traced-on.",
                       device.empty() ? "The trace does not name its GPU" : "The catalog does not have " + device,
                       name);
}

std::string replayBasisText(const TracedJob& job) {
    const TracedCallCounts& calls = job.calls;
    std::vector<std::string> sentences{
        fmt::format("The replay has {} from {} of {}{}, {}.", counted(job.kernels, "kernel"),
                    countText(job.tracedRanks), job.knowsRanks || calls.all == 0 ? "" : "an assumed ",
                    counted(job.ranks, "rank"),
                    job.steps > 0 ? "over " + counted(job.steps, "step") : "with no step marked"),
        tracedSystemText(job)};
    const auto ofCalls = [&](Count some) {
        return fmt::format("{} of {}", countText(some), counted(calls.all, "collective"));
    };
    if (job.tracedRanks > 1 && calls.all > 0) {
        sentences.push_back(fmt::format("Another rank's trace has the same call for {}.", ofCalls(calls.matched)));
    }
    if (calls.withoutSize > 0) {
        sentences.push_back(
            fmt::format("No size is recorded for {}, so any wait in them for an untraced rank counts as "
                        "transfer, and bandwidth may be worth less than is shown.",
                        ofCalls(calls.withoutSize)));
    }
    if (calls.withoutGroup > 0) {
        sentences.push_back(fmt::format("No process group is recorded for {}, which are taken to span all ranks.",
                                        ofCalls(calls.withoutGroup)));
    }
    if (job.asTraced.path.parts.at(static_cast<std::size_t>(PathPart::Network)).value > 0) {
        sentences.emplace_back(job.system.basis == TracedBasis::Stated
                                   ? "A faster network gains only as much as the nodes' PCIe can carry."
                                   : "The assumed node has no PCIe limit, so a faster network may save more on it "
                                     "than on an option.");
    }
    if (!job.recordsHost) {
        sentences.emplace_back("The host's waits are not recorded, so each idle gap keeps its length.");
    }
    if (largestPathPart(job.asTraced) == PathPart::Host) {
        sentences.emplace_back("The host sets the pace, and profiling slows a host, so check the step against a log.");
    }
    const Seconds gaps = job.asTraced.path.parts.at(static_cast<std::size_t>(PathPart::KernelGaps));
    if (const double share = shareOfReplay(gaps, job.asTraced); share > notableGapShare) {
        sentences.push_back(fmt::format("No recorded kernel explains {} of the critical path, so the trace may lack "
                                        "some; no hardware shortens that time.",
                                        percentText(share)));
    }
    return fmt::format("{}", fmt::join(sentences, " "));
}

} // namespace

std::string_view titleOf(ReplayResource resource) {
    constexpr auto titles =
        std::to_array<std::string_view>({"Network bandwidth", "Scale-up bandwidth", "Scale-up domain", "GPU arithmetic",
                                         "GPU memory bandwidth", "Host speed"});
    return titles.at(static_cast<std::size_t>(resource));
}

Passages replayPassages(const TracedJob& job, const std::string& optionId) {
    const OptionReplay* option = findById(job.options, optionId);
    option = option != nullptr && option->replay ? option : nullptr;
    const Replay& replay = option != nullptr ? *option->replay : job.asTraced;
    Passages passages{Prose{ProseRole::Finding, replayFinding(job, replay, option)},
                      Prose{ProseRole::Caption, replayBasisText(job)}};
    if (!job.options.empty()) {
        passages.emplace_back(replayOptionTable(job, option));
    }
    passages.emplace_back(criticalPathChart(job, replay));
    const ReplayDoubling& best = replay.doublings.front();
    passages.emplace_back(
        Prose{ProseRole::Finding, best.saving < leastReplayShare
                                      ? "Doubling any one resource saves no time"
                                      : fmt::format("Twice the {} would save {}", uncapitalised(titleOf(best.resource)),
                                                    percentText(best.saving))});
    passages.emplace_back(replayDoublingTable(job, replay));
    if (Table entries = pathEntryTable(job, replay); !entries.rows.empty()) {
        passages.emplace_back(std::move(entries));
    }
    return passages;
}

std::string tracedWorkloadText(const TracedJob& job, const OptionReplay& option) {
    const Replay& replay = option.replay ? *option.replay : job.asTraced;
    const Seconds host = replay.path.parts.at(static_cast<std::size_t>(PathPart::Host));
    return fmt::format("{} now runs {} as {}, traced on {}. The run's length is assumed; set its steps.{}",
                       quotedName(option.name), job.name, counted(std::ssize(option.phases.workload.phases), "phase"),
                       counted(job.ranks, "rank"),
                       shareOfReplay(host, replay) > notableGapShare
                           ? " The phases expose less than the critical path has, since the host would set the pace "
                             "if they were faster."
                           : "");
}

} // namespace scalewright
