#pragma once

#include "views/common/Session.h"

#include <QWidget>

class QHBoxLayout;
class QLabel;
class QPushButton;
class QSlider;

namespace scalewright {

/// Sliders for the ranks, bandwidth, latency and MTBF of the option in view. A drag is one undoable edit.
class WhatIfSliders : public QWidget {
    Q_OBJECT

public:
    explicit WhatIfSliders(Session& session);

    void refresh();

private:
    struct Slider {
        /// Relative to the option.
        std::string path;
        QSlider* handle = nullptr;
        QLabel* reading = nullptr;
    };

    Slider addSlider(QHBoxLayout& row, const std::string& path, const std::function<double(double)>& valueOfFactor);
    double ranksAt(double factor) const;
    static void showFactor(const Slider& slider, double factor, const std::string& reading);

    Session& m_session;
    Slider m_ranks;
    Slider m_bandwidth;
    Slider m_latency;
    Slider m_mtbf;
    QPushButton* m_reset;
    int m_gesture = Document::noGesture;
    /// These are kept from the last result, so that the ranks can be dragged back from a size that cannot run.
    Count m_drawnRanks = 1;
    Count m_gpusPerNode = 1;
};

} // namespace scalewright
