#include "views/topology/ImportTopologyDialog.h"

#include "models/core/Text.h"
#include "models/project/BuiltIn.h"
#include "reports/content/topology/TopologyFileContent.h"
#include "reports/wording/IrregularityWording.h"
#include "views/common/PartChoices.h"
#include "views/common/Style.h"
#include "views/common/TableView.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

namespace scalewright {
namespace {

constexpr QSize importDialogSize(1000, 520);
constexpr int questionsWidth = 400;

void showLines(QLabel& label, const std::vector<std::string>& lines) {
    QStringList sentences;
    for (const std::string& line : lines) {
        sentences.append(qText(capitalised(line)) + (line.ends_with('.') ? "" : "."));
    }
    label.setText(sentences.join('\n'));
    label.setVisible(!lines.empty());
}

} // namespace

ImportTopologyDialog::ImportTopologyDialog(QWidget* parent, const Session& session, SharedEvidenceFile file,
                                           const QString& name)
    : QDialog(parent), m_file(std::move(file)), m_name(name.toStdString()), m_theme(session.theme()),
      m_catalog(offeredParts(session.design(), builtInLibrary().catalog)), m_present(session.option().cluster),
      m_suggested(suggestAnswers(m_file->reading, m_catalog, m_present, session.workload())), m_form(new QFormLayout),
      m_asNewOption(new QCheckBox(tr("&Keep the present cluster, and add this one as a new option"))),
      m_summary(makeLabel(LabelRole::Heading, tr("Drawing it…"))), m_groups(new TableView(tr("Groups"))),
      m_notes(makeLabel(LabelRole::Muted)), m_faults(makeLabel(LabelRole::Error)),
      m_irregularHeading(makeLabel(LabelRole::Heading, tr("What is irregular"))),
      m_irregular(makeLabel(LabelRole::Body)),
      m_buttons(new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel)) {
    setWindowTitle(tr("Import topology"));
    m_summary->setObjectName("importSummary");
    m_faults->setObjectName("importFaults");
    m_irregular->setObjectName("importIrregularities");
    m_irregularHeading->hide();
    m_groups->setFocusPolicy(Qt::NoFocus);
    m_groups->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    m_buttons->button(QDialogButtonBox::Ok)->setText(tr("Import"));
    m_buttons->button(QDialogButtonBox::Ok)->setDefault(true);
    m_asNewOption->setChecked(!m_present.groups.empty() && !m_file->reading.node);

    auto* questions = new QWidget;
    questions->setFixedWidth(questionsWidth);
    questions->setLayout(m_form);
    m_form->setContentsMargins(0, 0, 0, 0);
    m_form->setSpacing(gap);
    m_form->addRow(makeLabel(LabelRole::Heading, name));
    m_form->addRow(makeLabel(LabelRole::Muted, qText(topologyCountText(m_file->reading))));
    m_form->addItem(new QSpacerItem(0, gap));
    m_form->addRow(makeLabel(LabelRole::Heading, tr("What the file does not say")));
    addQuestions();

    QFrame* card = makeCard({m_summary, m_groups, m_faults, m_notes, m_irregularHeading, m_irregular});
    card->layout()->addItem(new QSpacerItem(0, 0, QSizePolicy::Minimum, QSizePolicy::Expanding));
    auto* preview = new QScrollArea;
    preview->setAccessibleName(tr("Preview"));
    preview->setFrameShape(QFrame::NoFrame);
    preview->setWidgetResizable(true);
    preview->setWidget(card);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(2 * gap, 2 * gap, 2 * gap, 2 * gap);
    grid->setSpacing(2 * gap);
    grid->addWidget(questions, 0, 0);
    grid->addWidget(preview, 0, 1);
    grid->addWidget(m_asNewOption, 1, 0);
    grid->addWidget(m_buttons, 1, 1);
    grid->setColumnStretch(1, 1);
    m_asNewOption->setVisible(!m_present.groups.empty());
    resize(importDialogSize);

    connect(m_buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(m_buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    startPreview();
}

ImportTarget ImportTopologyDialog::target() const {
    return m_asNewOption->isChecked() ? ImportTarget::NewOption : ImportTarget::SameOption;
}

void ImportTopologyDialog::addQuestions() {
    using enum ImportQuestion;
    const bool isOneNode = m_file->reading.node.has_value();
    askForPart(NodeType, tr("Node t&ype"),
               isOneNode ? tr("Gives the kind of GPU and NIC, the price and the power.")
                         : tr("What each compute node is."),
               "nodes", &ImportAnswers::nodeType);
    askForPart(SwitchType, tr("&Switch"), tr("What each switch is."), "switches", &ImportAnswers::switchType);
    askForPart(Transport, tr("T&ransport"),
               tr("The compute network's protocol. One that the switch cannot carry is replaced."), "transports",
               &ImportAnswers::transport);
    askForNumber(LinksPerNode, tr("&Links a node"),
                 isOneNode ? tr("The ports that carry collectives. Automatic takes those beside the GPUs.")
                           : tr("Cables from each node to its switches. Automatic uses each of its ports."),
                 {});
    askForNumber(LinkSpeed, tr("Link s&peed"),
                 tr("Such as 400 Gb/s. Automatic is the slower of the NIC and the switch."), {});
    askForNumber(Oversubscription, tr("&Oversubscription"),
                 tr("A leaf's links down for each one up. 1 is non-blocking."), "1");
    askForNumber(FewestLinks, tr("&Fewest links"), tr("A host with fewer cables is kept, but is not a compute node."),
                 QString::number(m_suggested.fewestLinks));
    askForPart(Storage, tr("Add s&torage"), tr("Appliances on a network of their own, for a workload that reads."),
               "storage", &ImportAnswers::storageType);
    askWhether(BlocksAreDomains, tr("Each &block is a scale-up domain"),
               tr("Its GPUs share NVLink, as in an NVL72 rack. Otherwise its nodes share only a leaf."),
               &ImportAnswers::blocksAreDomains);
    askWhether(LoneAdaptersAreNodes, tr("Each &unnamed adapter is a node"),
               tr("These adapters do not say which host they are in."), &ImportAnswers::loneAdaptersAreNodes);
}

void ImportTopologyDialog::askForPart(ImportQuestion question, const QString& label, const QString& help,
                                      std::string_view listKey, std::string ImportAnswers::* answer) {
    if (!isOpen(question, m_file->reading)) {
        return;
    }
    auto* list = new QComboBox;
    if (question == ImportQuestion::Storage) {
        list->addItem(tr("None"), QString(""));
    }
    addParts(*list, m_catalog, listKey);
    list->setCurrentIndex(std::max(0, list->findData(qText(m_suggested.*answer))));
    list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    list->setAccessibleName(QString(label).remove('&'));
    list->setToolTip(help);
    m_form->addRow(label, list);
    m_answers.emplace_back([list, answer](ImportAnswers& answers) {
        answers.*answer = list->currentData().toString().toStdString();
        return Result<>();
    });
    connect(list, &QComboBox::currentIndexChanged, this, &ImportTopologyDialog::startPreview);
}

void ImportTopologyDialog::askForNumber(ImportQuestion question, const QString& label, const QString& help,
                                        const QString& start) {
    if (!isOpen(question, m_file->reading)) {
        return;
    }
    auto* field = new QLineEdit(start);
    field->setPlaceholderText(start.isEmpty() ? tr("automatic") : QString());
    field->setAccessibleName(QString(label).remove('&'));
    field->setToolTip(help);
    m_form->addRow(label, field);
    m_answers.emplace_back([field, question](ImportAnswers& answers) {
        return setTypedAnswer(answers, question, field->text().toStdString());
    });
    connect(field, &QLineEdit::textChanged, this, &ImportTopologyDialog::startPreview);
}

void ImportTopologyDialog::askWhether(ImportQuestion question, const QString& label, const QString& help,
                                      bool ImportAnswers::* answer) {
    if (!isOpen(question, m_file->reading)) {
        return;
    }
    auto* box = new QCheckBox(label);
    box->setChecked(m_suggested.*answer);
    box->setToolTip(help);
    m_form->addRow(box);
    m_answers.emplace_back([box, answer](ImportAnswers& answers) {
        answers.*answer = box->isChecked();
        return Result<>();
    });
    connect(box, &QCheckBox::toggled, this, &ImportTopologyDialog::startPreview);
}

void ImportTopologyDialog::startPreview() {
    m_previews.cancel();
    m_buttons->button(QDialogButtonBox::Ok)->setEnabled(false);
    ImportAnswers answers = m_suggested;
    for (const Answer& answer : m_answers) {
        if (const auto read = answer(answers); !read) {
            showPreview(passOn(read));
            return;
        }
    }
    // What the job reads never changes, and outlives the queue.
    m_previews.add(
        [this, answers](const std::stop_token&) {
            return importCluster(m_file->reading, m_name, answers, m_catalog, m_present);
        },
        [this](Result<ImportedCluster> imported) { showPreview(std::move(imported)); });
}

void ImportTopologyDialog::showPreview(Result<ImportedCluster> imported) {
    m_imported = std::move(imported);
    m_buttons->button(QDialogButtonBox::Ok)->setEnabled(m_imported.has_value());
    m_summary->setText(m_imported ? qText(importedSummary(*m_imported)) : tr("It cannot be drawn"));
    m_groups->setVisible(m_imported.has_value());
    std::vector<std::string> faults;
    std::vector<std::string> irregular;
    std::vector<std::string> notes = m_file->reading.warnings;
    if (m_imported) {
        m_groups->setTable(importedGroupTable(*m_imported), m_theme);
        notes.insert(notes.end(), m_imported->notes.begin(), m_imported->notes.end());
        std::ranges::transform(m_imported->irregularities, std::back_inserter(irregular), irregularityText);
        for (const Problem& problem : m_imported->problems) {
            (problem.severity == Severity::Error ? faults : notes).push_back(problem.message);
        }
    } else {
        faults.push_back(m_imported.error().message);
    }
    showLines(*m_faults, faults);
    showLines(*m_notes, notes);
    showLines(*m_irregular, irregular);
    m_irregularHeading->setVisible(!irregular.empty());
}

} // namespace scalewright
