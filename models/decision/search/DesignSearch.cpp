#include "models/decision/search/DesignSearch.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/cost/Prices.h"
#include "models/demand/service/RunService.h"
#include "models/demand/stepped/SteppedResult.h"
#include "models/diagnosis/judge/DeploymentCorrections.h"
#include "models/workload/RankGroups.h"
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
        return std::tuple(each.score.finish, each.score.tco.run, each.index, each.tenure);
    };
    return a.score.finish <= b.score.finish && a.score.tco.run <= b.score.tco.run && keyOf(a) < keyOf(b);
}

/// The fastest way to run the job on the whole of a fabric. Empty if there is none.
std::optional<Rung> fastestRung(Job job, const FabricModel& fabric, const std::stop_token& stop) {
    const Count ranks = fabric.gpus();
    if (firstError(checkWorkload(job.workload, &fabric)) != nullptr) {
        return std::nullopt;
    }
    if (!job.transformer) {
        const bool fits = ranks % granuleOf(job, fabric) == 0 && job.workload.memory <= fabric.gpu.memory * real(ranks);
        return fits ? std::optional(timeRung(job, fabric, ranks)) : std::nullopt;
    }
    const auto best = bestPlan(job, fabric, ranks, {stop, 1});
    job.plan = best ? best->plan : job.plan;
    return best ? std::optional(timeRung(job, fabric, ranks)) : std::nullopt;
}

bool canBeBuilt(const SizedCluster& sized, const Catalog& catalog) {
    return sized.compiled.fabric && firstError(sized.compiled.problems) == nullptr &&
           firstError(countParts(sized, catalog).problems) == nullptr;
}

/// Fails, saying why, if the workload's times say nothing about other clusters.
Result<SearchSubject> searchSubjectOf(const Workload& workload) {
    switch (timingOf(workload)) {
    case Timing::Stepped:
        if (workload.runLength == RunLength::WallTime) {
            return fail("This job runs for a fixed time, so no cluster finishes it sooner. Give it a number of steps "
                        "or tokens.");
        }
        return transformerOf(workload) != nullptr ? SearchSubject::Transformer : SearchSubject::Job;
    case Timing::Service:
        if (!workload.service.isLanguage()) {
            return fail(
                "This service's batch times are given, and say nothing of other hardware. Add a workload and an "
                "option for each kind of node.");
        }
        return SearchSubject::Service;
    case Timing::Sweep:
        break;
    }
    return fail(
        "A sweep times this job, and says nothing of other hardware. Sizing gives the smallest cluster for it.");
}

class DesignSearch {
public:
    DesignSearch(const Design& design, const Option& base, const Study& study, Catalog offered,
                 const SearchSettings& settings)
        : m_design(design), m_bare(design), m_base(base), m_study(study), m_offered(std::move(offered)),
          m_settings(settings) {
        m_bare.evidence.clear();
        m_bare.systems.clear();
        m_bare.options.clear();
        m_bare.workloads = {*findById(design.workloads, base.workload)};
    }

