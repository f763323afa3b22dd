#include "models/decision/whatif/BoundaryMap.h"

#include "models/decision/sizing/ApplyRules.h"
#include "models/decision/whatif/MainJob.h"
#include "models/design/inputs/KeepAsOption.h"

#include <fmt/ranges.h>

#include <bit>

namespace scalewright {
namespace {

/// What must be worked out again when an input moves, from the least to the most.
enum class Upheaval { Step, Baseline, GrownCluster, Drawing, Rewiring };

Upheaval upheavalOf(const MapAxis& axis) {
    if (axis.parameter->isComputed) {
        return Upheaval::Rewiring;
    }
    const bool isOfOption = isWithin(axis.path, "options");
    if (isWithin(axis.path, "catalog") || (isOfOption && axis.path.find(".cluster.") != std::string::npos)) {
        return Upheaval::Drawing;
    }
    if (isOfOption) {
        return axis.parameter->key == "ranks" ? Upheaval::GrownCluster : Upheaval::Step;
    }
    return Upheaval::Baseline;
}

bool isOfTheWork(const MapAxis& axis) {
    return !isWithin(axis.path, "options") && !isWithin(axis.path, "catalog");
}

/// An option's terms and orders do bear on the others: its lead time on the day that the work starts, and its rent on
/// theirs.
bool leavesRivalsAlone(const MapAxis& axis, const Option& option) {
    return std::ranges::any_of(std::array{"ranks", "what_if", "plan", "serving", "spares", "cluster"},
                               [&](const char* key) { return isWithin(axis.path, joinPath(pathOf(option), key)); });
}

CellScaling scalingOf(const Rung& rung, const Design& design) {
    return {rung.step.total(), rung.efficiency, design.limits.efficiencyTarget, rung.bottleneck, rung.plan};
}

bool needsOnlyTheStep(const MapRequest& request) {
    return request.colour == byBottleneck || request.colour == "efficiency" || request.colour == "step_time";
}

MapCell cellOfAssessed(const OptionAssessment& assessed, const Design& design, const Metric* metric) {
    if (!assessed.isSound()) {
        const Problem* error = firstError(assessed.problems);
        return {.whyNot = error ? error->message : "It cannot be timed."};
    }
    const Ladder* ladder = assessed.work.ladder();
    const std::optional<MetricValue> figure = metric ? metric->read(assessed) : std::nullopt;
    return {.scaling = ladder ? std::optional(scalingOf(ladder->target, design)) : std::nullopt,
            .figure = figure ? std::optional(figure->value) : std::nullopt};
}

} // namespace

/// The cells that share one value of the slower input. One thread at a time may use it.
class MapSampler::Line {
public:
    Line(const MapSampler& sampler, const MapAxis& axis, double value)
        : m_sampler(sampler), m_request(sampler.m_map.request), m_axis(axis), m_value(value),
          m_design(sampler.m_design),
          m_index(static_cast<std::size_t>(findById(m_design.options, m_request.optionId) - m_design.options.data())),
          m_isSet(set(m_design, axis, value)) {
        m_cache.runs().plans = sampler.m_plans;
    }

    MapCell cellAt(const MapAxis& axis, double value, const std::stop_token& stop) {
        const bool redraws = upheavalOf(axis) >= Upheaval::Drawing;
        std::optional<Design> copy = redraws ? std::optional(m_design) : std::nullopt;
        Design& design = redraws ? *copy : m_design;
        if (const Result<> isSet = m_isSet.and_then([&] { return set(design, axis, value); }); !isSet) {
            return {.whyNot = isSet.error().message + "."};
        }
        const Option& option = design.options[m_index];
        if (!needsOnlyTheStep(m_request) || !hasSteppedJob(design, option)) {
            return assessedCell(design, axis, value, stop);
        }
        if (redraws || m_sizes == nullptr) {
            m_sizes = &m_cache.fabrics().sizesOf(option.cluster, design.catalog);
        }
        const Result<Rung> rung = timeMainJob(design, option, *m_sampler.m_study, *m_sizes, m_cache.runs(), stop);
        if (!rung) {
            return {.whyNot = rung.error().message};
        }
        MapCell cell{.scaling = scalingOf(*rung, design)};
        if (m_request.colour != byBottleneck) {
            cell.figure = m_request.colour == "efficiency" ? rung->efficiency : rung->step.total().value;
        }
        return cell;
    }

private:
    /// No check across inputs reads one that leaves the drawing alone.
    Result<> set(Design& design, const MapAxis& axis, double value) const {
        return setValue(design, axis.path, value).and_then([&] {
            return upheavalOf(axis) >= Upheaval::Drawing ? settleEdit(m_sampler.m_design, design, m_sampler.m_library)
                                                         : Result<>();
        });
    }

    /// The work is that of the options as they are designed, with only the inputs of the work itself moved.
    const PlanBasis& basisAt(const MapAxis& axis, double value, const std::stop_token& stop) {
        if (!m_basis || isOfTheWork(axis)) {
            Design work = m_sampler.m_design;
            for (const auto& [moved, to] : {std::pair{&m_axis, m_value}, {&axis, value}}) {
                if (isOfTheWork(*moved)) {
                    setUnchecked(*findParameter(work, moved->path), to);
                }
            }
            m_basis = basisOf(work, *m_sampler.m_study, m_cache, stop);
        }
        return *m_basis;
    }

