#include "views/scale/MapPage.h"

#include "models/project/BuiltIn.h"
#include "reports/content/scale/MapContent.h"
#include "views/common/Session.h"
#include "views/common/StaleVeil.h"
#include "views/common/Style.h"
#include "views/scale/MapAxisRow.h"
#include "views/scale/MapView.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace scalewright {

MapPage::MapPage(Session& session)
    : m_session(session), m_across(new MapAxisRow(session, tr("Across"), &MapChoice::x)),
      m_up(new MapAxisRow(session, tr("Up"), &MapChoice::y)), m_colour(new QComboBox), m_view(new MapView),
      m_veil(new StaleVeil(m_view)), m_reading(makeLabel(LabelRole::Body)),
      m_keep(makeButton(tr("Keep as an option"), tr("Add a copy of this option that has the point's two values."))),
      m_isInMemo(new QCheckBox(tr("In the memo"))) {
    m_colour->setAccessibleName(tr("Colour"));
    m_colour->setToolTip(tr("What the map is coloured by."));
    m_colour->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_colour->setMinimumContentsLength(8);
    m_isInMemo->setToolTip(tr("Put this option's map in the memo and the slides."));
    m_reading->setObjectName("mapReading");
    m_reading->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_reading->setFixedHeight(5 * gap);
    m_view->setMinimumHeight(160);

    auto* choices = new QHBoxLayout;
    choices->setSpacing(2 * gap);
    choices->addWidget(m_across);
    choices->addWidget(m_up);
    choices->addWidget(m_colour, 1);
    auto* foot = new QHBoxLayout;
    foot->setSpacing(2 * gap);
    foot->addWidget(m_reading, 1);
    foot->addWidget(m_isInMemo);
    foot->addWidget(m_keep);
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(0, gap / 2, 0, 0);
    rows->setSpacing(gap / 2);
    rows->addLayout(choices);
    rows->addWidget(m_view, 1);
    rows->addLayout(foot);

    connect(&session, &Session::changed, this, &MapPage::refresh);
    connect(m_view, &MapView::pointMoved, this, &MapPage::showPoint);
    connect(m_keep, &QPushButton::clicked, this, &MapPage::keepPoint);
    connect(m_colour, &QComboBox::activated, this, [this] {
        m_session.arrange(tr("Change Map"), [&](Explorer& explorer) {
            explorer.map.colour = m_colour->currentData().toString().toStdString();
        });
    });
    connect(m_isInMemo, &QCheckBox::clicked, this, [this](bool isIn) {
        m_session.arrange(tr("Change Memo"),
                          [&](Explorer& explorer) { explorer.map.memoOption = isIn ? m_session.option().id : ""; });
    });
}

void MapPage::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void MapPage::hideEvent(QHideEvent* /*event*/) {
    if (m_jobs.isBusy()) {
        m_jobs.cancel();
        m_subject.reset();
    }
}

void MapPage::listColours(const std::string& chosen) {
    m_colour->clear();
    if (!m_session.workload().isService()) {
        m_colour->addItem(tr("Bottleneck"), qText(byBottleneck));
    }
    m_colour->addItem(tr("Winning option"), qText(byWinner));
    const OptionAssessment* assessed = m_session.assessed();
    for (const Metric& metric : allMetrics()) {
        if (metric.id == chosen || (assessed != nullptr && metric.read(*assessed))) {
            m_colour->addItem(qText(metric.label), qText(metric.id));
        }
    }
    m_colour->setCurrentIndex(m_colour->findData(qText(chosen)));
}

void MapPage::refresh() {
    if (!isVisible()) {
        return;
    }
    const Design& design = m_session.design();
    Subject subject{m_session.option().id, mapChoiceFor(design, m_session.option(), design.explorer.map), design};
    m_isInMemo->setChecked(std::exchange(subject.choice.memoOption, "") == subject.optionId);
    subject.design.explorer = {};
    m_across->display(subject.choice.x, nullptr);
    m_up->display(subject.choice.y, nullptr);
    listColours(subject.choice.colour);
    if (subject == m_subject) {
        if (m_map && m_view->theme() != m_session.theme()) {
            showPass(*m_map);
        }
        return;
    }
    m_jobs.cancel();
    m_map.reset();
    m_subject.reset();
    m_veil->setStale(true);
    showPoint();
    // The map needs only the study of an evaluation, which most edits leave as it is.
    if (const Evaluation* evaluation = m_session.evaluation();
        evaluation != nullptr && haveSameEvidence(design, evaluation->design)) {
        m_subject = std::move(subject);
        startDrawing(evaluation->assessment.study);
    }
}

void MapPage::startDrawing(std::shared_ptr<const Study> study) {
    m_jobs.add(
        [this, subject = *m_subject, study = std::move(study)](const std::stop_token& stop) {
            const auto& [optionId, choice, design] = subject;
            Result<MapRequest> request = mapRequestOf(design, *findById(design.options, optionId), choice,
                                                      usualMapSteps(design), MapSpacing::Tidy);
            if (!request) {
                return Result<>(passOn(request));
            }
            MapSampler sampler(design, study, std::move(*request), builtInLibrary().catalog, m_plans);
            while (sampler.sharpen({stop})) {
                m_jobs.report(stop, [this, map = sampler.map()]() mutable { showPass(std::move(map)); });
            }
            return Result<>();
        },
        [this](const Result<>& drawn) {
            if (!drawn) {
                m_view->setFigure(fmt::format("The map cannot be drawn: {}.", drawn.error().message),
                                  m_session.theme());
                m_veil->setStale(false);
            }
        });
}

void MapPage::showPass(BoundaryMap map) {
    if (!m_map) {
        m_view->setPoint(ownCellOf(map));
        m_across->display(m_subject->choice.x, &map.request.x);
        m_up->display(m_subject->choice.y, &map.request.y);
    }
    m_map = std::move(map);
    m_view->setFigure(mapPicture(m_subject->design, *m_map), m_session.theme());
    m_veil->setStale(false);
    showPoint();
    Q_EMIT sharpened();
}

void MapPage::showPoint() {
    const std::optional<HeatIndex> point = m_map ? m_view->point() : std::nullopt;
    const bool hasMoved = point && point != ownCellOf(*m_map);
    m_keep->setEnabled(hasMoved);
    QString hint;
    if (m_map && m_map->stride > 1) {
        hint = tr(" Sharpening…");
    } else if (m_map && !hasMoved) {
        hint = tr(" Drag the point to try another design.");
    }
    m_reading->setText((qText(point ? cellText(m_subject->design, *m_map, *point) : "") + hint).trimmed());
}

void MapPage::keepPoint() {
    const MapRequest request = m_map->request;
    const HeatIndex point = *m_view->point();
    if (m_session.edit(tr("Keep as an Option"),
                       [&](Design& design) { return keepCell(design, request, point.column, point.row); })) {
        const Option& kept = m_session.design().options.back();
        Q_EMIT m_session.notice(tr("Kept as “%1”.").arg(qText(kept.name)));
        m_session.showOption(kept.id);
    }
}

} // namespace scalewright
