#include "views/topology/NewClusterDialog.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/cost/BillOfMaterials.h"
#include "models/design/OptionSize.h"
#include "models/design/demand/DemandEdits.h"
#include "models/fabric/generate/InferSpec.h"
#include "models/project/BuiltIn.h"
#include "models/project/Templates.h"
#include "views/common/Session.h"
#include "views/common/Style.h"
#include "views/topology/ShapeForm.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDialogButtonBox>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QRegularExpression>

#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <numeric>

namespace scalewright {
namespace {

constexpr int topologyRole = Qt::UserRole;
constexpr int templateRole = Qt::UserRole + 1;

Catalog withTemplateParts(Catalog catalog) {
    Design holder{.catalog = std::move(catalog)};
    for (const Design& design : builtInTemplates()) {
        holder.options = design.options;
        adoptParts(holder, design.catalog);
    }
    return holder.catalog;
}

std::string countsLine(const Cluster& cluster) {
    std::vector<std::string> counts;
    std::ranges::transform(cluster.groups, std::back_inserter(counts), [](const Group& group) {
        return fmt::format("{}:\u00a0{}", group.name, countText(group.count()));
    });
    return fmt::format("{}", fmt::join(counts, ",  "));
}

/// Such as "H100". Empty if the cluster has no nodes.
std::string shortGpuName(const Cluster& cluster, const Catalog& catalog) {
    const Accelerator* gpu = acceleratorOf(cluster, catalog);
    return gpu != nullptr ? labelOf(*gpu).substr(0, labelOf(*gpu).find_first_of(" ,")) : "";
}

/// Whether the option's name is one that the program gives, which says no more than what its cluster is.
bool hasAutomaticName(const Option& option, const Catalog& catalog) {
    const auto escaped = [](std::string_view text) { return QRegularExpression::escape(qText(text)); };
    QStringList shapes;
    for (const Generator& generator : generators()) {
        shapes.append(escaped(generator.name));
    }
    QStringList names{
        "Option",
        QString("([\\d,]+ )?%1(, (%2))?").arg(escaped(shortGpuName(option.cluster, catalog)), shapes.join('|'))};
    for (const Design& design : builtInTemplates()) {
        names.append(escaped(design.name));
    }
    const QRegularExpression automatic(QString("^(%1|)( copy)?( \\d+)?$").arg(names.join('|')));
    return automatic.match(qText(option.name)).hasMatch();
}

/// This lays out every cable, which is too slow for the GUI thread.
std::string totalsLine(const Cluster& cluster, const Catalog& catalog) {
    const Formatter format{Currency(catalog.currency)};
    const SizedCluster sized{cluster, compile(cluster, catalog)};
    const BillOfMaterials bill = countParts(sized, catalog);
    for (const auto* problems : {&sized.compiled.problems, &bill.problems}) {
        if (const Problem* error = firstError(*problems)) {
            return error->message;
        }
    }
    const std::vector<Count>& cables = sized.compiled.cables;
    return fmt::format(
        "{},  {},  {} of hardware,  {}", counted(cluster.nodeCount() * nodeTypeOf(cluster, catalog)->gpus, "GPU"),
        counted(std::reduce(cables.begin(), cables.end()), "cable"), format.money(bill.capital()), text(bill.power()));
}

} // namespace

NewClusterDialog::NewClusterDialog(QWidget* parent, Catalog catalog, bool optionHasCluster)
    : QDialog(parent), m_catalog(withTemplateParts(std::move(catalog))), m_choices(new QListWidget),
      m_title(makeLabel(LabelRole::Heading)), m_description(makeLabel(LabelRole::Body)),
      m_shape(new ShapeForm(m_catalog)), m_counts(makeLabel(LabelRole::Body)), m_totals(makeLabel(LabelRole::Heading)),
      m_asNewOption(new QCheckBox(tr("&Keep the present cluster, and add this one as a new option"))),
      m_buttons(new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel)) {
    setWindowTitle(tr("New cluster"));
    setMinimumSize(760, 580);
    m_totals->setAccessibleName(tr("Totals"));
    m_counts->setAccessibleName(tr("Counts"));
    m_asNewOption->setChecked(optionHasCluster);
    m_buttons->button(QDialogButtonBox::Ok)->setText(tr("Create"));
    listChoices();

    auto* details = new QVBoxLayout;
    details->setSpacing(gap);
    details->addWidget(m_title);
    details->addWidget(m_description);
    details->addWidget(m_shape);
    details->addStretch();
    details->addWidget(makeCard({m_totals, m_counts}, gap));
    details->addWidget(m_asNewOption);
    details->addWidget(m_buttons);
    QFrame* choices = makeCard({m_choices}, gap / 2);
    choices->setFixedWidth(210);
    auto* columns = new QHBoxLayout(this);
    columns->setContentsMargins(2 * gap, 2 * gap, 2 * gap, 2 * gap);
    columns->setSpacing(2 * gap);
    columns->addWidget(choices);
    columns->addLayout(details, 1);
    m_asNewOption->setVisible(optionHasCluster);

    connect(m_choices, &QListWidget::currentRowChanged, this, &NewClusterDialog::showChoice);
    connect(m_shape, &ShapeForm::changed, this, &NewClusterDialog::preview);
    connect(m_buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(m_buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    showChoice();
    m_choices->setFocus();
}

void NewClusterDialog::startFrom(const FabricSpec& spec) {
    m_shape->startFrom(spec);
    for (int row = 0; row < m_choices->count(); ++row) {
        if (m_choices->item(row)->data(topologyRole) == static_cast<int>(spec.topology)) {
            m_choices->setCurrentRow(row);
        }
    }
    showChoice();
}

std::string NewClusterDialog::optionName(bool isFleet) const {
    if (const Design* design = chosenTemplate()) {
        return design->name;
    }
    const std::string gpu = shortGpuName(*m_cluster, m_catalog);
    const auto topology = static_cast<Topology>(m_choices->currentItem()->data(topologyRole).toInt());
    return fmt::format("{}{}", isFleet ? gpu : countText(drawnGpusOf(*m_cluster, m_catalog)) + " " + gpu,
                       topology == Topology::RailOptimized ? "" : fmt::format(", {}", generatorOf(topology).name));
}

bool NewClusterDialog::makesNewOption() const {
    return m_asNewOption->isChecked();
}

void NewClusterDialog::listChoices() {
    const auto addHeading = [this](const QString& text) {
        auto* heading = new QListWidgetItem(text, m_choices);
        heading->setFlags(Qt::NoItemFlags);
        QFont bold = font();
        bold.setWeight(QFont::DemiBold);
        heading->setFont(bold);
    };
    m_choices->setAccessibleName(tr("Start from"));
    addHeading(tr("Shapes"));
    for (const Generator& generator : generators()) {
        (new QListWidgetItem(qText(generator.title), m_choices))
            ->setData(topologyRole, static_cast<int>(generator.topology));
    }
    addHeading(tr("Known systems"));
    int index = 0;
    for (const Design& design : builtInTemplates()) {
        (new QListWidgetItem(qText(design.name), m_choices))->setData(templateRole, index++);
    }
    for (int row = 0; row < m_choices->count(); ++row) {
        m_choices->item(row)->setSizeHint({0, fontMetrics().height() + gap});
    }
    m_choices->setCurrentRow(1);
}

const Design* NewClusterDialog::chosenTemplate() const {
    const QVariant index = m_choices->currentItem()->data(templateRole);
    return index.isValid() ? &builtInTemplates().at(index.toUInt()) : nullptr;
}

void NewClusterDialog::showChoice() {
    const Design* design = chosenTemplate();
    m_title->setText(m_choices->currentItem()->text());
    m_shape->setVisible(design == nullptr);
    if (design) {
        m_description->setText(qText(design->options.front().cluster.note));
        preview();
    } else {
        const auto topology = static_cast<Topology>(m_choices->currentItem()->data(topologyRole).toInt());
        m_description->setText(qText(generatorOf(topology).description));
        m_shape->setTopology(topology);
    }
}

void NewClusterDialog::preview() {
    if (const Design* design = chosenTemplate()) {
        m_cluster = design->options.front().cluster;
    } else {
        m_cluster = m_shape->spec().and_then([this](const FabricSpec& spec) { return generate(spec, m_catalog); });
    }
    m_jobs.cancel();
    m_buttons->button(QDialogButtonBox::Ok)->setEnabled(m_cluster.has_value());
    m_counts->setText(qText(m_cluster ? countsLine(*m_cluster) : capitalised(m_cluster.error().message) + "."));
    m_totals->setText(m_cluster ? tr("Counting…") : tr("This cannot be built"));
    if (m_cluster) {
        m_jobs.add([this, cluster = *m_cluster](const std::stop_token&) { return totalsLine(cluster, m_catalog); },
                   [this](const std::string& totals) { m_totals->setText(qText(totals)); });
    }
}

bool askForNewCluster(QWidget* parent, Session& session) {
    Catalog offered = offeredParts(session.design(), builtInLibrary().catalog);
    // A design that has link types adopts no more of them, so the preview must be priced with its own.
    if (!session.design().catalog.links.empty()) {
        offered.links = session.design().catalog.links;
    }
    NewClusterDialog dialog(parent, std::move(offered), !session.option().cluster.groups.empty());
    if (session.option().cluster.nodeCount() > 0) {
        dialog.startFrom(specOf(session.option().cluster, session.design().catalog));
    } else if (isSizedAsFleet(session.design(), session.option())) {
        // Rails, spines and storage would cost a small fleet a quarter of its capital, and serve no request.
        dialog.startFrom({.topology = Topology::FatTree, .nodes = 1});
    }
    if (dialog.exec() != QDialog::Accepted) {
        return false;
    }
    std::string id = session.option().id;
    const bool isMade = session.edit(NewClusterDialog::tr("New Cluster"), [&](Design& design) {
        if (dialog.makesNewOption()) {
            id = unusedId(design.options, "option");
            Option& added = design.options.emplace_back(doingSameWork(session.option()));
            added.id = id;
            // Otherwise the two would be compared under different rules for work that does not fit.
            added.terms.rentsOverflow = session.option().terms.rentsOverflow;
        }
        Option& option = *findById(design.options, id);
        if (dialog.makesNewOption() || hasAutomaticName(option, design.catalog)) {
            option.name.clear();
            option.name = unusedName(design.options, dialog.optionName(isSizedAsFleet(design, option)));
        }
        option.ranks = 0;
        option.cluster = dialog.cluster();
        adoptParts(design, dialog.catalog());
        return Result<>();
    });
    if (isMade) {
        session.showOption(id);
    }
    return isMade;
}

} // namespace scalewright
