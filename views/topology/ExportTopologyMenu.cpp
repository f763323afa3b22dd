#include "views/topology/ExportTopologyMenu.h"

#include "models/design/Ids.h"
#include "views/common/FileDialogs.h"
#include "views/common/Typing.h"

namespace scalewright {

ExportTopologyMenu::ExportTopologyMenu(Session& session, QWidget* window)
    : QMenu(tr("&Export Topology"), window), m_session(session) {
    for (const TopologyFormat& format : topologyFormats) {
        addAction(qText(format.title) + "…", this, [this, &format] { exportAs(format); });
    }
}

void ExportTopologyMenu::exportAs(const TopologyFormat& format) {
    commitTyping();
    const std::string title = format.suffix == "conf" ? "topology" : labelOf(m_session.option());
    const QString path =
        askWhereToSave(parentWidget(), tr("Export topology"), title, qText(format.title), qText(format.suffix));
    if (path.isEmpty()) {
        return;
    }
    const auto write = [path, &format, option = m_session.option(),
                        catalog = m_session.design().catalog](const std::stop_token& stop) {
        return writeWholeFile(path, [&](QIODevice& target) { return format.write(option, catalog, target, stop); });
    };
    const auto report = [this, path](const Result<>& written) {
        if (written) {
            Q_EMIT m_session.notice(tr("Wrote %1.").arg(path));
        } else {
            Q_EMIT m_session.failure(qText(written.error().message));
        }
    };
    if (format.paints) {
        report(write({}));
    } else {
        Q_EMIT m_session.notice(tr("Writing %1…").arg(path));
        m_writes.add(write, report);
    }
}

} // namespace scalewright
