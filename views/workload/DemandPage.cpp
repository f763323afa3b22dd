#include "views/workload/DemandPage.h"

#include "models/core/Ids.h"
#include "models/demand/HistoryStream.h"
#include "models/design/demand/DemandEdits.h"
#include "models/design/demand/DemandPlan.h"
#include "models/project/Templates.h"
#include "models/project/files/JobHistoryFile.h"
#include "models/workload/WorkloadTemplate.h"
#include "reports/content/demand/DemandContent.h"
#include "reports/wording/HistoryWording.h"
#include "views/common/ServicePages.h"
#include "views/common/Style.h"
#include "views/common/Typing.h"

#include <QFileDialog>
#include <QFileInfo>
#include <QMenu>
#include <QPushButton>

namespace scalewright {
namespace {

std::string entryIdOf(const Design& design, std::size_t entry) {
    return entryFor(design, design.options.front(), entry).id;
}

/// Whether results for one design can stand beside the entries of the other.
bool haveSameEntries(const Design& one, const Design& other) {
    return std::ranges::equal(one.demand, other.demand, {}, &Demand::id, &Demand::id);
}

/// The stream takes the place of a new project's blank work, which would otherwise stop every option from running.
std::string addHistory(Design& design, const Demand& stream) {
    const bool isBlank = entryCountOf(design) == 1 && isBlankWorkload(plannedWorkloadOf(design, 0));
    std::string id = addStream(design, stream, likeAnyJob());
    if (isBlank && design.demand.size() > 1) {
        removeDemand(design, std::string(design.demand.front().id));
    }
    return id;
}

} // namespace

DemandPage::DemandPage(Session& session)
    : RecordsPage(session, tr("Demand plan")), m_addMenu(new QMenu(tr("Add work"), this)) {
    QPushButton* add = addButton(tr("Add work"), tr("Add a job or a service that every option must do."));
    add->setProperty("role", "menu");
    add->setMenu(m_addMenu);
    m_addMenu->setToolTipsVisible(true);
    connect(m_addMenu, &QMenu::aboutToShow, this, &DemandPage::fillAddMenu);
    connect(addButton(tr("Open its workload"),
                      tr("Make the chosen work the main work, which the other pages and the memo's "
                         "technical sections are about, and edit its model and phases.")),
            &QPushButton::clicked, this, &DemandPage::openWorkload);
    m_remove = addButton(tr("Remove"), tr("Take the chosen work out of the plan."));
    connect(m_remove, &QPushButton::clicked, this, &DemandPage::remove);
    connect(&session.document(), &Document::replaced, this, [this] { m_reading.cancel(); });
    connect(this, &RecordsPage::opened, this, &DemandPage::openWorkload);
}

std::size_t DemandPage::chosenEntry() const {
    const Design& design = session().design();
    const auto entry = std::ranges::find(design.demand, chosenPath(), [](const Demand& each) { return pathOf(each); });
    return entry == design.demand.end() ? mainEntryOf(design) : static_cast<std::size_t>(entry - design.demand.begin());
}

void DemandPage::refresh(const std::string& whyNoResult) {
    const Design& design = session().design();
    const OptionAssessment* assessed = session().assessed();
    m_remove->setEnabled(design.demand.size() > 1);
    if (assessed == nullptr || !assessed->score || !haveSameEntries(design, session().evaluation()->design)) {
        showRecords(demandTable(design, nullptr), {Prose{ProseRole::Caption, whyNoResult}});
        return;
    }
    const Design& evaluated = session().evaluation()->design;
    Passages below{demandPlot(evaluated, *assessed)};
    append(below, demandNotes(evaluated, *assessed));
    showRecords(demandTable(evaluated, assessed), below);
}

Inspection DemandPage::inspection() const {
    const Design& design = session().design();
    const std::size_t entry = chosenEntry();
    const std::string id = entryIdOf(design, entry);
    const std::string option = pathOf(session().option());
    const bool isMain = entry == mainEntryOf(design);
    const std::string deployment = isMain ? option : fmt::format("{}.deployments.{}", option, id);
    const std::string workload = "workloads." + entryFor(design, session().option(), entry).workload;
    Inspection inspection{
        .paths = {"demand." + id, workload + ".service.load.requests_per_second", workload + ".daily_profile"}};
    if (!design.demand.empty() && design.demand[entry].pattern == DemandPattern::Steady) {
        inspection.paths.insert(inspection.paths.end(), {workload + ".can_queue", option + ".queue_batch_work"});
    }
    inspection.paths.insert(inspection.paths.end(), {"horizon", "economics.utilisation"});
    if (!isMain) {
        inspection.morePaths = {deployment};
    }
    const bool serves = findById(design.workloads, entryFor(design, session().option(), entry).workload)->isService();
    inspection.morePaths.push_back(deployment + (serves ? ".serving" : ".plan"));
    inspection.prepare = [id, isMain, optionId = session().option().id](Design& edited) {
        writeOutDemand(edited);
        if (Option* own = findById(edited.options, optionId);
            own != nullptr && !isMain && findById(edited.demand, id) && !findById(own->deployments, id)) {
            own->deployments.push_back({id});
        }
    };
    return inspection;
}

void DemandPage::fillAddMenu() {
    m_addMenu->clear();
    for (const auto* templates : {&workloadTemplates(), &serviceTemplates()}) {
        for (const Design& pattern : *templates) {
            m_addMenu
                ->addAction(qText(pattern.name), this,
                            [this, &pattern] {
                                add(tr("Add Work"),
                                    [&](Design& design) { return addDemandFromTemplate(design, pattern); });
                            })
                ->setToolTip(plainToolTip(qText(pattern.description)));
        }
    }
    m_addMenu->addSeparator();
    for (const Workload& workload : session().design().workloads) {
        m_addMenu->addAction(
            withoutMnemonics(tr("More of %1").arg(qText(labelOf(workload)))), this, [this, id = workload.id] {
                add(tr("Add Work"), [&](Design& design) { return addDemand(design, {.workload = id}); });
            });
    }
    m_addMenu->addSeparator();
    m_addMenu->addAction(tr("Import a job history…"), this, &DemandPage::importHistory);
}

void DemandPage::add(const QString& label, const std::function<std::string(Design&)>& change) {
    commitTyping();
    std::string id;
    if (session().edit(label, [&](Design& design) {
            id = change(design);
            return Result<>();
        })) {
        choose("demand." + id);
    }
}

void DemandPage::importHistory() {
    const QString path = QFileDialog::getOpenFileName(window(), tr("Import the output of sacct, or a table of jobs"));
    if (path.isEmpty()) {
        return;
    }
    const std::string name = QFileInfo(path).fileName().toStdString();
    const auto read = [path, name, rules = session().design().rules.decision](const std::stop_token& stop) {
        return readJobHistoryFile(path, stop).and_then([&](const JobHistory& history) {
            return streamOf(history, name, rules).map([&](Demand&& stream) {
                return std::pair{std::move(stream), history.warnings};
            });
        });
    };
    m_reading.add(read, [this](const auto& outcome) {
        if (!outcome) {
            Q_EMIT session().failure(qText(outcome.error().message));
            return;
        }
        add(tr("Import Job History"), [&](Design& design) { return addHistory(design, outcome->first); });
        Q_EMIT session().revealRequested(qText(chosenPath()));
        Q_EMIT session().notice(
            qText(fmt::format("Added {}. {} {}", outcome->first.name,
                              historyImportNote(session().design(), chosenEntry()), fmt::join(outcome->second, " "))));
    });
}

void DemandPage::openWorkload() {
    commitTyping();
    if (const std::size_t entry = chosenEntry(); entry != mainEntryOf(session().design())) {
        const bool isChanged = session().edit(tr("Change Main Work"), [&](Design& design) {
            makeMainWork(design, std::string(design.demand[entry].id));
            return Result<>();
        });
        if (isChanged) {
            Q_EMIT session().notice(tr("“%1” is now the main work, which the scaling pages of the paper and the slides "
                                       "are about. You can change that in Memo.")
                                        .arg(qText(entryLabelOf(session().design(), entry))));
        }
    }
    Q_EMIT workloadRequested();
}

void DemandPage::remove() {
    commitTyping();
    session().edit(tr("Remove Work"), [id = entryIdOf(session().design(), chosenEntry())](Design& design) {
        removeDemand(design, id);
        return Result<>();
    });
    choose(pathOf(session().design().demand[mainEntryOf(session().design())]));
}

} // namespace scalewright
