#pragma once

#include "views/canvas/CanvasWorkspace.h"

class QLabel;

namespace scalewright {

class TableView;

/// The cluster's drawing, with the fabric's figures and the load on its links.
class TopologyWorkspace : public CanvasWorkspace {
    Q_OBJECT

public:
    explicit TopologyWorkspace(Session& session);

protected:
    std::vector<std::string> overviewPaths() const override;
    void refresh() override;

private:
    QWidget* makeFacts();
    void showFaultTools();

    QLabel* m_finding;
    TableView* m_figures;
    QWidget* m_facts = nullptr;
    QPushButton* m_fail = nullptr;
    QPushButton* m_repair = nullptr;
};

} // namespace scalewright
