#include "reports/exports/ExportText.h"
#include "reports/exports/TopologyExport.h"

#include <iterator>

namespace scalewright {
namespace {

constexpr std::size_t bytesPerWrite = std::size_t{1} << 16;

/// Ids and members' names hold no comma or quote, but a spreadsheet takes one that starts with a sign for a formula.
std::string cableCell(const std::string& name) {
    return name.find_first_of("+-@") == 0 ? "'" + name : name;
}

} // namespace

Result<> writeCableList(const Option& option, const Catalog& catalog, QIODevice& target, const std::stop_token& stop) {
    const Cluster& cluster = option.cluster;
    const auto wired = wireForExport(cluster, catalog);
    if (!wired) {
        return passOn(wired);
    }
    std::string text = "bundle,cable,from,from_port,to,to_port,speed_gbps,length_m,network\n";
    std::vector<std::uint32_t> portsUsed(wired->vertices);
    for (std::size_t index = 0; index < cluster.bundles.size(); ++index) {
        const Bundle& bundle = cluster.bundles[index];
        const WiredBundle& laid = wired->bundles[index];
        const auto nameAt = [&](std::size_t group, Vertex vertex) {
            return cableCell(memberName(cluster.groups[group], vertex - wired->firstVertex[group]));
        };
        const std::string id = cableCell(bundle.id);
        const std::string ending = fmt::format("{:.6g},{:.6g},{}", laid.speed / gigabitPerSecond, bundle.length.value,
                                               bundle.network == Network::Compute ? "compute" : "storage");
        Count number = 0;
        for (const CableRun& run : laid.runs) {
            const std::string from = nameAt(laid.fromGroup, run.from);
            const std::string to = nameAt(laid.toGroup, run.to);
            for (std::uint32_t cable = 0; cable < run.cables; ++cable) {
                const std::uint32_t fromPort = ++portsUsed[run.from];
                const std::uint32_t toPort = ++portsUsed[run.to];
                fmt::format_to(std::back_inserter(text), "{},{},{},{},{},{},{}\n", id, number++, from, fromPort, to,
                               toPort, ending);
            }
            if (stop.stop_requested()) {
                return cancelled();
            }
            if (auto written = text.size() < bytesPerWrite ? Result<>() : flushText(text, target); !written) {
                return written;
            }
        }
    }
    return flushText(text, target);
}

} // namespace scalewright
