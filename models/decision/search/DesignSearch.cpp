#include "models/decision/search/DesignSearch.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/cost/Prices.h"
#include "models/decision/CommonWork.h"
#include "models/decision/OptionCost.h"
#include "models/decision/Pods.h"
#include "models/demand/service/RunService.h"
#include "models/demand/stepped/SteppedResult.h"
#include "models/design/demand/DemandPlan.h"
#include "models/design/inputs/Overrides.h"
#include "models/diagnosis/judge/DeploymentCorrections.h"
#include "models/workload/WorkloadChecks.h"
#include "models/workload/search/BestPlan.h"

#include <map>
#include <mutex>

namespace scalewright {
namespace {

constexpr Count clustersBetweenReports = 16;

/// Of two designs with the same finish and cost, the one that was listed first wins.
bool beats(const FoundDesign& a, const FoundDesign& b) {
    const auto keyOf = [](const FoundDesign& each) {
        return std::tuple(each.score.finish, each.score.tco.presentValue, each.index, each.tenure);
    };
    return a.score.finish <= b.score.finish && a.score.tco.presentValue <= b.score.tco.presentValue &&
           keyOf(a) < keyOf(b);
}

bool canBeBuilt(const SizedCluster& sized, const Catalog& catalog) {
    return sized.compiled.fabric && firstError(sized.compiled.problems) == nullptr &&
           firstError(countParts(sized, catalog).problems) == nullptr;
}

SearchSubject searchSubjectOf(const Workload& workload) {
    if (workload.isService()) {
        return SearchSubject::Service;
    }
    return transformerOf(workload) != nullptr ? SearchSubject::Transformer : SearchSubject::Job;
}

/// That of the design's own options, with time for the delivery of any hardware that the search tries.
PlanBasis basisOfSearch(const Design& design, const CorrectionsOf& correctionsOf, const std::stop_token& stop) {
    Seconds workStart = workStartOf(design);
    if (waitsForDeliveries(design)) {
        for (const Tenure tenure : design.space.tenures) {
            workStart = std::max(workStart, firstLeadTimeOf({.terms = {tenure}}, design.economics));
        }
    }
    PlanBasis basis{workStart};
    for (const std::size_t index : baselineOrderOf(design)) {
        const Option& option = design.options[index];
        ClusterSizes sizes(option.cluster, design.catalog);
        RunCache cache;
        if (!sizes.drawn().compiled.fabric) {
            continue;
        }
        const WorkRun run =
            timeEntries({design, sizes, cache, stop, Sizes::WholeLadder, workStart}, option, correctionsOf);
        addToBasis(basis,
                   figuresOf(design, option, {sizes.drawn(), heldClusterOf(option, sizes, run.held)}, run.work.needs()),
                   option, withOverrides(design, option).economics);
        if (!basis.units.empty()) {
            break;
        }
    }
    return basis;
}

class DesignSearch {
public:
    DesignSearch(const Design& design, const Option& base, const Study& study, Catalog offered,
                 const SearchSettings& settings)
        : m_design(design), m_bare(design), m_base(base), m_study(study), m_offered(std::move(offered)),
          m_settings(settings), m_main(mainEntryOf(design)),
          m_basis(basisOfSearch(design, correctionsIn(design), settings.workers.stop)) {
        m_bare.evidence.clear();
        m_bare.systems.clear();
        m_bare.options.clear();
    }

    SearchProgress run(SearchSubject subject, const std::vector<ClusterChoice>& choices) {
        m_progress.subject = subject;
        m_progress.clusters = std::ssize(choices);
        // Sizing a fleet uses every core by itself, and later clusters reuse its result.
        const Workers workers = choices.front().isFleet ? m_settings.workers.serial() : m_settings.workers;
        parallelFor(choices.size(), workers, [&](std::size_t index) {
            report(choices[index].isFleet ? tryFleet(choices[index], index) : tryCluster(choices[index], index));
        });
        return m_progress;
    }

private:
    struct Trial {
        bool wasTimed = false;
        std::vector<FoundDesign> found;
    };

    CorrectionsOf correctionsIn(const Design& design) const {
        return [this, &design](const Option& user) { return correctionsFor(m_study, design, user); };
    }

