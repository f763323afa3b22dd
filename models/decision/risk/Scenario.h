#pragma once

#include "models/decision/Assess.h"
#include "models/design/inputs/Overrides.h"
#include "models/design/inputs/Parameters.h"

namespace scalewright {

/// How much must be worked out again when an input moves.
enum class Reach { Terms, Prices, Everything };

/// An input of a scenario's design. It lasts as long as that.
struct MovableInput {
    ParameterView view;
    /// Such as "Price (DGX H100)".
    std::string label;
    Reach reach = Reach::Everything;
    double value = 0;
    /// Both are the value if it has no range.
    double low = 0;
    double high = 0;

    bool hasRange() const { return low < high; }
    void set(double to) const { setUnchecked(view, to); }
};

/// A copy of an assessed design, whose inputs can be moved. Each option keeps its size, plan and correction. The
/// assessment and the cache must outlive it.
class Scenario {
public:
    Scenario(const Design& design, const Assessment& assessment, FabricCache& cache);
    Scenario(const Scenario&) = delete;
    Scenario& operator=(const Scenario&) = delete;

    const Design& design() const { return m_design; }
    const Assessment& assessment() const { return m_assessment; }

    /// The first option that runs the same job in the same way on the same drawing. The model errs alike on all such
    /// options.
    std::size_t firstAlike(std::size_t option) const { return m_firstAlike[option]; }

    /// The path is that of a number.
    MovableInput inputAt(const std::string& path) const;
    std::vector<MovableInput> rangedInputs() const;

    /// As assessed. An option with an error does not run.
    const std::vector<OptionFigures>& allFigures() const { return m_figures; }
    /// With the input at a value. It is put back afterwards.
    std::vector<OptionFigures> figuresWith(const MovableInput& input, double value);
    std::vector<OptionScore> scoresWith(const MovableInput& input, double value);

    /// Under the design as it now stands.
    OptionScore scoreFor(std::size_t option, const OptionFigures& figures) const;
    std::vector<OptionScore> scoresOf(std::span<const OptionFigures> allFigures) const;

    /// An option's target on another fabric. It is sound, and no sweep times it. Empty if its plan cannot run there.
    std::optional<Rung> targetOn(std::size_t option, const FabricModel& fabric) const;

    /// An option, with its cluster made for the job of one of its ladder's rungs. It is sound. An error is a clause.
    Result<OptionScore> scoreAt(std::size_t option, const Rung& rung) const;

private:
    MovableInput inputOf(const ParameterView& view) const;
    OptionFigures figuresAnew(std::size_t option, Reach reach);
    OptionFigures fleetAnew(std::size_t option, Reach reach);
    /// Of a service, as the design now stands. Empty if it has a fault, or its cluster does not work.
    std::optional<double> busyReplicasOf(std::size_t option);

    Design m_design;
    const Assessment& m_assessment;
    FabricCache& m_cache;
    std::vector<OptionFigures> m_figures;
    std::vector<std::size_t> m_firstAlike;
    /// As assessed. Zero for a job.
    std::vector<double> m_busyReplicas;
    /// For each option. They hold whatever the shared inputs are moved to.
    std::vector<std::vector<InputValue>> m_overrides;
    /// For each option that runs, its drawn cluster and the one that holds its job.
    std::vector<std::pair<SizedCluster, SizedCluster>> m_clusters;
};

/// The prospect if its steps take so many times as long.
OptionFigures slowedBy(OptionFigures figures, double factor, const Workload& workload);

} // namespace scalewright
