#include "views/workload/KeptPlanHint.h"

#include "views/common/Style.h"

namespace scalewright {

KeptPlanHint::KeptPlanHint(Session& session) : m_session(session) {
    setObjectName("keptPlanHint");
    setProperty("role", "warning");
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    connect(&session.document(), &Document::replaced, this, [this] {
        m_planned.clear();
        refresh();
    });
    connect(&session, &Session::changed, this, &KeptPlanHint::refresh);
    hide();
}

void KeptPlanHint::settle() {
    m_planned.erase(m_session.option().id);
    refresh();
}

void KeptPlanHint::refresh() {
    QString hint;
    for (const Option& option : m_session.design().options) {
        const Phase* transformer = transformerOf(m_session.design(), option);
        if (transformer == nullptr || option.replanning == Replanning::EverySize) {
            m_planned.erase(option.id);
            continue;
        }
        const Planned now{option.workload, transformer->model.name, option.plan};
        Planned& was = m_planned.try_emplace(option.id, now).first->second;
        if (was.plan != now.plan || was.workload != now.workload) {
            was = now;
        }
        if (&option == &m_session.option() && was.model != now.model) {
            hint = tr("This parallel plan was set for %1. Press “Find best plan” to check it for %2.")
                       .arg(qText(was.model), qText(now.model));
        }
    }
    setText(hint);
    setVisible(!hint.isEmpty());
}

} // namespace scalewright