    /// Costs the design's one option on each of the search's tenures, and keeps those that meet the limits. `needsOn`
    /// gives the work's needs under the option's terms as they then stand.
    std::vector<FoundDesign> passingTerms(Design& design, FoundDesign tried, const OptionHardware& hardware,
                                          const std::function<std::vector<EntryNeed>()>& needsOn) const {
        Option& option = design.options.front();
        std::vector<FoundDesign> found;
        QueueCache queues;
        // A score tells that the work is under way from an option that is already owned.
        std::optional<Design> withOwned;
        if (isWorkUnderWay(m_design)) {
            withOwned.emplace(design).options.push_back({.terms = {Tenure::Existing}});
        }
        for (const Tenure tenure : design.space.tenures) {
            option.terms = termsFor(m_design, tried.choice, tenure, m_offered);
            BillOfMaterials bill;
            OptionFigures figures = figuresOf(design, option, hardware, needsOn(), &bill);
            sizeQueues(figures, option, design, m_basis, queues);
            tried.score = scoreOf(figures, option, withOwned ? *withOwned : design, m_basis);
            if (!tried.score.passes) {
                continue;
            }
            if (figures.needs[m_main].need.fleet) {
                // A service starts on the same day on every design, so they are told apart by how soon it could.
                tried.score.finish = std::max(tried.score.tco.leadTime, entryFor(design, option, m_main).start);
            }
            if (const PriceCheck prices = checkPrices(design, option, bill); firstError(prices.problems) == nullptr) {
                tried.ranks = figures.needs.size() == 1 ? figures.needs.front().grownGpus() : tried.score.tco.gpus;
                tried.tenure = tenure;
                tried.name = nameOf(tried.choice, tenure, m_offered);
                tried.hasExamplePrices = prices.hasExamples;
                found.push_back(tried);
            }
        }
        return found;
    }

    /// All clusters share their fleets' simulations, so replicas that no network slows are simulated once.
    std::optional<TimedEntry> sizedFleet(const RunSite& site, std::size_t entry, const Option& user) {
        if (serviceOf(site.design, user) == nullptr) {
            return std::nullopt;
        }
        const Corrections corrections = correctionsFor(m_study, site.design, user);
        const std::scoped_lock lock(m_fleetMutex);
        const Result<ServiceResult> fleet = runService(
            {site.design, site.sizes, m_fleets, site.stop, site.timed, site.workStart}, entry, user, corrections);
        return fleet ? std::optional(entryOfResult(site, entry, user, corrections, *fleet)) : std::nullopt;
    }

    /// Times all the work on the design's one option, and costs it.
    Trial tryWork(Design& design, ClusterSizes& sizes, FoundDesign tried) {
        RunCache cache;
        const RunSite site{design, sizes, cache, m_settings.workers.stop, Sizes::WholeLadder, m_basis.workStart};
        const Option& option = design.options.front();
        const WorkRun run =
            timeEntries(site, option, correctionsIn(design),
                        [&](std::size_t entry, const Option& user) { return sizedFleet(site, entry, user); });
        const TimedEntry& main = run.work.entries[m_main];
        if (firstError(run.problems) != nullptr || (!tried.choice.isFleet && run.held != &sizes.drawn())) {
            return {};
        }
        if (const DesignSpace& space = design.space;
            tried.choice.isFleet &&
            (main.grownGpus() < space.leastGpus || (space.mostGpus > 0 && main.grownGpus() > space.mostGpus))) {
            return {true};
        }
        tried.fleet = main.service() ? std::optional(main.service()->size()) : std::nullopt;
        tried.plan = std::holds_alternative<Rung>(main.at) ? std::get<Rung>(main.at).plan : option.plan;
        return {true, passingTerms(design, std::move(tried), {sizes.drawn(), *run.held}, [&] {
                    std::vector<EntryNeed> needs = run.work.needs();
                    for (std::size_t entry = 0; entry < needs.size(); ++entry) {
                        if (const ServiceResult* service = run.work.entries[entry].service()) {
                            needs[entry] = entryOfResult(site, entry, deployedFor(design, option, entry), {}, *service);
                        }
                    }
                    return needs;
                })};
    }

    /// The drawing grows to its fleet.
    Trial tryFleet(const ClusterChoice& choice, std::size_t index) {
        Design design = m_bare;
        if (!addClusterOption(design, m_base, choice, {}, m_offered)) {
            return {};
        }
        ClusterSizes sizes(design.options.front().cluster, design.catalog);
        return canBeBuilt(sizes.drawn(), design.catalog) ? tryWork(design, sizes, {.index = index, .choice = choice})
                                                         : Trial();
    }

    Trial tryCluster(const ClusterChoice& choice, std::size_t index) {
        Design design = m_bare;
        if (!addClusterOption(design, m_base, choice, {}, m_offered)) {
            return {};
        }
        Option& option = design.options.front();
        ClusterSizes sizes(option.cluster, design.catalog);
        if (!canBeBuilt(sizes.drawn(), design.catalog)) {
            return {};
        }
        const FabricModel& drawn = *sizes.drawn().compiled.fabric;
        option.ranks = design.demand.empty() ? drawn.gpus() : 0;
        const Correction correction = correctionsFor(m_study, design, option).step;
        const Job job = jobOf(design, option, correction);
        if (m_settings.prunes && design.demand.empty() && job.transformer != nullptr &&
            job.workload.runLength != RunLength::WallTime &&
            firstError(checkWorkload(job.workload, &drawn)) == nullptr) {
            const std::optional<Rung> bound = boundFor(choice, job, adjusted(drawn, {}, option.placement));
            const auto atBound = [&] { return std::vector<EntryNeed>{{needOf(job.workload, *bound)}}; };
            if (!bound || std::ranges::all_of(passingTerms(design, {.index = index, .choice = choice},
                                                           {sizes.drawn(), sizes.drawn()}, atBound),
                                              [this](const FoundDesign& each) { return isBeaten(each); })) {
                return {};
            }
        }
        return tryWork(design, sizes, {.index = index, .choice = choice});
    }

