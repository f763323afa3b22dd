#include "views/workload/ShareMenu.h"

#include "models/core/Ids.h"
#include "models/project/Templates.h"
#include "models/workload/WorkloadTemplate.h"
#include "reports/drawing/Pen.h"
#include "views/common/Style.h"
#include "views/common/Typing.h"

namespace scalewright {

ShareMenu::ShareMenu(Session& session, QWidget* parent) : QMenu(tr("Share"), parent), m_session(session) {
    connect(this, &QMenu::aboutToShow, this, &ShareMenu::fill);
}

void ShareMenu::change(const QString& label, const std::function<void(Design&, Option&)>& apply) {
    commitTyping();
    const bool isDone = m_session.edit(label, [&](Design& design) {
        apply(design, m_session.optionIn(design));
        return Result<>();
    });
    if (isDone) {
        Q_EMIT m_session.notice(
            tr("The shared day, with each workload's size and daily profile, is under Decision > Sizing."));
    }
}

void ShareMenu::fill() {
    clear();
    const Option& option = m_session.option();
    for (const Workload& workload : m_session.design().workloads) {
        if (workload.id == option.workload) {
            continue;
        }
        QAction* action = addAction(withoutMnemonics(qText(labelOf(workload))));
        action->setCheckable(true);
        action->setChecked(std::ranges::count(option.tenants, workload.id, &Tenant::workload) > 0);
        connect(action, &QAction::triggered, this, [this, id = workload.id](bool shares) {
            change(shares ? tr("Share the Cluster") : tr("Stop Sharing"), [&](Design& design, Option& own) {
                std::erase_if(own.tenants, [&](const Tenant& tenant) { return tenant.workload == id; });
                if (shares) {
                    addTenant(design, own, id);
                }
            });
        });
    }
    addSeparator();
    for (const auto* templates : {&workloadTemplates(), &serviceTemplates()}) {
        for (const Design& pattern : *templates) {
            addAction(tr("New: %1").arg(qText(pattern.name)), this, [this, &pattern] {
                change(tr("Share the Cluster"),
                       [&](Design& design, Option& own) { addTenantFromTemplate(design, own, pattern); });
            });
        }
    }
}

} // namespace scalewright
