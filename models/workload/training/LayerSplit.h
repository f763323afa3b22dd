#pragma once

#include "models/design/workload/Plan.h"

#include <algorithm>

namespace scalewright {

/// How a model's layers are divided among the pipeline's stages. If they do not divide evenly, the last stage is the
/// first to get one fewer, since it has the output layer. The stages at the front come next, since they hold the most
/// activations.
class LayerSplit {
public:
    LayerSplit(Count layers, const ParallelPlan& plan) : m_stages(plan.pipeline) {
        const bool setsFirst = m_stages > 1 && plan.firstStageLayers > 0;
        const bool setsLast = m_stages > 1 && plan.lastStageLayers > 0;
        const Count open = m_stages - (setsFirst ? 1 : 0) - (setsLast ? 1 : 0);
        const Count left = layers - (setsFirst ? plan.firstStageLayers : 0) - (setsLast ? plan.lastStageLayers : 0);
        m_isPossible = open > 0 ? left >= open : left == 0;
        m_even = open > 0 ? left / open : 0;
        m_firstLong = m_stages - 1 - (open > 0 ? left % open : 0);
        m_first = setsFirst ? plan.firstStageLayers : m_even + (m_firstLong <= 0 && m_stages > 1 ? 1 : 0);
        m_last = setsLast ? plan.lastStageLayers : m_even;
    }

    /// Whether every stage has a layer, and every layer a stage.
    bool isPossible() const { return m_isPossible; }

    Count layersOf(Count stage) const {
        if (stage == m_stages - 1) {
            return m_last;
        }
        return stage == 0 ? m_first : m_even + (stage >= m_firstLong ? 1 : 0);
    }

    /// The stage nearest the front that has a layer more than the even share; the last stage if none has.
    Count firstLongStage() const { return m_firstLong; }

    /// The most layers in any stage before the last. Zero if there is only one stage.
    Count mostBeforeLast() const { return m_stages > 1 ? std::max(m_first, layersOf(m_stages - 2)) : 0; }

private:
    Count m_stages;
    bool m_isPossible = false;
    Count m_even = 0;
    Count m_firstLong = 0;
    Count m_first = 0;
    Count m_last = 0;
};

} // namespace scalewright
