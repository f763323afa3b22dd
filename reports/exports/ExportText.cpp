#include "reports/exports/ExportText.h"

#include "models/core/Ids.h"

#include <QIODevice>

namespace scalewright {

Result<> flushText(std::string& text, QIODevice& target) {
    if (target.write(text.data(), std::ssize(text)) != std::ssize(text)) {
        return fail("it cannot be written ({})", target.errorString().toStdString());
    }
    text.clear();
    return {};
}

Result<WiredCluster> wireForExport(const Cluster& cluster, const Catalog& catalog) {
    if (cluster.groups.empty()) {
        return fail("nothing is drawn in this option");
    }
    for (const Bundle& bundle : cluster.bundles) {
        const Group& from = *findById(cluster.groups, bundle.from);
        const Group& to = *findById(cluster.groups, bundle.to);
        if (const auto fits = checkFit(bundle, from, to); !fits) {
            return fail("the links from {} to {} cannot be laid: {}", labelOf(from), labelOf(to), fits.error().message);
        }
    }
    return wire(cluster, catalog);
}

} // namespace scalewright
