#pragma once

#include "views/common/Session.h"

#include <QLabel>

#include <map>

namespace scalewright {

/// Says that the option in view still has the parallel plan that it had for another model. Otherwise it is hidden.
class KeptPlanHint : public QLabel {
    Q_OBJECT

public:
    explicit KeptPlanHint(Session& session);

    /// Takes the plan of the option in view as meant for its present model.
    void settle();

private:
    struct Planned {
        std::string workload;
        std::string model;
        ParallelPlan plan;
    };

    void refresh();

    const Session& m_session;
    /// By option: the model that it had when its plan was last changed.
    std::map<std::string, Planned> m_planned;
};

} // namespace scalewright
