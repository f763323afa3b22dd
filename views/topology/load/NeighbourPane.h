#pragma once

#include "reports/content/Passage.h"
#include "views/topology/load/SimulationPane.h"

class QTabWidget;

namespace scalewright {

class PassageView;

/// The demand's jobs together: what placement is worth, and how far the network can be oversubscribed.
class NeighbourPane : public SimulationPane {
    Q_OBJECT

public:
    explicit NeighbourPane(Session& session);

protected:
    std::string showResult(bool hasResult) override;

private:
    QTabWidget* m_tabs;
    PassageView* m_placement;
    PassageView* m_ratios;
    Passages m_placementFound;
    Passages m_ratiosFound;
};

} // namespace scalewright
