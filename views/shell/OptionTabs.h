#pragma once

#include "views/common/Session.h"

#include <QWidget>

class QMenu;
class QTabBar;

namespace scalewright {

/// A tab for each option, and the commands that add, order and remove options.
class OptionTabs : public QWidget {
    Q_OBJECT

public:
    explicit OptionTabs(Session& session);

    QMenu* menu() const { return m_menu; }

private:
    void refresh();
    void add(const QString& label, Option option);
    void duplicate();
    void makeBaseline();
    void separateWorkload();
    void remove();

    Session& m_session;
    QTabBar* m_tabs;
    QMenu* m_menu;
    QAction* m_remove = nullptr;
    QAction* m_separate = nullptr;
};

} // namespace scalewright
