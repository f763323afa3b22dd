#include "models/demand/RunWork.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/demand/service/RunService.h"
#include "models/demand/stepped/RunStepped.h"
#include "models/demand/sweep/RunSweep.h"
#include "models/design/cluster/Faults.h"
#include "models/design/demand/DemandPlan.h"
#include "models/workload/WorkloadChecks.h"

namespace scalewright {
namespace {

/// Collects the entries of one option, and the problems that they show.
class WorkRunner {
public:
    WorkRunner(const RunSite& site, const Option& option, const CorrectionsOf& correctionsOf)
        : m_site(site), m_design(site.design), m_option(option), m_correctionsOf(correctionsOf) {
        m_run.work.entries.resize(entryCountOf(m_design));
    }

    void runMain(std::size_t entry) {
        if (const auto sized = deploy(entry, false)) {
            const auto& [user, corrections] = *sized;
            OptionWork& work = m_run.work;
            work.result = resultOf(entry, user, corrections);
            TimedEntry& timed = work.entries[entry] = entryOfResult(m_site, entry, user, corrections, work.result);
            work.need = timed.runs() ? std::optional(timed.need) : std::nullopt;
            work.result = timed.service() != nullptr ? WorkResult(*timed.service()) : std::move(work.result);
        }
    }

    void runOther(std::size_t entry, const KnownEntry& known) {
        const auto sized = deploy(entry, true);
        if (!sized) {
            return;
        }
        const auto& [user, corrections] = *sized;
        std::optional<TimedEntry> given = known ? known(entry, user) : std::nullopt;
        if (auto timed = given ? Result<TimedEntry>(std::move(*given)) : timeEntry(m_site, entry, user, corrections)) {
            m_run.work.entries[entry] = std::move(*timed);
        } else {
            reportEntry(entry, timed.error().message);
        }
    }

    /// Grows the drawing to the largest job, or to a fleet that is the only work.
    WorkRun housed() && {
        warnOfMemory();
        const FabricModel& drawn = m_site.drawn();
        Count gpus = 0;
        for (const TimedEntry& timed : m_run.work.entries) {
            gpus = timed.service() == nullptr || growsToFleet(m_design, m_option) ? std::max(gpus, timed.drawnGpus())
                                                                                  : gpus;
        }
        const bool isFleet = m_run.work.service() != nullptr && growsToFleet(m_design, m_option);
        const Count step = isFleet ? orderStepOf(m_option, drawn.scaleUpNodes) : 1;
        const Count ordered = step * divideRoundingUp(drawn.nodesFor(gpus), step);
        const Count nodes = drawn.nodesFor(gpus) > drawn.nodes ? ordered : drawn.nodesFor(gpus);
        const auto cluster = m_site.sizes.holding(nodes);
        m_run.held = cluster.value_or(&m_site.sizes.drawn());
        // A job that the drawing cannot grow to was not timed, so these are about a fleet. A grown cluster has no
        // faults, so growing must not stand in for the nodes that are down.
        if (nodes > drawn.nodes && hasFaults(m_option.cluster)) {
            refuseFleet(
                fmt::format("The fleet needs {}, and the drawing has {} working. Draw more, or repair the faults.",
                            counted(nodes, "node"), countText(drawn.nodes)));
        } else if (!cluster) {
            refuseFleet(fmt::format("The fleet needs {} nodes, and the drawing cannot grow to them: {}.", nodes,
                                    cluster.error().message));
        } else if (isFleet && ordered < drawn.nodes && buysHardware(m_option) &&
                   (entryFor(m_design, m_option, 0).growth <= 0 || m_run.work.service()->holdsGrowth())) {
            m_run.problems.push_back(
                {Severity::Warning,
                 fmt::format("The fleet takes {} of the {} that are drawn and bought. Draw fewer: the cluster grows to "
                             "the fleet.",
                             countText(gpus), counted(drawn.gpus(), "GPU")),
                 pathOf(m_option) + ".cluster"});
        }
        return std::move(m_run);
    }

private:
    /// A plan that the user set is timed as long as the bottom of its memory's range fits.
    void warnOfMemory() {
        for (std::size_t entry = 0; entry < m_run.work.entries.size(); ++entry) {
            const auto* rung = std::get_if<Rung>(&m_run.work.entries[entry].at);
            if (rung != nullptr && rung->mayRunOutOfMemory) {
                m_run.problems.push_back(
                    {Severity::Warning,
                     fmt::format(
                         "{} may well run out of memory: its plan's modelled peak is {}, and a GPU has {}. Unless "
                         "you have seen that plan run, let the search choose one.",
                         entryLabelOf(m_design, entry), text(rung->step.memory), text(m_site.drawn().gpu.memory)),
                     pathOf(m_option) + ".plan"});
            }
        }
    }

