#include "views/shell/StartPage.h"

#include "views/common/Style.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QFrame>
#include <QLabel>
#include <QPushButton>

#include <array>

namespace scalewright {
namespace {

QFrame* makeStartCard(const QString& title, const QString& about, QPushButton* start) {
    start->setAccessibleName(title);
    QLabel* text = makeLabel(LabelRole::Body, about);
    text->setAlignment(Qt::AlignTop);
    QFrame* card = makeCard({makeLabel(LabelRole::Statement, title), text, start}, 3 * gap);
    static_cast<QBoxLayout*>(card->layout())->setStretch(1, 1);
    return card;
}

} // namespace

StartPage::StartPage(const QStringList& recentFiles) {
    constexpr int pageWidth = 1000;
    constexpr qsizetype mostListed = 4;
    const auto example = [this](const QString& title, const QString& about, const QString& sample,
                                const QString& name) {
        QPushButton* open = makePrimaryButton(tr("Use this example"), {});
        connect(open, &QPushButton::clicked, this,
                [this, sample, name] { Q_EMIT exampleChosen(":/sample_projects/" + sample, name); });
        return makeStartCard(title, about, open);
    };
    const std::array examples{
        example(tr("Plan a purchase"),
                tr("Which of several quotes does years of training, fine-tuning and serving for the least "
                   "money, at once or in phases?"),
                "four-year-plan.json", tr("A four-year plan")),
        example(tr("Train by a date"),
                tr("Which cluster trains a model before a deadline and within a budget, and is it better bought or "
                   "rented?"),
                "train-70b.json", tr("A training cluster")),
        example(tr("Finish in a window"),
                tr("How many GPUs does a nightly batch need, so that even its slowest run ends in time?"),
                "nightly-var.json", tr("A nightly batch")),
        example(tr("Serve at a latency"), tr("How large a fleet meets a tail latency at peak load, with a node down?"),
                "serve-70b.json", tr("A serving fleet"))};
    auto* questions = new QGridLayout;
    questions->setSpacing(2 * gap);
    for (int index = 0; index < std::ssize(examples); ++index) {
        questions->addWidget(examples.at(index), 0, index);
        questions->setColumnStretch(index, 1);
    }
    QPushButton* own = makePrimaryButton(tr("Start with my cluster"), {});
    QPushButton* ownExample = makeLink(tr("See an example"), tr("A made-up cluster that is measured and found slow."));
    connect(own, &QPushButton::clicked, this, &StartPage::ownClusterChosen);
    connect(ownExample, &QPushButton::clicked, this,
            [this] { Q_EMIT exampleChosen(":/sample_projects/expand-or-retune.json", tr("Our cluster")); });
    own->setAccessibleName(tr("I have a cluster"));
    QLabel* aboutOwn =
        makeLabel(LabelRole::Body, tr("Is it healthy, how full is it, and should it be re-tuned or expanded? Import or "
                                      "generate its topology, and then import its benchmark results and job history."));
    questions->addWidget(
        makeCard({makeLabel(LabelRole::Statement, own->accessibleName()), makeRow({aboutOwn, ownExample, own})},
                 3 * gap),
        1, 0, 1, -1);

    QPushButton* empty = makeLink(tr("Empty project"), tr("Draw a cluster and a workload of your own. (Ctrl+N)"));
    QPushButton* open = makeLink(tr("Open a file…"), tr("Open a project or a design. (Ctrl+O)"));
    QPushButton* manual = makeLink(tr("Tutorial"), tr("Open the manual. (F1)"));
    connect(empty, &QPushButton::clicked, this, &StartPage::emptyProjectChosen);
    connect(open, &QPushButton::clicked, this, &StartPage::openChosen);
    connect(manual, &QPushButton::clicked, this, &StartPage::manualChosen);

    auto* body = new QWidget;
    body->setFixedWidth(pageWidth);
    auto* column = new QVBoxLayout(body);
    column->setSpacing(gap);
    column->addWidget(makeLabel(LabelRole::Title, tr("What do you need to decide?")));
    column->addWidget(makeLabel(
        LabelRole::Body,
        tr("Each example is made up, and already has a verdict. Change its workload, limits and prices to your own.")));
    column->addSpacing(gap);
    column->addLayout(questions);
    column->addWidget(makeRow({empty, open, manual, nullptr}));
    if (!recentFiles.isEmpty()) {
        column->addSpacing(gap);
        column->addWidget(makeLabel(LabelRole::Heading, tr("Recent")));
    }
    for (const QString& path : recentFiles.mid(0, mostListed)) {
        QPushButton* recent = makeLink(withoutMnemonics(QFileInfo(path).fileName()), plainToolTip(path));
        connect(recent, &QPushButton::clicked, this, [this, path] { Q_EMIT fileChosen(path); });
        column->addWidget(recent, 0, Qt::AlignLeft);
    }
    // Centred by stretches: with an alignment, the texts would be wrapped for the window's width and not the body's.
    auto* centred = new QHBoxLayout;
    centred->addStretch();
    centred->addWidget(body);
    centred->addStretch();
    auto* page = new QVBoxLayout(this);
    page->addStretch(2);
    page->addLayout(centred);
    page->addStretch(3);
}

} // namespace scalewright
