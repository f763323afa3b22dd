#pragma once

#include "views/canvas/CanvasWorkspace.h"

namespace scalewright {

class TopologyWorkspace : public CanvasWorkspace {
    Q_OBJECT

public:
    explicit TopologyWorkspace(Session& session);

protected:
    std::vector<std::string> overviewPaths() const override;
};

} // namespace scalewright