    MapCell assessedCell(const Design& design, const MapAxis& axis, double value, const std::stop_token& stop) {
        const Study& study = *m_sampler.m_study;
        PlanBasis basis = basisAt(axis, value, stop);
        const bool isBasisOfCell = basis.units.empty(); // No option runs as designed, though one may here.
        if (isBasisOfCell) {
            basis = basisOf(design, study, m_cache, stop);
        }
        const Sizes sizes = m_request.colour == "knee_ranks" ? Sizes::WholeLadder : Sizes::OnlyItsOwn;
        const auto assessed = [&](std::size_t index) {
            return assessAlone(design, index, study, basis, sizes, m_cache, stop);
        };
        if (m_request.colour != byWinner) {
            return cellOfAssessed(assessed(m_index), design, m_request.metric());
        }
        const bool knowsRivals =
            !m_options.empty() && !isBasisOfCell && leavesRivalsAlone(axis, design.options[m_index]);
        m_options.resize(design.options.size());
        for (std::size_t index = 0; index < m_options.size(); ++index) {
            if (index == m_index || !knowsRivals) {
                m_options[index] = assessed(index);
            }
        }
        MapCell cell = cellOfAssessed(m_options[m_index], design, nullptr);
        const OptionAssessment* choice = choiceAmong(m_options);
        cell.winner = choice ? choice->id : "";
        return cell;
    }

    const MapSampler& m_sampler;
    const MapRequest& m_request;
    const MapAxis& m_axis;
    double m_value;
    Design m_design;
    std::size_t m_index;
    Result<> m_isSet;
    AssessCache m_cache;
    ClusterSizes* m_sizes = nullptr;
    std::optional<PlanBasis> m_basis;
    /// In a map of the winner, every option at the last cell.
    std::vector<OptionAssessment> m_options;
};

MapSampler::MapSampler(Design design, std::shared_ptr<const Study> study, MapRequest request, const Catalog& library,
                       std::shared_ptr<PlanCache> plans)
    : m_design(std::move(design)), m_study(std::move(study)), m_library(library), m_plans(std::move(plans)),
      m_map{std::move(request)}, m_linesAreColumns(upheavalOf(m_map.request.x) > upheavalOf(m_map.request.y)),
      m_lines(m_linesAreColumns ? m_map.columns() : m_map.rows()) {
    m_design.explorer = {};
    m_map.cells.resize(m_map.columns() * m_map.rows());
}

MapSampler::~MapSampler() = default;

bool MapSampler::sharpen(const Workers& workers) {
    if (m_hasStarted && m_map.stride == 1) {
        return false;
    }
    constexpr std::size_t firstSteps = 4;
    const std::size_t stride =
        m_hasStarted ? m_map.stride / 2
                     : std::bit_ceil((std::max(m_map.columns(), m_map.rows()) + firstSteps - 1) / firstSteps);
    const MapAxis& slow = m_linesAreColumns ? m_map.request.x : m_map.request.y;
    const MapAxis& quick = m_linesAreColumns ? m_map.request.y : m_map.request.x;
    parallelFor((m_lines.size() + stride - 1) / stride, workers, [&](std::size_t task) {
        const std::size_t line = task * stride;
        const bool isNew = m_lines[line] == nullptr;
        if (isNew) {
            m_lines[line] = std::make_unique<Line>(*this, slow, slow.values[line]);
        }
        for (std::size_t along = isNew ? 0 : stride; along < quick.values.size() && !workers.stop.stop_requested();
             along += isNew ? stride : 2 * stride) {
            const std::size_t index =
                m_linesAreColumns ? along * m_map.columns() + line : line * m_map.columns() + along;
            m_map.cells[index] = m_lines[line]->cellAt(quick, quick.values[along], workers.stop);
        }
        if (stride == 1) {
            m_lines[line].reset();
        }
    });
    m_hasStarted = true;
    m_map.stride = stride;
    return !workers.stop.stop_requested();
}

Result<BoundaryMap> drawMap(const Design& design, std::shared_ptr<const Study> study, MapRequest request,
                            const Catalog& library, const Workers& workers) {
    MapSampler sampler(design, std::move(study), std::move(request), library);
    while (sampler.sharpen(workers)) {
    }
    return workers.stop.stop_requested() ? cancelled() : Result<BoundaryMap>(sampler.map());
}

Result<> keepCell(Design& design, const MapRequest& request, std::size_t column, std::size_t row) {
    std::vector<MovedInput> moved;
    std::vector<std::string> names;
    for (const auto& [axis, index] : {std::pair{&request.x, column}, {&request.y, row}}) {
        if (const double value = axis->values[index]; value != axis->own) {
            moved.push_back({axis->path, value});
            names.push_back(fmt::format("{} {}", axis->parameter->label, exactText(value, axis->unit())));
        }
    }
    const std::string name =
        fmt::format("{}, {}", labelOf(*findById(design.options, request.optionId)), fmt::join(names, ", "));
    return keepAsOption(design, request.optionId, moved)
        .and_then([&](const std::vector<std::string>& notKept) -> Result<> {
            if (!notKept.empty()) {
                return fail(
                    "An option cannot have its own {}, so the point was not kept. Change that for the whole project.",
                    notKept.front());
            }
            design.options.back().name = unusedName(design.options, name);
            return {};
        });
}

} // namespace scalewright
