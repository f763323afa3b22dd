#include "views/shell/Rail.h"

#include "views/common/Style.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QToolButton>

#include <algorithm>

namespace scalewright {

Rail::Rail(std::vector<Workspace*> workspaces)
    : m_workspaces(std::move(workspaces)), m_actions(new QActionGroup(this)) {
    setObjectName("rail");
    auto* buttons = new QVBoxLayout(this);
    buttons->setContentsMargins(gap * 3 / 4, gap, gap * 3 / 4, gap);
    buttons->setSpacing(gap / 2);
    for (Workspace* workspace : m_workspaces) {
        QAction* action = m_actions->addAction(workspace->accessibleName());
        action->setCheckable(true);
        action->setIconVisibleInMenu(false);
        action->setShortcut(QString("Ctrl+%1").arg(m_actions->actions().size()));
        action->setToolTip(QString("%1 (%2)").arg(action->text(), action->shortcut().toString()));
        connect(action, &QAction::triggered, this, [this, workspace] { Q_EMIT chosen(workspace); });

        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        button->setIconSize({24, 24});
        button->setFixedSize(66, 56);
        buttons->addWidget(button);
    }
    buttons->addStretch();
}

QList<QAction*> Rail::workspaceActions() const {
    return m_actions->actions();
}

void Rail::choose(const Workspace* workspace) {
    m_actions->actions().at(std::ranges::find(m_workspaces, workspace) - m_workspaces.begin())->trigger();
}

void Rail::setTheme(Theme theme) {
    std::size_t index = 0;
    for (QAction* action : m_actions->actions()) {
        action->setIcon(
            iconNamed(m_workspaces[index++]->icon(), colourOf(Ink::Muted, theme), colourOf(Ink::Accent, theme)));
    }
}

} // namespace scalewright
