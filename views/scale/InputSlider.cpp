#include "views/scale/InputSlider.h"

#include "models/decision/whatif/DividingSizes.h"
#include "models/decision/whatif/MovableInputs.h"
#include "models/design/OptionSize.h"
#include "models/design/inputs/Inputs.h"
#include "views/common/ElidedLabel.h"
#include "views/common/Session.h"
#include "views/common/Style.h"

#include <QEvent>
#include <QGridLayout>
#include <QLineEdit>
#include <QSlider>
#include <QToolButton>

#include <cmath>

namespace scalewright {
namespace {

bool isWhatIfFactor(const std::string& path) {
    return path.find(".what_if.") != std::string::npos;
}

} // namespace

InputSlider::InputSlider(Session& session, std::string path, bool isRemovable)
    : m_session(session), m_path(std::move(path)), m_name(new ElidedLabel(Qt::AlignLeft)), m_field(new QLineEdit),
      m_handle(new QSlider(Qt::Horizontal)) {
    const ParameterView view = input();
    const QString label = qText(view.parameter->label);
    setToolTip(plainToolTip(qText(fmt::format(
        "{}. {}", qualifiedLabel(session.design(), view),
        std::string(view.parameter->help) +
            (m_path.ends_with(".what_if.bandwidth") ? " The figure is one GPU's share of its node's links." : "")))));
    m_handle->setAccessibleName(label);
    m_handle->setPageStep(4);
    m_field->setAccessibleName(tr("%1, typed").arg(label));
    m_field->setAlignment(Qt::AlignRight);
    m_field->setFixedWidth(11 * gap);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setSpacing(gap / 4);
    grid->addWidget(m_name, 0, 0);
    grid->addWidget(m_field, 0, 1);
    auto* track = new QHBoxLayout;
    track->addWidget(m_handle, 1);
    grid->addLayout(track, 1, 0, 1, 2);
    grid->setColumnStretch(0, 1);
    if (isRemovable) {
        auto* remove = new QToolButton;
        remove->setText("×");
        remove->setAccessibleName(tr("Remove the slider for %1").arg(label));
        remove->setToolTip(tr("Remove this slider. The input keeps its value."));
        track->addWidget(remove);
        connect(remove, &QToolButton::clicked, this, &InputSlider::removalRequested);
    }

    m_handle->installEventFilter(this);
    connect(m_handle, &QSlider::valueChanged, this, [this](int notch) { set(m_values[notch - m_handle->minimum()]); });
    connect(m_field, &QLineEdit::editingFinished, this, &InputSlider::takeTyped);
}

/// A press beside the handle moves it again and again, and is one gesture too.
bool InputSlider::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::MouseButtonPress) {
        m_gesture = m_session.document().newGesture();
    } else if (event->type() == QEvent::KeyPress || event->type() == QEvent::Wheel) {
        m_gesture = Document::noGesture;
    }
    return false;
}

ParameterView InputSlider::input() const {
    return *findParameter(m_session.design(), m_path);
}

bool InputSlider::isOfRanks() const {
    return m_path == pathOf(m_session.option()) + ".ranks";
}

bool InputSlider::isHeld() const {
    return m_handle->isSliderDown();
}

void InputSlider::set(double value) {
    const bool isAsDrawn =
        isOfRanks() && value == real(drawnGpusOf(m_session.option().cluster, m_session.design().catalog));
    const Result<> done = m_session.explore(
        tr("Change %1").arg(m_handle->accessibleName()),
        [&](Design& design) { return setValue(design, m_path, isAsDrawn ? 0 : value); }, m_gesture);
    if (!done) {
        // A dialog would take the mouse from the drag.
        Q_EMIT m_session.notice(qText(done.error().message));
        refresh(true);
    }
}

std::optional<std::pair<double, Unit>> InputSlider::scaledFigure() const {
    const OptionAssessment* assessed = m_session.assessed();
    const FabricModel* fabric = assessed && isWhatIfFactor(m_path) ? targetFabricOf(assessed->work.result) : nullptr;
    if (fabric == nullptr) {
        return std::nullopt;
    }
    // The result can lag the sliders, so its own factors are taken out.
    const WhatIf& used = findById(m_session.evaluation()->design.options, assessed->id)->whatIf;
    if (m_path.ends_with(".mtbf")) {
        return {{fabric->nodeMtbf.value / used.mtbf, Unit::Time}};
    }
    if (fabric->cuts.empty()) {
        return std::nullopt;
    }
    if (m_path.ends_with(".latency")) {
        return {{fabric->hopLatency.value / used.latency, Unit::Time}};
    }
    const BytesPerSecond perGpu = fabric->cuts.front().runs.front().egress / real(fabric->gpusPerNode);
    return {{inBits(perGpu).value / used.bandwidth, Unit::LinkSpeed}};
}

