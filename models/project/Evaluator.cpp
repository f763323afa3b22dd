#include "models/project/Evaluator.h"

namespace scalewright {

Result<Evaluation> evaluate(const Project& project, FabricCache& cache, const std::stop_token& stop) {
    return assess(project.design, project.readings(), cache, stop).map([&](Assessment&& assessment) {
        return Evaluation{project.design, std::move(assessment)};
    });
}

Evaluator::Evaluator(const Document& document, Function function)
    : m_document(document), m_function(std::move(function)) {
    connect(&document, &Document::changed, this, &Evaluator::start);
    connect(&document, &Document::replaced, this, [this] {
        m_latest.reset();
        Q_EMIT resultChanged();
    });
    start();
}

void Evaluator::start() {
    m_jobs.cancel();
    setState(State::Running);
    m_jobs.add([this, snapshot = m_document.project()](
                   const std::stop_token& stop) { return m_function(snapshot, m_cache, stop); },
               [this](Result<Evaluation> result) {
                   if (result) {
                       m_latest = std::move(*result);
                       Q_EMIT resultChanged();
                   }
                   setState(result ? State::Current : State::Cancelled);
               });
}

void Evaluator::cancel() {
    if (m_state == State::Running) {
        m_jobs.cancel();
        setState(State::Cancelled);
    }
}

void Evaluator::setState(State state) {
    if (std::exchange(m_state, state) != state) {
        Q_EMIT stateChanged();
    }
}

} // namespace scalewright