    void reportEntry(std::size_t entry, const std::string& sentence) {
        m_run.problems.push_back({Severity::Error,
                                  fmt::format("{} cannot run here. {}", entryLabelOf(m_design, entry), sentence),
                                  m_design.demand.empty() ? pathOf(m_option) : pathOf(m_design.demand[entry])});
    }

    void refuseFleet(std::string message) {
        m_run.work = {.entries = std::vector<TimedEntry>(m_run.work.entries.size())};
        m_run.held = &m_site.sizes.drawn();
        m_run.problems.push_back({Severity::Error, std::move(message), pathOf(m_option) + ".serving"});
    }

    /// The option as it does the entry, at the size that was given or found. Empty if its workload has an error.
    std::optional<std::pair<Option, Corrections>> deploy(std::size_t entry, bool reportsFault) {
        Option user = deployedFor(m_design, m_option, entry);
        const std::vector<Problem> problems =
            checkWorkload(*findById(m_design.workloads, user.workload), &m_site.drawn());
        if (const Problem* error = firstError(problems)) {
            if (reportsFault) {
                reportEntry(entry, error->message);
            }
            return std::nullopt;
        }
        Corrections corrections = m_correctionsOf(user);
        user.ranks = foundRanks(m_site, entry, user, corrections);
        return std::pair{std::move(user), std::move(corrections)};
    }

    template <class Timed>
    WorkResult resultOrProblem(Result<Timed> timed, const char* under) {
        if (timed) {
            return std::move(*timed);
        }
        m_run.problems.push_back({Severity::Error, timed.error().message, pathOf(m_option) + under});
        return Untimed();
    }

    WorkResult resultOf(std::size_t entry, const Option& user, const Corrections& corrections) {
        switch (timingOf(*findById(m_design.workloads, user.workload))) {
        case Timing::Sweep:
            return resultOrProblem(runSweep(m_site, user, corrections.sweep), "");
        case Timing::Service:
            return resultOrProblem(runService(m_site, entry, user, corrections), ".serving");
        case Timing::Stepped:
            break;
        }
        auto result = runStepped(m_site, user, corrections.step);
        if (result) {
            return std::move(*result);
        }
        const SteppedFailure& failure = result.error();
        m_run.problems.push_back(
            {Severity::Error, failure.error.message, pathOf(m_option) + (failure.planTrouble ? ".plan" : "")});
        return Untimed{failure.planTrouble};
    }

    const RunSite& m_site;
    const Design& m_design;
    const Option& m_option;
    const CorrectionsOf& m_correctionsOf;
    WorkRun m_run;
};

} // namespace

WorkRun runWork(const RunSite& site, const Option& option, const CorrectionsOf& correctionsOf) {
    WorkRunner runner(site, option, correctionsOf);
    for (std::size_t entry = 0; entry < entryCountOf(site.design); ++entry) {
        if (entry == mainEntryOf(site.design)) {
            runner.runMain(entry);
        } else {
            runner.runOther(entry, {});
        }
    }
    return std::move(runner).housed();
}

WorkRun timeEntries(const RunSite& site, const Option& option, const CorrectionsOf& correctionsOf,
                    const KnownEntry& known) {
    WorkRunner runner(site, option, correctionsOf);
    for (std::size_t entry = 0; entry < entryCountOf(site.design); ++entry) {
        runner.runOther(entry, known);
    }
    return std::move(runner).housed();
}

std::vector<Problem> checkResult(const Option& option, const WorkResult& result) {
    std::vector<Problem> problems;
    if (const Ladder* ladder = ladderOf(result);
        ladder != nullptr && ladder->target.efficiency < ladder->efficiencyTarget) {
        const std::string reached = percentText(ladder->target.efficiency);
        const std::string target = percentText(ladder->efficiencyTarget);
        problems.push_back(
            {Severity::Warning,
             fmt::format("On {} the job is {} short of the {} {}target. {}", counted(ladder->target.ranks, "GPU"),
                         reached == target ? "just" : reached + " efficient,", target,
                         reached == target ? "efficiency " : "",
                         ladder->knee ? fmt::format("The knee is at {}.", countText(ladder->knee->ranks))
                                      : "No size meets it."),
             pathOf(option)});
    }
    if (const auto* stepped = std::get_if<SteppedResult>(&result);
        stepped != nullptr && stepped->target().run.hasNowhereToSave()) {
        problems.push_back({Severity::Error,
                            fmt::format("The job saves checkpoints of {}, and no working storage is connected to every "
                                        "node. Draw or repair some.",
                                        text(stepped->target().run.checkpoint.size)),
                            pathOf(option) + ".cluster"});
    }
    return problems;
}

} // namespace scalewright