    /// A lower bound: the job with an ideal network, ideal storage and no failures. No cluster of these nodes and
    /// transport is faster, and neither the finish nor the cost falls as a run grows longer.
    std::optional<Rung> boundFor(const ClusterChoice& choice, Job job, const FabricModel& fabric) {
        const std::tuple key{choice.spec.nodeType, choice.spec.nodes, choice.spec.transport};
        {
            const std::scoped_lock lock(m_mutex);
            if (const auto known = m_bounds.find(key); known != m_bounds.end()) {
                return known->second;
            }
        }
        FabricModel free = adjusted(fabric, {.bandwidth = 1e9, .latency = 0}, fabric.placement);
        const BytesPerSecond boundless(1e30);
        free.storage = {.total = boundless, .perNode = boundless, .totalWrite = boundless};
        free.forwardedShare = 0;
        free.isDirect = false;
        std::optional<Rung> bound;
        if (const auto best = bestPlan(job, free, free.gpus(), m_settings.workers.stop)) {
            job.plan = best->plan;
            bound = timeRung(job, free, free.gpus());
            // The plan search ranks in single precision, so the bound allows for its rounding.
            bound->run.wallTime = bound->step.total() * bound->steps * (1 - 1e-6);
        }
        const std::scoped_lock lock(m_mutex);
        return m_bounds[key] = bound;
    }

    bool isBeaten(const FoundDesign& design) {
        const std::scoped_lock lock(m_mutex);
        return std::ranges::any_of(m_progress.frontier, [&](const FoundDesign& other) { return beats(other, design); });
    }

    void report(const Trial& trial) {
        const std::scoped_lock lock(m_mutex);
        std::vector<FoundDesign>& frontier = m_progress.frontier;
        bool hasChanged = false;
        for (const FoundDesign& found : trial.found) {
            if (std::ranges::none_of(frontier, [&](const FoundDesign& other) {
                    return beats(other, found) || (other.index == found.index && other.tenure == found.tenure);
                })) {
                std::erase_if(frontier, [&](const FoundDesign& other) { return beats(found, other); });
                frontier.insert(std::ranges::upper_bound(frontier, found.score.finish, {},
                                                         [](const FoundDesign& each) { return each.score.finish; }),
                                found);
                hasChanged = true;
            }
        }
        m_progress.timed += trial.wasTimed ? 1 : 0;
        if ((++m_progress.done % clustersBetweenReports == 0 || hasChanged) && m_settings.onProgress) {
            m_settings.onProgress(m_progress);
        }
    }

    const Design& m_design;
    /// The design with no options or evidence. It is copied for each cluster.
    Design m_bare;
    const Option& m_base;
    const Study& m_study;
    Catalog m_offered;
    const SearchSettings& m_settings;
    std::size_t m_main;
    PlanBasis m_basis;
    std::mutex m_mutex;
    std::map<std::tuple<std::string, Count, std::string>, std::optional<Rung>> m_bounds;
    std::mutex m_fleetMutex;
    RunCache m_fleets;
    SearchProgress m_progress;
};

} // namespace

Result<SearchProgress> searchDesigns(const Design& design, const Option& base, const Study& study,
                                     const Catalog& builtIn, const SearchSettings& settings) {
    const SearchSubject subject = searchSubjectOf(*findById(design.workloads, base.workload));
    const Catalog offered = offeredParts(design, builtIn);
    return clustersToTry(design, base, offered).and_then([&](const std::vector<ClusterChoice>& choices) {
        SearchProgress progress = DesignSearch(design, base, study, offered, settings).run(subject, choices);
        return settings.workers.stop.stop_requested() ? cancelled() : Result<SearchProgress>(std::move(progress));
    });
}

Result<> addFoundOption(Design& design, const Option& base, const FoundDesign& found, const Catalog& builtIn) {
    Option planned = base;
    planned.plan = found.plan;
    const Catalog offered = offeredParts(design, builtIn);
    return addClusterOption(design, std::move(planned), found.choice,
                            termsFor(design, found.choice, found.tenure, offered), offered)
        .map([&] {
            // A plan that was found on the whole cluster is kept, so that it can be edited.
            if (design.demand.empty()) {
                design.options.back().replanning = std::min(base.replanning, Replanning::OtherSizes);
            }
        });
}

} // namespace scalewright
