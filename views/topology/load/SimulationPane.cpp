#include "views/topology/load/SimulationPane.h"

#include "views/common/StaleVeil.h"
#include "views/common/Style.h"
#include "views/common/Typing.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace scalewright {

SimulationPane::SimulationPane(Session& session, const QString& help, Simulate simulate)
    : m_session(session), m_simulate(std::move(simulate)), m_start(makeButton({}, help)), m_progress(new QProgressBar),
      m_status(makeLabel(LabelRole::Body)), m_results(new QVBoxLayout) {
    m_start->setProperty("role", "primary");
    m_progress->setAccessibleName(tr("Progress of the simulation"));
    m_progress->setTextVisible(false);
    m_progress->setFixedWidth(20 * gap);
    m_status->setObjectName("simulationStatus");
    auto* head = new QHBoxLayout;
    head->setSpacing(gap);
    head->addWidget(m_start);
    head->addWidget(m_progress);
    head->addWidget(m_status, 1);
    auto* body = new QWidget;
    body->setLayout(m_results);
    m_results->setContentsMargins(0, 0, 0, 0);
    m_veil = new StaleVeil(body);
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(0, 0, 0, 0);
    rows->addLayout(head);
    rows->addWidget(body, 1);

    connect(m_start, &QPushButton::clicked, this, [this] {
        commitTyping();
        startOrStop();
    });
    connect(&session.document(), &Document::changed, this, [this] {
        if (m_jobs.isBusy() && isOutOfDate()) {
            forget();
        }
    });
    connect(&session, &Session::optionSwitched, this, [this] {
        m_isNew = true;
        forget();
    });
}

void SimulationPane::focusStart() {
    m_start->setFocus();
}

bool SimulationPane::isOutOfDate() const {
    return m_asked && *m_asked != m_session.design();
}

void SimulationPane::forget() {
    m_jobs.cancel();
    m_asked.reset();
    m_outcome.reset();
    if (isVisible()) {
        refresh();
    }
}

void SimulationPane::startOrStop() {
    if (m_jobs.isBusy()) {
        forget();
        return;
    }
    m_isNew = false;
    m_asked = m_session.design();
    m_outcome.reset();
    m_progress->setRange(0, 0);
    const auto option = static_cast<std::size_t>(&m_session.option() - m_session.design().options.data());
    const auto known = m_session.evaluator().isCurrent() ? std::optional(*m_session.evaluation()) : std::nullopt;
    m_jobs.add(
        [this, known, option, project = m_session.document().project()](const std::stop_token& stop) {
            const auto showProgress = [&](double done) {
                m_jobs.report(stop, [this, done] {
                    m_progress->setRange(0, 100);
                    m_progress->setValue(static_cast<int>(100 * done));
                });
            };
            AssessCache cache;
            return (known ? *known : evaluate(project, cache, stop)).and_then([&](const Evaluation& evaluation) {
                return m_simulate(std::make_shared<const Subject>(evaluation.design, evaluation.assessment, option),
                                  {stop}, showProgress);
            });
        },
        [this](const Result<Keep>& result) {
            m_outcome = result.map([](const Keep& keep) { keep(); });
            refresh();
        });
    refresh();
}

void SimulationPane::refresh() {
    const OptionAssessment* assessed = m_session.evaluator().isCurrent() ? m_session.assessed() : nullptr;
    if (m_isNew && !m_jobs.isBusy() && assessed != nullptr && assessed->isSound()) {
        startOrStop();
        return;
    }
    const bool isBusy = m_jobs.isBusy();
    const bool hasResult = m_outcome && m_outcome->has_value();
    std::string status = showResult(hasResult);
    if (isBusy) {
        status = "Simulating…";
    } else if (hasResult && isOutOfDate()) {
        status = "The design has changed since this simulation.";
    } else if (m_outcome && !hasResult && !isOutOfDate()) {
        status = m_outcome->error().message;
    }
    m_status->setText(qText(status));
    m_start->setText(isBusy ? tr("Stop") : tr("Simulate"));
    m_progress->setVisible(isBusy);
    m_veil->setStale(hasResult && isOutOfDate());
}

} // namespace scalewright
