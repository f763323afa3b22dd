#include "views/scale/SliderBank.h"

#include "models/decision/whatif/MovableInputs.h"
#include "views/common/Session.h"
#include "views/common/Style.h"
#include "views/scale/InputChooser.h"
#include "views/scale/InputSlider.h"

#include <QGridLayout>
#include <QPushButton>

namespace scalewright {
namespace {

constexpr int slidersAbreast = 4;

std::vector<std::string> usualSliderPaths(const Design& design, const Option& option) {
    const std::string own = pathOf(option);
    if (const Service* service = serviceOf(design, option)) {
        const bool hasClients = service->load.arrivals == Arrivals::ClosedLoop;
        return {fmt::format("workloads.{}.service.load.{}", option.workload,
                            hasClients ? "clients" : "requests_per_second")};
    }
    return {own + ".ranks", own + ".what_if.bandwidth", own + ".what_if.latency", own + ".what_if.mtbf"};
}

} // namespace

SliderBank::SliderBank(Session& session)
    : m_session(session), m_grid(new QGridLayout), m_add(makeLink(tr("+ Slider"), tr("Add a slider for any input."))),
      m_reset(makeLink(
          tr("Reset"),
          tr("Put the bandwidth, the latency and the MTBF back as drawn, and the ranks back to where they started."))) {
    m_grid->setHorizontalSpacing(3 * gap);
    m_grid->setVerticalSpacing(gap);
    for (int column = 0; column < slidersAbreast; ++column) {
        m_grid->setColumnStretch(column, 1);
    }
    auto* links = new QVBoxLayout;
    links->setSpacing(0);
    links->addWidget(m_add);
    links->addWidget(m_reset);
    links->addStretch();
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(gap);
    row->addLayout(m_grid, 1);
    row->addLayout(links);

    connect(m_add, &QPushButton::clicked, this, &SliderBank::addSlider);
    connect(m_reset, &QPushButton::clicked, this, [this] {
        m_session.edit(tr("Reset Sliders"), [this](Design& design) {
            m_session.optionIn(design).ranks = m_startingRanks;
            m_session.optionIn(design).whatIf = {};
            return Result<>();
        });
    });
}

void SliderBank::addSlider() {
    const std::optional<std::string> path = chooseInput(this, tr("Add a Slider"), m_session);
    if (!path || std::ranges::count(m_sliders, *path, &InputSlider::path) > 0) {
        return;
    }
    m_session.arrange(tr("Add Slider"), [&](Explorer& explorer) {
        if (explorer.sliders.size() == mostAddedSliders) {
            explorer.sliders.erase(explorer.sliders.begin());
        }
        explorer.sliders.push_back({unusedId(explorer.sliders, "slider"), *path});
    });
}

void SliderBank::removeSlider(const std::string& path) {
    m_session.arrange(tr("Remove Slider"), [&](Explorer& explorer) {
        std::erase_if(explorer.sliders, [&](const Pin& each) {
            return retargeted(m_session.design(), each.path, m_session.option()) == path;
        });
    });
}

void SliderBank::rebuild(const std::vector<std::string>& paths, std::size_t usual) {
    for (InputSlider* old : m_sliders) {
        // It may be emitting a signal, and its field must not commit to an input that is gone.
        for (QWidget* part : old->findChildren<QWidget*>()) {
            part->blockSignals(true);
        }
        m_grid->removeWidget(old);
        old->hide();
        old->deleteLater();
    }
    m_sliders.clear();
    for (const std::string& path : paths) {
        const auto place = static_cast<int>(m_sliders.size());
        InputSlider* slider = m_sliders.emplace_back(new InputSlider(m_session, path, m_sliders.size() >= usual));
        const int span = 2 * paths.size() <= slidersAbreast ? 2 : 1;
        m_grid->addWidget(slider, place / slidersAbreast, place % slidersAbreast * span, 1, span);
        connect(slider, &InputSlider::removalRequested, this, [this, path] { removeSlider(path); });
    }
    QWidget* previous = m_reset;
    for (const InputSlider* slider : m_sliders) {
        for (QWidget* part : slider->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
            if (part->focusPolicy() != Qt::NoFocus) {
                setTabOrder(std::exchange(previous, part), part);
            }
        }
    }
}

void SliderBank::refresh() {
    const Design& design = m_session.design();
    const Option& option = m_session.option();
    std::vector<std::string> paths = usualSliderPaths(design, option);
    const std::size_t usual = paths.size();
    for (const Pin& added : design.explorer.sliders) {
        if (std::string path = retargeted(design, added.path, option);
            findMovable(design, path) && std::ranges::count(paths, path) == 0) {
            paths.push_back(std::move(path));
        }
    }
    if (!std::ranges::equal(paths, m_sliders, {}, {}, &InputSlider::path)) {
        rebuild(paths, usual);
    }
    const bool isDragging = std::ranges::any_of(m_sliders, &InputSlider::isHeld);
    for (InputSlider* slider : m_sliders) {
        slider->refresh(isDragging);
    }
    m_add->setEnabled(paths.size() < usual + mostAddedSliders);
    if (m_session.ghost() == nullptr) {
        m_startingRanks = option.ranks;
    }
    m_reset->setEnabled(option.ranks != m_startingRanks || option.whatIf != WhatIf());
}

} // namespace scalewright
