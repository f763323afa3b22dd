#pragma once

#include "views/common/Workspace.h"

class QLabel;
class QTabWidget;

namespace scalewright {

class FigureView;
class GoodputPage;
class ServicePages;
class TableView;
class WhatIfSliders;

/// The efficiency ladder as charts and as a table, with the goodput and the arithmetic at the job's own size.
class ScaleWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit ScaleWorkspace(Session& session);

    Inspection inspection() const override;
    bool reveal(const std::string& path) override;

protected:
    void refresh() override;

private:
    WhatIfSliders* m_sliders;
    FigureView* m_efficiency;
    FigureView* m_split;
    TableView* m_regimes;
    QLabel* m_note;
    TableView* m_ladder;
    TableView* m_derivation;
    TableView* m_plans;
    GoodputPage* m_goodput;
    QTabWidget* m_tabs;
    /// Shown in place of everything else if the workload is a service.
    ServicePages* m_fleet;
};

} // namespace scalewright
