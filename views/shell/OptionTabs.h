#pragma once

#include "views/common/Session.h"

#include <QWidget>

class QLabel;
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
    /// Says why the figures below it are not simply those of the drawing.
    QLabel* m_caution;
    QAction* m_remove = nullptr;
    QAction* m_separate = nullptr;
};

} // namespace scalewright
