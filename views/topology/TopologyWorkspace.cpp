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
    QPushButton* generate = makeButton(tr("New cluster…"), tr("Generate a fabric, or start from a known system."));
    connect(generate, &QPushButton::clicked, this, [this] {
        if (askForNewCluster(this, this->session())) {
            canvas().fit();
        }
    });
    addLeadingTool(generate);
}

std::vector<std::string> TopologyWorkspace::overviewPaths() const {
    return {pathOf(session().option()), pathOf(session().option()) + ".cluster"};
}

} // namespace scalewright
