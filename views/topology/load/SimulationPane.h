#pragma once

#include "models/core/ParallelFor.h"
#include "models/project/JobQueue.h"
#include "views/common/Session.h"

#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;
class QVBoxLayout;

namespace scalewright {

class StaleVeil;

/// A page that simulates the option in view in the background, when it is first shown and then on request, and keeps
/// the result until the next time.
class SimulationPane : public QWidget {
    Q_OBJECT

public:
    void refresh();
    void focusStart();

protected:
    /// What a simulation is of.
    struct Subject {
        Design design;
        Assessment assessment;
        std::size_t option = 0;
    };
    /// Puts a result in place, on the GUI thread.
    using Keep = std::function<void()>;
    /// Runs on a thread of its own. It tells `progress` the share that is done, if it knows.
    using Simulate = std::function<Result<Keep>(const std::shared_ptr<const Subject>& subject, const Workers& workers,
                                                const std::function<void(double)>& progress)>;

    SimulationPane(Session& session, const QString& help, Simulate simulate);

    Session& session() const { return m_session; }
    /// It is dimmed while its result is out of date.
    QVBoxLayout& results() const { return *m_results; }

    /// Shows the kept result if `hasResult`, or else what the page is for. Returns the line for the top of the page.
    virtual std::string showResult(bool hasResult) = 0;

private:
    void startOrStop();
    void forget();
    bool isOutOfDate() const;

    Session& m_session;
    Simulate m_simulate;
    QPushButton* m_start;
    QProgressBar* m_progress;
    QLabel* m_status;
    QVBoxLayout* m_results;
    StaleVeil* m_veil = nullptr;
    /// What was last asked for, and what came of it. The outcome is empty until it has ended.
    std::optional<Design> m_asked;
    std::optional<Result<>> m_outcome;
    /// Whether this option has yet to be simulated for the first time.
    bool m_isNew = true;
    JobQueue m_jobs;
};

} // namespace scalewright
