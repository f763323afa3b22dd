#include "reports/ReadingJson.h"

#include <nlohmann/json.hpp>

namespace scalewright {
namespace {

using ReadingTree = nlohmann::ordered_json;

template <class T>
ReadingTree saidOrNull(const std::optional<T>& value) {
    return value ? ReadingTree(*value) : ReadingTree();
}

ReadingTree runsSummary(const std::vector<CollectiveRun>& runs) {
    ReadingTree list = ReadingTree::array();
    for (const CollectiveRun& run : runs) {
        list.push_back({{"collective", run.collective ? ReadingTree(nameOf(*run.collective)) : ReadingTree()},
                        {"ranks", saidOrNull(run.ranks)},
                        {"nodes", saidOrNull(run.nodes)},
                        {"device", run.device.empty() ? ReadingTree() : ReadingTree(run.device)},
                        {"rows", run.rows.size()},
                        {"peak_busbw_gbs", run.peakBusbw() / gigabytePerSecond}});
    }
    return {{"runs", list}};
}

} // namespace

std::string readingJson(const Reading& reading) {
    const ReadingTree json{
        {"format", reading.format}, {"warnings", reading.warnings}, {"summary", runsSummary(reading.collectiveRuns)}};
    return json.dump(2, ' ', false, ReadingTree::error_handler_t::replace) + "\n";
}

} // namespace scalewright