    SearchProgress run(SearchSubject subject, const std::vector<ClusterChoice>& choices) {
        m_progress.subject = subject;
        m_progress.clusters = std::ssize(choices);
        // Sizing a fleet uses every core by itself, and later clusters reuse its result.
        const Workers workers = subject == SearchSubject::Service ? m_settings.workers.serial() : m_settings.workers;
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

    /// Costs the design's one option on each of the search's tenures, and keeps those that meet the limits.
    std::vector<FoundDesign> passingTerms(Design& design, FoundDesign tried, const SizedCluster& drawn,
                                          const SizedCluster& held, const Need& need) const {
        Option& option = design.options.front();
        tried.ranks = need.gpus;
        std::vector<FoundDesign> found;
        for (const Tenure tenure : design.space.tenures) {
            option.terms = termsFor(m_design, tried.choice, tenure, m_offered);
            BillOfMaterials bill;
            tried.score = scoreOf(figuresOf(design, option, drawn, held, need, &bill), option.terms, design);
            if (!tried.score.passes) {
                continue;
            }
            if (const PriceCheck prices = checkPrices(design, option, bill); firstError(prices.problems) == nullptr) {
                tried.tenure = tenure;
                tried.name = nameOf(tried.choice, tenure, m_offered);
                tried.hasExamplePrices = prices.hasExamples;
                found.push_back(tried);
            }
        }
        return found;
    }

    std::vector<FoundDesign> passingFleets(Design& design, FoundDesign tried, const SizedCluster& drawn,
                                           const HousedFleet& housed) const {
        const Need need = needOf(housed.result);
        if (const DesignSpace& space = design.space;
            need.gpus < space.leastGpus || (space.mostGpus > 0 && need.gpus > space.mostGpus)) {
            return {};
        }
        tried.fleet = housed.result.size();
        return passingTerms(design, std::move(tried), drawn, *housed.cluster, need);
    }

    /// Replicas that stay inside a scale-up domain are sized once for all the networks of their node type.
    Result<ServiceResult> sizedFleet(const ClusterChoice& choice, const Design& design, ClusterSizes& sizes) {
        const FabricModel& fabric = *sizes.drawn().compiled.fabric;
        const std::tuple key{choice.spec.nodeType, choice.spec.nodes, fabric.scaleUpNodes};
        if (const auto known = m_fleets.find(key); known != m_fleets.end()) {
            return known->second;
        }
        FleetCache none;
        const Option& option = design.options.front();
        auto serving =
            runService({design, sizes, none, m_settings.workers.stop}, option, correctionsFor(m_study, design, option));
        if (serving && serving->size().trials.back().shape.gpus() <= fabric.gpusPerNode * fabric.scaleUpNodes) {
            m_fleets.emplace(key, *serving);
        }
        return serving;
    }

    /// Doubles the drawing, a few times at most, until it has room for one replica.
    Trial tryFleet(ClusterChoice choice, std::size_t index) {
        for (int doublings = 0; doublings <= m_design.rules.decision.mostDoublingsForReplica;
             ++doublings, choice.spec.nodes *= 2) {
            Design design = m_bare;
            if (!addClusterOption(design, m_base, choice, {}, m_offered)) {
                continue;
            }
            const Option& option = design.options.front();
            ClusterSizes sizes(option.cluster, design.catalog);
            if (!canBeBuilt(sizes.drawn(), design.catalog) ||
                firstError(checkWorkload(design.workloads.front(), &*sizes.drawn().compiled.fabric)) != nullptr) {
                return {};
            }
            if (auto serving = sizedFleet(choice, design, sizes)) {
                const auto housed = houseFleet(std::move(*serving), option, sizes);
                return housed ? Trial{true,
                                      passingFleets(design, {.index = index, .choice = choice}, sizes.drawn(), *housed)}
                              : Trial();
            }
        }
        return {};
    }

    Trial tryCluster(const ClusterChoice& choice, std::size_t index) {
        Design design = m_bare;
        if (!addClusterOption(design, m_base, choice, {}, m_offered)) {
            return {};
        }
        const Option& option = design.options.front();
        const SizedCluster sized{option.cluster, compile(option.cluster, design.catalog)};
        if (!canBeBuilt(sized, design.catalog)) {
            return {};
        }
        const Correction correction = correctionsFor(m_study, design, option).step;
        const Job job = jobOf(design, option, correction);
        const FabricModel fabric = adjusted(*sized.compiled.fabric, {}, option.placement);
        const auto passing = [&](const Rung& rung) {
            return passingTerms(design, {.index = index, .choice = choice, .plan = rung.plan}, sized, sized,
                                needOf(job.workload, rung));
        };
        if (m_settings.prunes && job.transformer != nullptr) {
            const std::optional<Rung> bound = boundFor(choice, job, fabric);
            if (!bound ||
                std::ranges::all_of(passing(*bound), [this](const FoundDesign& each) { return isBeaten(each); })) {
                return {};
            }
        }
        const std::optional<Rung> rung = fastestRung(job, fabric, m_settings.workers.stop);
        return rung && !rung->run.hasNowhereToSave() ? Trial{true, passing(*rung)} : Trial();
    }

    /// A lower bound: the job with an ideal network, ideal storage and no failures. No cluster of these nodes and
    /// transport is faster, and neither the finish nor the cost falls as a run grows longer.
    std::optional<Rung> boundFor(const ClusterChoice& choice, const Job& job, const FabricModel& fabric) {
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
        std::optional<Rung> bound = fastestRung(job, free, m_settings.workers.stop);
        if (bound) {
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
    /// The design with no options or evidence, and only the one workload. It is copied for each cluster.
    Design m_bare;
    const Option& m_base;
    const Study& m_study;
    Catalog m_offered;
    const SearchSettings& m_settings;
    std::mutex m_mutex;
    std::map<std::tuple<std::string, Count, std::string>, std::optional<Rung>> m_bounds;
    /// By node type, nodes drawn, and nodes in a scale-up domain. Only one thread searches fleets.
    std::map<std::tuple<std::string, Count, Count>, ServiceResult> m_fleets;
    SearchProgress m_progress;
};

} // namespace

Result<SearchProgress> searchDesigns(const Design& design, const Option& base, const Study& study,
                                     const Catalog& builtIn, const SearchSettings& settings) {
    if (!base.tenants.empty()) {
        return fail("The search is for one workload. A shared cluster is sized on each option's own hardware: add an "
                    "option for each kind of node.");
    }
    const Result<SearchSubject> subject = searchSubjectOf(*findById(design.workloads, base.workload));
    if (!subject) {
        return passOn(subject);
    }
    const Catalog offered = offeredParts(design, builtIn);
    return clustersToTry(design, base, offered).and_then([&](const std::vector<ClusterChoice>& choices) {
        SearchProgress progress = DesignSearch(design, base, study, offered, settings).run(*subject, choices);
        return settings.workers.stop.stop_requested() ? cancelled() : Result<SearchProgress>(std::move(progress));
    });
}

Result<> addFoundOption(Design& design, const Option& base, const FoundDesign& found, const Catalog& builtIn) {
    Option planned = base;
    planned.plan = found.plan;
    const Catalog offered = offeredParts(design, builtIn);
    return addClusterOption(design, std::move(planned), found.choice,
                            termsFor(design, found.choice, found.tenure, offered), offered);
}

} // namespace scalewright
