#pragma once

#include "views/canvas/CanvasWorkspace.h"

namespace scalewright {

class FigureView;

class WorkloadWorkspace : public CanvasWorkspace {
    Q_OBJECT

public:
    explicit WorkloadWorkspace(Session& session);

protected:
    std::vector<std::string> overviewPaths() const override;
    void refresh() override;

private:
    FigureView* m_timeline;
};

} // namespace scalewright
