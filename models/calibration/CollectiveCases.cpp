#include "models/calibration/CollectiveCases.h"

#include "models/calibration/TextTable.h"
#include "models/design/QuantityText.h"
#include "models/evidence/input/Fields.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <span>

namespace scalewright {
namespace {

/// Reads the cells of one row, and keeps the first fault.
class CaseReader {
public:
    CaseReader(const TextTable& table, std::size_t row) : m_table(table), m_row(row) {}

    Result<CollectiveCase> read() {
        CollectiveCase run{m_table.lineOf(m_row), std::string(cell("id")), std::string(cell("source")), system()};
        run.collective = static_cast<Collective>(
            choice("collective", std::span(collectiveNames).first(modelledCollectiveChoices().size())));
        const Count seats = run.system.nodes * run.system.gpusPerNode;
        run.ranks = count("ranks", maxGpus, seats);
        run.size = Bytes(number({.key = "size_bytes", .unit = Unit::Data, .max = 1e18}));
        if (!cell("time_us").empty()) {
            run.measured = microsecond * number({.key = "time_us", .min = 1e-6, .max = 1e15});
        }
        if (m_outcome && (run.ranks > seats || run.ranks < std::max<Count>(2, run.system.nodes))) {
            m_outcome = fail("ranks: {} cannot run a collective on {} of {}", countText(run.ranks),
                             counted(run.system.nodes, "node"), counted(run.system.gpusPerNode, "GPU"));
        }
        if (!m_outcome) {
            return fail("line {}: {}", run.line, m_outcome.error().message);
        }
        run.system.gpusPerNode = divideRoundingUp(run.ranks, run.system.nodes);
        return run;
    }

private:
    CaseSystem system() {
        constexpr std::array<std::string_view, 2> placements{"packed", "scattered"};
        constexpr std::array<std::string_view, 3> routings{"adaptive", "static", "ecmp"};
        constexpr std::array<std::string_view, 7> answers{"false", "no", "0", "unknown", "true", "yes", "1"};
        constexpr std::size_t firstYes = 4;
        CaseSystem system{std::string(cell("accelerator")), count("gpus_per_node", 1024)};
        system.scaleUpDomain = count("scale_up_domain", maxGpus, system.gpusPerNode);
        system.nodes = count("nodes", maxGpus);
        const bool isOneDomain = system.nodes == 1 || system.nodes * system.gpusPerNode <= system.scaleUpDomain;
        if (!isOneDomain || (system.nodes > 1 && !cell("nics_per_node").empty())) {
            system.nicsPerNode = count("nics_per_node", 1024);
            system.nicSpeed = gigabitPerSecond * number({.key = "nic_gbps", .min = 1e-3, .max = 1e6});
            system.transport = cell("fabric");
        }
        system.topology = cell("topology").empty() ? system.topology : std::string(cell("topology"));
        system.switchRadix = count("switch_radix", 65536, system.switchRadix);
        system.oversubscription =
            cell("oversubscription").empty() ? 1 : number({.key = "oversubscription", .min = 1, .max = 64});
        system.placement =
            cell("placement").empty() ? NodeOrder::Packed : static_cast<NodeOrder>(choice("placement", placements));
        system.routing =
            cell("routing").empty() || choice("routing", routings) == 0 ? Routing::Adaptive : Routing::Static;
        system.reducesInNetwork =
            !cell("in_network_reduction").empty() && choice("in_network_reduction", answers) >= firstYes;
        return system;
    }

    std::string_view cell(std::string_view column) const { return m_table.cell(m_row, column); }

    double number(const Parameter& rule) {
        const Result<double> value = m_table.number(m_row, rule);
        m_outcome = m_outcome.and_then([&] { return value.map([](double) {}); });
        return value.value_or(1);
    }

    Count count(std::string_view column, Count most, std::optional<Count> otherwise = {}) {
        if (otherwise && cell(column).empty()) {
            return *otherwise;
        }
        return static_cast<Count>(number({.key = column, .kind = ValueKind::WholeNumber, .min = 1, .max = real(most)}));
    }

    std::size_t choice(std::string_view column, std::span<const std::string_view> names) {
        const auto found = std::ranges::find(names, folded(cell(column)), folded);
        if (m_outcome && found == names.end()) {
            m_outcome = fail("{}: '{}' is not one of {}", column, excerpt(cell(column)), fmt::join(names, ", "));
        }
        return found == names.end() ? 0 : found - names.begin();
    }

    const TextTable& m_table;
    std::size_t m_row;
    Result<> m_outcome;
};

} // namespace

Result<std::vector<CollectiveCase>> readCollectiveCases(ByteSource bytes) {
    const auto table = TextTable::read(std::move(bytes), "collective");
    if (!table) {
        return passOn(table);
    }
    std::vector<CollectiveCase> cases;
    for (std::size_t row = 0; row < table->size(); ++row) {
        auto run = CaseReader(*table, row).read();
        if (!run) {
            return passOn(run);
        }
        cases.push_back(std::move(*run));
    }
    return cases;
}

} // namespace scalewright
