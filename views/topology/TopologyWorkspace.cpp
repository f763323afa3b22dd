#include "views/topology/TopologyWorkspace.h"

#include "models/design/Connect.h"
#include "models/project/BuiltIn.h"
#include "views/common/Style.h"
#include "views/topology/NewClusterDialog.h"

#include <QPushButton>

namespace scalewright {
namespace {

class ClusterDrawing : public GraphDrawing<Cluster, &Cluster::groups, &Cluster::bundles> {
public:
    explicit ClusterDrawing(const Session& session) : GraphDrawing(session, builtInLibrary().clusterPalette) {}

    Diagram diagram() const override {
        return topologyDiagram(session().option(), session().design().catalog, session().problems());
    }
    std::string boxesPath() const override { return pathOf(session().option()) + ".cluster.groups"; }
    std::string linksPath() const override { return pathOf(session().option()) + ".cluster.bundles"; }

    Result<std::string> link(Design& design, const std::string& from, const std::string& to) const override {
        return connect(graphIn(design), design.catalog, from, to);
    }

protected:
    Cluster& graphOf(Design& /*design*/, Option& option) const override { return option.cluster; }
};

} // namespace

TopologyWorkspace::TopologyWorkspace(Session& session)
    : CanvasWorkspace(session, tr("Topology"), "topology", std::make_unique<ClusterDrawing>(session),
                      "Press New cluster to generate a fabric, or drag nodes and switches in from above.") {
    QPushButton* generate = makeButton(tr("New cluster…"), tr("Generate a rail-optimized fabric that stays editable."));
    connect(generate, &QPushButton::clicked, this, &TopologyWorkspace::askForNewCluster);
    addLeadingTool(generate);
}

std::vector<std::string> TopologyWorkspace::overviewPaths() const {
    return {pathOf(session().option()), pathOf(session().option()) + ".cluster"};
}

void TopologyWorkspace::askForNewCluster() {
    const Catalog offered = offeredParts(session().design(), builtInLibrary().catalog);
    NewClusterDialog dialog(this, offered, !session().option().cluster.groups.empty());
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    std::string id = session().option().id;
    session().edit(tr("New Cluster"), [&](Design& design) {
        if (dialog.makesNewOption()) {
            id = unusedId(design.options, "option");
            design.options.push_back({.id = id, .workload = session().option().workload});
        }
        Option& option = *findById(design.options, id);
        option.name.clear();
        option.name = unusedName(design.options, dialog.optionName());
        option.ranks = 0;
        option.cluster = dialog.cluster();
        return Result<>();
    });
    session().showOption(id);
    canvas().fit();
}

} // namespace scalewright