void InputSlider::takeTyped() {
    if (!m_field->isModified()) {
        return;
    }
    m_field->setModified(false);
    const QString typed = m_field->text();
    const auto scaled = scaledFigure();
    Result<Value> value =
        parseInput(m_session.design(), input(),
                   (isWhatIfFactor(m_path) ? QString(typed).remove(u'×').remove('x') : typed).toStdString());
    if (const auto figure = scaled && !value
                                ? parseQuantity(typed.toStdString(), m_session.format().unit(scaled->second))
                                : cancelled()) {
        value = toDigits(*figure / scaled->first, 4);
    }
    const Result<> done = value.and_then([&](const Value& number) {
        return m_session.explore(tr("Change %1").arg(m_handle->accessibleName()),
                                 [&](Design& design) { return setValue(design, m_path, number); });
    });
    refresh(false);
    if (!done) {
        Q_EMIT m_session.failure(QString("%1: %2").arg(m_handle->accessibleName(), qText(done.error().message)));
    }
}

void InputSlider::layNotches(double centre) {
    m_values = sliderValuesOf(input(), centre);
    const OptionAssessment* assessed = m_session.assessed();
    if (const Ladder* ladder = assessed && isOfRanks() ? assessed->work.ladder() : nullptr) {
        const Design& design = m_session.evaluation()->design;
        const Option& option = *findById(design.options, assessed->id);
        for (double& value : m_values) {
            const Count ranks = dividingSizeNear(value, design, option, *targetFabricOf(assessed->work.result));
            value = value == centre ? centre : real(std::max(ranks, ladder->rungs.front().ranks));
        }
        m_values.push_back(real(ladder->rungs.front().ranks));
        std::ranges::sort(m_values);
        m_values.erase(std::ranges::unique(m_values).begin(), m_values.end());
    }
    const auto below = static_cast<int>(std::ranges::lower_bound(m_values, centre) - m_values.begin());
    const QSignalBlocker quiet(m_handle);
    m_handle->setRange(-below, static_cast<int>(m_values.size()) - 1 - below);
}

void InputSlider::refresh(bool keepsNotches) {
    const ParameterView view = input();
    const double value = effectiveValueOf(m_session.design(), view);
    const OptionAssessment* assessed = m_session.assessed();
    // Without a result the notches stay, so that the ranks can be dragged back from a size that cannot run.
    const bool followsResult =
        isOfRanks() && !keepsNotches && assessed != nullptr && assessed->work.ladder() != nullptr;
    if (followsResult) {
        layNotches(real(drawnGpusOf(m_session.option().cluster, m_session.design().catalog)));
    } else if (m_values.empty() ||
               (!isOfRanks() && !isHeld() && (value < m_values.front() || value > m_values.back()))) {
        layNotches(isWhatIfFactor(m_path) ? 1 : value);
    }
    if (!isHeld()) {
        const auto nearest =
            std::ranges::min_element(m_values, {}, [&](double notch) { return std::abs(notch - value); });
        const QSignalBlocker quiet(m_handle);
        m_handle->setValue(m_handle->minimum() + static_cast<int>(nearest - m_values.begin()));
    }

    const auto scaled = scaledFigure();
    const std::string factor = "×" + roundedText(value, Unit::None);
    m_name->setText(fmt::format("{}{}", view.parameter->label, scaled && value != 1 ? " " + factor : ""));
    std::string shown = view.value() == Value(value) ? view.text() : view.textOf(value);
    if (isWhatIfFactor(m_path)) {
        shown = scaled ? m_session.format().rounded(scaled->first * value, scaled->second) : factor;
    }
    if (!m_field->isModified() && m_field->text() != qText(shown)) {
        m_field->setText(qText(shown));
        m_field->setCursorPosition(0);
    }
}

} // namespace scalewright
