#include "reports/content/scale/GoodputContent.h"

#include "models/core/QuantityText.h"
#include "models/cost/SpareSupply.h"
#include "models/scaling/SparePool.h"
#include "models/scaling/Waterfall.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

namespace scalewright {
namespace {

struct LossLook {
    const char* label;
    Ink ink;
};

// These follow the order of StepLoss, of RunPart, and of the fabric's failure shares.
constexpr std::array<LossLook, allStepLosses.size()> stepLossLooks{{{"Kernels below peak", Ink::Compute},
                                                                    {"Recomputation", Ink::Compute},
                                                                    {"Serial work", Ink::Serial},
                                                                    {"Exposed traffic", Ink::Bandwidth},
                                                                    {"Pipeline bubble", Ink::Bubble},
                                                                    {"Storage", Ink::Storage},
                                                                    {"Stragglers", Ink::Variance}}};
constexpr std::array runPartLabels{"Useful work", "Checkpoints", "Lost work",
                                   "Detection",   "Restart",     "Wait for a spare"};
constexpr std::array failureSourceLabels{"GPUs", "Hosts", "NICs", "Links", "Switches"};

/// Always has one decimal, so that a column of percentages lines up.
std::string alignedPercent(double share) {
    return share > 0 && share < 0.0005 ? "<0.1%" : fmt::format("{:.1f}%", 100 * share);
}

Cell alignedShareCell(double share) {
    return numberCell(share, Unit::Share, alignedPercent(share));
}

std::string meanCountText(double mean) {
    return mean > 0 && mean < 0.01 ? "<0.01" : roundedText(mean, Unit::None);
}

std::string savingSentence(const RunOutlook& run, const Workload& workload) {
    const RunSetup& setup = run.setup;
    const bool isChosen = workload.checkpointInterval.value > 0;
    if (!setup.takesCheckpoints()) {
        return isChosen ? "The run ends before its first checkpoint." : "The run does best with no checkpoint.";
    }
    if (setup.interval.value == 0) {
        return "Checkpoints take no time, so no work is lost; give their stall, or their size.";
    }
    std::string reason = "the best interval";
    if (setup.interval == setup.writeBehind) {
        reason = "as often as the storage allows";
    } else if (isChosen) {
        reason = "as chosen; the best is " + text(std::max(bestInterval(setup.pause, setup.mtbf), setup.writeBehind));
    }
    const bool isGiven = run.checkpoint.size.value > 0 && setup.pause == workload.checkpointTime;
    return fmt::format("The job saves a checkpoint every {} ({}), and each stalls it for {}{}.", text(setup.interval),
                       reason, text(setup.pause), isGiven ? ", as given" : "");
}

std::string supplyText(const SpareSupply& supply) {
    if (supply.drawn > 0 && supply.bought > 0) {
        return fmt::format("{} of them in the design and {} added to the bill of materials", countText(supply.drawn),
                           countText(supply.bought));
    }
    return supply.bought > 0 ? "added to the bill of materials" : "in the design and left free";
}

} // namespace

BarChart waterfallChart(const Ladder& ladder) {
    const Waterfall fall = waterfallOf(ladder);
    const bool hasPeak = fall.peak.value > 0;
    BarChart chart{.unit = Unit::Share};
    double level = 1;
    const auto addLevel = [&](std::string label) {
        chart.rows.push_back({std::move(label), {{0, level, Ink::First}}, alignedPercent(level)});
    };
    const auto addLoss = [&](const char* label, double share, Ink ink) {
        if (share > 1e-9) {
            const double above = std::exchange(level, std::max(0.0, level - share));
            chart.rows.push_back({label, {{level, above, ink}}, (share < 0.0005 ? "" : "−") + alignedPercent(share)});
        }
    };
    addLevel(hasPeak ? "Peak, " + text(fall.peak) : "The GPUs' time");
    for (const StepLoss loss : allStepLosses) {
        const LossLook& look = stepLossLooks.at(static_cast<std::size_t>(loss));
        addLoss(look.label, fall[loss], look.ink);
    }
    addLevel(hasPeak ? "MFU, " + text(fall.peak * level) : "Computing");
    for (const RunPart part : std::span(allRunParts).subspan(1)) {
        addLoss(runPartLabels.at(static_cast<std::size_t>(part)), fall[part], Ink::Error);
    }
    addLevel(hasPeak ? "Useful, " + text(fall.peak * level) : "Useful");
    chart.title =
        fmt::format("{} of the GPUs' {} does useful work, at {} goodput", alignedPercent(fall[RunPart::Useful]),
                    hasPeak ? "peak" : "time", alignedPercent(ladder.target.run.goodput));
    return chart;
}

Table runPartsTable(const SteppedResult& stepped) {
    const RunOutlook& run = stepped.target().run;
    const SimulatedRuns simulated = stepped.simulated();
    Table table{{{"Part of the run"}, {"Time", true}, {"Formula", true}, {"Simulated", true}}};
    for (const RunPart part : allRunParts) {
        table.add({runPartLabels.at(static_cast<std::size_t>(part)),
                   run.parts[part].value > 0 ? quantityCell(run.parts[part]) : Cell{noFigure},
                   alignedShareCell(run.parts.share(part)), alignedShareCell(simulated.parts.share(part))});
    }
    table.add({"Wall time", quantityCell(run.wallTime), alignedShareCell(1), alignedShareCell(1)}).isStressed = true;
    return table;
}

BarChart failureChart(const SteppedResult& stepped) {
    const RunOutlook& run = stepped.target().run;
    const auto& shares = stepped.fabric.failureShares;
    BarChart chart{
        .title = fmt::format("A failure every {}: {} in a run", text(run.setup.mtbf), meanCountText(run.interruptions)),
        .unit = Unit::Share};
    for (std::size_t source = 0; source < shares.size(); ++source) {
        if (const double share = shares.at(source); share > 0) {
            chart.rows.push_back(
                {failureSourceLabels.at(source), {{0, share, Ink::Error}}, meanCountText(share * run.interruptions)});
        }
    }
    return chart;
}

std::string checkpointNote(const RunOutlook& run, const Workload& workload) {
    const CheckpointMoves& moves = run.checkpoint;
    const std::string saving = savingSentence(run, workload);
    if (moves.size.value == 0) {
        return saving + " A checkpoint's size is not given, so the storage plays no part.";
    }
    if (moves.lacksStorage) {
        return fmt::format("{} No storage is connected to take its {}, so a write or a read is assumed to take {}.",
                           saving, text(moves.size), text(moves.write));
    }
    return fmt::format("{} The storage writes its {} in {}{} and reads it back in {}, which costs {} of the run.",
                       saving, text(moves.size), text(moves.write),
                       run.setup.writeBehind.value > 0 ? ", in the background," : "", text(moves.read),
                       alignedPercent(run.lostToStorage));
}

std::string spareNote(const SteppedResult& stepped, const DecisionRules& rules) {
    const Rung& target = stepped.target();
    RunSetup setup = target.run.setup;
    if (setup.repairTime.value == 0) {
        setup.repairTime = day;
        return fmt::format(
            "With a repair time of zero, a failed node is taken to be replaced at once; repairs of a day "
            "would call for {}.",
            counted(enoughSpares(repairLoad(setup), rules.tolerableSpareWait), "spare"));
    }
    const std::string pool =
        setup.spareNodes == 0 ? "none"
                              : fmt::format("{}, {}", countText(setup.spareNodes),
                                            supplyText(supplyOfSpares(setup.spareNodes, stepped.fabric, target.ranks)));
    return fmt::format("Repairs of {} call for {}, to wait at most {} of the time; the option has {}.",
                       text(setup.repairTime),
                       counted(enoughSpares(repairLoad(setup), rules.tolerableSpareWait), "spare"),
                       percentText(rules.tolerableSpareWait), pool);
}

std::string simulationNote(const SimulatedRuns& simulated) {
    constexpr Count fewestForARange = 20;
    if (simulated.runs < fewestForARange) {
        return fmt::format("The simulation played {}.", counted(simulated.failures, "failure"));
    }
    const std::string low = text(simulated.wallTimeLow);
    const std::string high = text(simulated.wallTimeHigh);
    return fmt::format("Of {} simulated runs, four in five took {}, if the step is as modelled.",
                       countText(simulated.runs), low == high ? low : fmt::format("{} to {}", low, high));
}

} // namespace scalewright
