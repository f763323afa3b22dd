#include "views/topology/FaultEdits.h"

#include "models/design/cluster/Faults.h"

namespace scalewright {

QString faultCommandText(const Cluster& cluster, const Selection& selection, std::optional<Count> member) {
    const Group* group = selection.boxes.empty() ? nullptr : findById(cluster.groups, *selection.boxes.begin());
    if (group && member) {
        return (covers(group->failed, *member) ? QObject::tr("Repair no. %1") : QObject::tr("Fail no. %1"))
            .arg(*member);
    }
    return selection.boxes.empty() && !selection.links.empty() ? QObject::tr("Degrade one") : QObject::tr("Fail one");
}

void failSelected(Session& session, const Selection& selection, std::optional<Count> member) {
    if (selection.empty()) {
        Q_EMIT session.notice(
            QObject::tr("Select a group to fail one of its members, or a bundle to degrade one of its cables."));
        return;
    }
    session.edit(faultCommandText(session.option().cluster, selection, member), [&](Design& design) -> Result<> {
        Cluster& cluster = session.optionIn(design).cluster;
        for (const std::string& id : selection.boxes) {
            Group& group = *findById(cluster.groups, id);
            const Count index = member && selection.boxes.size() == 1 ? *member : firstUncovered(group.failed);
            if (index >= group.count()) {
                return fail("All of {} are down already.", labelOf(group));
            }
            toggleIndex(group.failed, index);
        }
        for (const std::string& id : selection.links) {
            std::vector<IndexRange>& degraded = findById(cluster.bundles, id)->degraded;
            toggleIndex(degraded, firstUncovered(degraded));
        }
        return {};
    });
}

void repairAll(Session& session) {
    session.edit(QObject::tr("Repair All"), [&](Design& design) {
        Cluster& cluster = session.optionIn(design).cluster;
        cluster = withoutFaults(cluster);
        return Result<>();
    });
}

} // namespace scalewright
