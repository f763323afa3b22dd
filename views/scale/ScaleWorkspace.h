#pragma once

#include "views/common/Workspace.h"

class QLabel;
class QTabWidget;

namespace scalewright {

class GoodputPage;
class LadderPage;
class ServicePages;
class SliderBank;
class PassageView;
class TableView;

/// Sliders above the ladders of all options, the boundary map, and the details of the option in view.
class ScaleWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit ScaleWorkspace(Session& session);

    Inspection inspection() const override;
    bool reveal(const std::string& path) override;

protected:
    void refresh() override;

private:
    void showTab();

    SliderBank* m_sliders;
    LadderPage* m_chart;
    QLabel* m_note;
    PassageView* m_ladder;
    TableView* m_derivation;
    TableView* m_plans;
    GoodputPage* m_goodput;
    QTabWidget* m_tabs;
    /// Shown in place of everything else if the workload is a service.
    ServicePages* m_fleet;
};

} // namespace scalewright
