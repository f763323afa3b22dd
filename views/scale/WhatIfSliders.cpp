#include "views/scale/WhatIfSliders.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/design/inputs/Parameters.h"
#include "views/common/Style.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QSlider>

#include <algorithm>
#include <cmath>

namespace scalewright {
namespace {

constexpr int notchesPerDoubling = 4;
constexpr double mostGrowth = 16;

int notchOf(double factor) {
    return static_cast<int>(std::lround(std::log2(factor) * notchesPerDoubling));
}

/// The factor is rounded to three digits, so that the stored value is the one shown.
double factorAt(int notch) {
    return *parseQuantity(roundedText(std::exp2(static_cast<double>(notch) / notchesPerDoubling), Unit::None),
                          Unit::None);
}

std::string factorText(double factor, const std::string& figure) {
    const std::string times = "×" + roundedText(factor, Unit::None);
    if (figure.empty() || factor == 1) {
        return figure.empty() ? times : figure;
    }
    return fmt::format("{} ({})", figure, times);
}

} // namespace

WhatIfSliders::WhatIfSliders(Session& session)
    : m_session(session), m_reset(makeButton(tr("Reset"), tr("Go back to the cluster as it is drawn."))) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(3 * gap);
    m_ranks = addSlider(*row, "ranks", [this](double factor) { return ranksAt(factor); });
    m_bandwidth = addSlider(*row, "what_if.bandwidth", std::identity());
    m_latency = addSlider(*row, "what_if.latency", std::identity());
    m_mtbf = addSlider(*row, "what_if.mtbf", std::identity());
    row->addWidget(m_reset);
    connect(m_reset, &QPushButton::clicked, this, [this] {
        m_session.edit(tr("Reset Sliders"), [this](Design& design) {
            m_session.optionIn(design).ranks = 0;
            m_session.optionIn(design).whatIf = {};
            return Result<>();
        });
    });
}

WhatIfSliders::Slider WhatIfSliders::addSlider(QHBoxLayout& row, const std::string& path,
                                               const std::function<double(double)>& valueOfFactor) {
    const Parameter& parameter =
        *findParameter(m_session.design(), joinPath(pathOf(m_session.option()), path))->parameter;
    const QString label = qText(parameter.label);
    Slider slider{path, new QSlider(Qt::Horizontal), makeLabel(LabelRole::Body)};
    slider.handle->setAccessibleName(label);
    slider.handle->setToolTip(plainToolTip(qText(parameter.help)));
    slider.handle->setRange(notchOf(parameter.min), notchOf(std::min(parameter.max, mostGrowth)));
    slider.handle->setPageStep(notchesPerDoubling);
    slider.reading->setWordWrap(false);
    slider.reading->setAlignment(Qt::AlignRight);
    slider.reading->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* grid = new QGridLayout;
    grid->setSpacing(gap / 4);
    grid->addWidget(makeLabel(LabelRole::Muted, label), 0, 0);
    grid->addWidget(slider.reading, 0, 1);
    grid->addWidget(slider.handle, 1, 0, 1, 2);
    grid->setColumnStretch(1, 1);
    row.addLayout(grid, 1);

    connect(slider.handle, &QSlider::sliderPressed, this, [this] { m_gesture = m_session.document().newGesture(); });
    connect(slider.handle, &QSlider::sliderReleased, this, [this] { m_gesture = Document::noGesture; });
    connect(slider.handle, &QSlider::valueChanged, this, [=, this](int notch) {
        const std::string fullPath = joinPath(pathOf(m_session.option()), path);
        m_session.edit(
            tr("Change %1").arg(label),
            [&](Design& design) { return setValue(design, fullPath, valueOfFactor(factorAt(notch))); }, m_gesture);
    });
    return slider;
}

double WhatIfSliders::ranksAt(double factor) const {
    const Count nodes = std::llround(real(m_drawnRanks) * factor / real(m_gpusPerNode));
    const Count ranks = std::clamp<Count>(nodes, 1, maxGpus / m_gpusPerNode) * m_gpusPerNode;
    return factor == 1 ? 0 : real(ranks);
}

void WhatIfSliders::showFactor(const Slider& slider, double factor, const std::string& reading) {
    slider.reading->setText(qText(reading));
    // Neighbouring notches can round to the same size, so a handle that is in use is not moved to the other notch.
    const bool isNear =
        slider.handle->hasFocus() && std::abs(slider.handle->value() - notchOf(factor)) < notchesPerDoubling / 2;
    if (!slider.handle->isSliderDown() && (!isNear || slider.path != "ranks")) {
        const QSignalBlocker quiet(slider.handle);
        slider.handle->setValue(notchOf(factor));
    }
}

void WhatIfSliders::refresh() {
    const Option& option = m_session.option();
    const OptionAssessment* assessed = m_session.assessed();
    std::string link;
    std::string hop;
    std::string mtbf;
    if (assessed != nullptr && assessed->work.ladder() != nullptr) {
        const Ladder& ladder = *assessed->work.ladder();
        const FabricModel& fabric = *targetFabricOf(assessed->work.result);
        m_drawnRanks = ladder.drawnRanks;
        m_gpusPerNode = fabric.gpusPerNode;
        const QSignalBlocker quiet(m_ranks.handle);
        const double smallest = real(ladder.rungs.front().ranks) / real(m_drawnRanks);
        m_ranks.handle->setMinimum(static_cast<int>(std::ceil(std::log2(smallest) * notchesPerDoubling)));
        // The result can lag the sliders, so its own factors are taken out.
        const WhatIf& used = findById(m_session.evaluation()->design.options, option.id)->whatIf;
        if (!fabric.cuts.empty()) {
            const BytesPerSecond perGpu = fabric.cuts.front().runs.front().egress / real(fabric.gpusPerNode);
            link = text(inBits(perGpu) * option.whatIf.bandwidth / used.bandwidth);
        }
        hop = text(fabric.hopLatency * option.whatIf.latency / used.latency);
        mtbf = text(fabric.nodeMtbf * option.whatIf.mtbf / used.mtbf);
    }
    const bool hasResult = !hop.empty();
    const Count ranks = option.ranks == 0 ? m_drawnRanks : option.ranks;
    m_ranks.handle->setEnabled(hasResult || option.ranks != 0);
    showFactor(m_ranks, real(ranks) / real(m_drawnRanks), m_ranks.handle->isEnabled() ? counted(ranks, "GPU") : "");
    showFactor(m_bandwidth, option.whatIf.bandwidth, factorText(option.whatIf.bandwidth, link));
    showFactor(m_latency, option.whatIf.latency, factorText(option.whatIf.latency, hop));
    showFactor(m_mtbf, option.whatIf.mtbf, factorText(option.whatIf.mtbf, mtbf));
    m_reset->setEnabled(option.ranks != 0 || option.whatIf != WhatIf());
}

} // namespace scalewright
