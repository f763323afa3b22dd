#pragma once

#include "models/core/ParallelFor.h"
#include "models/decision/Assess.h"
#include "models/decision/whatif/MapRequest.h"

namespace scalewright {

/// How a job scales at one point.
struct CellScaling {
    Seconds step;
    double efficiency = 1;
    double efficiencyTarget = 0;
    Constraint bottleneck = Constraint::Compute;
    ParallelPlan plan;
};

/// The option as an assessment finds it, with the map's two inputs set and nothing else changed. Work that is measured
/// by the baseline option, as a stated utilisation is, stays that of the baseline as designed.
struct MapCell {
    /// A sentence. Empty if the option runs there.
    std::string whyNot;
    /// Empty for a service, or if it does not run.
    std::optional<CellScaling> scaling;
    /// The metric that colours the map, if the option has it there.
    std::optional<double> figure;
    /// In a map of the winner, the id of the option to choose. Empty if none passes.
    std::string winner;

    bool runs() const { return whyNot.empty(); }
};

struct BoundaryMap {
    MapRequest request;
    /// A row at a time, from the lowest y.
    std::vector<MapCell> cells;
    /// Only every so many columns and rows are known yet. A finished map has 1.
    std::size_t stride = 1;

    std::size_t columns() const { return request.x.values.size(); }
    std::size_t rows() const { return request.y.values.size(); }
    /// The known cell that stands for this one.
    const MapCell& at(std::size_t column, std::size_t row) const {
        return cells[row / stride * stride * columns() + column / stride * stride];
    }
};

/// Draws a map in passes, each with twice the resolution of the last. No cell is worked out twice.
class MapSampler {
public:
    /// Requires a request that was made for this design, and the design's study. `library` has the parts that rewiring
    /// may take, and must outlive this. `plans` may hold those of an earlier map.
    MapSampler(Design design, std::shared_ptr<const Study> study, MapRequest request, const Catalog& library,
               std::shared_ptr<PlanCache> plans = std::make_shared<PlanCache>());
    ~MapSampler();
    MapSampler(const MapSampler&) = delete;
    MapSampler& operator=(const MapSampler&) = delete;

    /// Runs the next pass. Returns false if the map was finished already, or if it is stopped.
    bool sharpen(const Workers& workers = {});
    /// Requires a pass that was not stopped.
    const BoundaryMap& map() const { return m_map; }

private:
    class Line;

    Design m_design;
    std::shared_ptr<const Study> m_study;
    const Catalog& m_library;
    std::shared_ptr<PlanCache> m_plans;
    BoundaryMap m_map;
    /// The input that is slower to change is set once for a whole line of cells.
    bool m_linesAreColumns;
    std::vector<std::unique_ptr<Line>> m_lines;
    bool m_hasStarted = false;
};

/// Every pass at once. It fails only if it is stopped.
Result<BoundaryMap> drawMap(const Design& design, std::shared_ptr<const Study> study, MapRequest request,
                            const Catalog& library, const Workers& workers = {});

/// Adds a copy of the map's option that alone has the values of a cell. Fails if an option cannot hold one of them.
Result<> keepCell(Design& design, const MapRequest& request, std::size_t column, std::size_t row);

} // namespace scalewright
