#pragma once

#include "models/decision/risk/Risk.h"
#include "models/decision/risk/VariedFigures.h"
#include "models/demand/RunSite.h"
#include "models/design/inputs/Overrides.h"
#include "models/design/inputs/Parameters.h"

namespace scalewright {

/// See Scenario::withOwnStarts.
enum class StartOfWork { Common, Own };

/// How much must be worked out again when an input moves. A score reads terms, dates and the demand afresh.
enum class Reach { Terms, Prices, Everything };

/// An input of a scenario's design. It must not outlive the scenario.
struct MovableInput {
    ParameterView view;
    /// Such as "Price (DGX H100)".
    std::string label;
    Reach reach = Reach::Everything;
    double value = 0;
    /// Both equal the value if the input has no range.
    double low = 0;
    double high = 0;

    bool hasRange() const { return low < high; }
    void set(double to) const { setUnchecked(view, to); }
    VariedInput identity() const { return {view.path(), label, view.parameter}; }
};

/// A copy of an assessed design, whose inputs can be moved. Each option keeps its size, plan and correction. The
/// assessment and the cache must outlive it. Options are given by their index.
class Scenario {
public:
    Scenario(Design design, const Assessment& assessment, FabricCache& cache);
    Scenario(const Scenario&) = delete;
    Scenario& operator=(const Scenario&) = delete;

    /// A copy for another thread, which may move its inputs and take scores. It shares the cache, so it may do no more.
    std::unique_ptr<Scenario> fork() const;

    /// Sizes each fleet by simulation at the ends of its load's range, so that no size within that is extrapolated.
    void sizeFleetsOverTheirRanges(RunCache& cache, const std::stop_token& stop);

    const Design& design() const { return m_design; }
    const Assessment& assessment() const { return m_assessment; }
    /// Of the main work.
    const Workload& workloadOf(std::size_t option) const;

    /// The first option that runs the same job in the same way on the same drawing. The model makes the same error on
    /// all such options.
    std::size_t firstAlike(std::size_t option) const { return m_firstAlike[option]; }

    /// Requires the path of a number.
    MovableInput inputAt(const std::string& path) const;
    std::vector<MovableInput> rangedInputs() const;

    /// As assessed. An option with an error does not run.
    const std::vector<VariedFigures>& allFigures() const { return m_figures; }
    /// With the input at another value, which is put back afterwards.
    std::vector<VariedFigures> figuresWith(const MovableInput& input, double value);
    std::vector<OptionScore> scoresWith(const MovableInput& input, double value,
                                        StartOfWork start = StartOfWork::Common);

    /// Under the design's inputs as they now stand.
    std::vector<OptionScore> scoresOf(std::span<const VariedFigures> allFigures) const;
    /// Options are compared on work that starts once all have their GPUs. What an option that buys nothing will really
    /// spend does not wait for another's delivery, so this gives it the cost and the finish of the planned start.
    std::vector<OptionScore> withOwnStarts(std::span<const VariedFigures> allFigures,
                                           std::vector<OptionScore> scores) const;
    /// With other figures for one option.
    std::vector<OptionScore> scoresWith(std::size_t option, const VariedFigures& figures) const;
    /// One option with other figures, on the work as it was assessed.
    OptionScore scoreFor(std::size_t option, const OptionFigures& figures) const;

    /// An entry's job at the size and with the plan that it has, on another fabric. Empty if it cannot run there.
    /// `ranks`, if it is given, is another size.
    std::optional<Rung> timedOn(std::size_t option, std::size_t entry, const FabricModel& fabric,
                                Count ranks = 0) const;

    /// The option with these needs, on its cluster resized to so many GPUs. Requires an option that can run. An error
    /// message is a clause, to be placed in a longer sentence.
    Result<OptionScore> scoreAt(std::size_t option, std::vector<EntryNeed> needs, Count gpus) const;

private:
    /// An option's own cluster, and the one that holds its work.
    struct Clusters {
        SizedCluster drawn;
        SizedCluster held;
    };

    PlanBasis basisOf(std::span<const VariedFigures> allFigures, Seconds workStart) const;
    MovableInput inputOf(const ParameterView& view) const;
    VariedFigures figuresAnew(std::size_t option, Reach reach);
    /// With the cluster as its rule now asks. A job that took all of it takes the most of the new one that its plan
    /// can.
    VariedFigures rewiredFigures(std::size_t option);
    /// On the cluster of `own`, with each need timed again.
    VariedFigures figuresOn(std::size_t option, const Design& design, const Option& own);
    /// The needs on the clusters as they were assessed, at the design's present prices.
    VariedFigures repriced(std::size_t option, std::vector<EntryNeed> needs) const;
    /// Under the design's present inputs. Empty if the entry no longer runs.
    std::optional<Need> retimed(std::size_t option, std::size_t entry, ClusterSizes& sizes);
    /// Under the design's present inputs. Empty if the service has a fault, or its cluster does not work.
    std::optional<double> pressureOf(std::size_t option, std::size_t entry, const ServiceResult& service);

    Design m_design;
    const Assessment& m_assessment;
    FabricCache& m_cache;
    // These are parallel to the options.
    std::vector<VariedFigures> m_figures;
    std::vector<std::size_t> m_firstAlike;
    /// By entry, as assessed. Zero for a job.
    std::vector<std::vector<double>> m_pressures;
    /// An override holds whatever the shared input is moved to.
    std::vector<std::vector<InputValue>> m_overrides;
    /// Empty for an option that cannot run.
    std::vector<Clusters> m_clusters;
};

} // namespace scalewright
