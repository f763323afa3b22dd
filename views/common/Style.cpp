#include "views/common/Style.h"

#include "models/project/BuiltIn.h"
#include "reports/drawing/Pen.h"

#include <QApplication>
#include <QBoxLayout>
#include <QLabel>
#include <QMessageBox>
#include <QPainter>
#include <QPushButton>
#include <QScrollArea>
#include <QSvgRenderer>

#include <array>

namespace scalewright {
namespace {

QPalette paletteOf(Theme theme) {
    const auto colour = [&](Ink ink) { return colourOf(ink, theme); };
    QPalette palette(colour(Ink::Surface), colour(Ink::Window));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, colour(Ink::Text));
        palette.setColor(QPalette::Disabled, role, tintOf(Ink::Muted, theme, 0.6));
    }
    palette.setColor(QPalette::Base, colour(Ink::Surface));
    palette.setColor(QPalette::ToolTipBase, colour(Ink::Surface));
    palette.setColor(QPalette::AlternateBase, colour(Ink::Window));
    palette.setColor(QPalette::Dark, colour(Ink::Rule));
    palette.setColor(QPalette::Link, colour(Ink::Accent));
    palette.setColor(QPalette::PlaceholderText, colour(Ink::Muted));
    palette.setColor(QPalette::Highlight, tintOf(Ink::Accent, theme, 0.22));
    return palette;
}

} // namespace

void applyTheme(Theme theme) {
    QString sheet = qText(resourceText("style.qss"));
    for (const auto& [name, ink] : {std::pair{"@window", Ink::Window},
                                    {"@surface", Ink::Surface},
                                    {"@rule", Ink::Rule},
                                    {"@text", Ink::Text},
                                    {"@muted", Ink::Muted},
                                    {"@accent", Ink::Accent},
                                    {"@error", Ink::Error},
                                    {"@warning", Ink::Warning}}) {
        sheet.replace(name, colourOf(ink, theme).name());
    }
    sheet.replace("@selected", tintOf(Ink::Accent, theme, 0.13).name());
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle("Fusion");
        QApplication::setFont(fontFor({}, {}));
    }
    if (qApp->styleSheet() != sheet) {
        QApplication::setPalette(paletteOf(theme));
        qApp->setStyleSheet(sheet);
    }
}

QIcon iconNamed(const QString& name, const QColor& off, const QColor& on) {
    constexpr int pixels = 96;
    QIcon icon;
    for (const QIcon::State state : {QIcon::Off, QIcon::On}) {
        QPixmap image(pixels, pixels);
        image.fill(Qt::transparent);
        QPainter painter(&image);
        QSvgRenderer(QByteArray::fromStdString(resourceText("icons/" + name.toStdString() + ".svg"))).render(&painter);
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        painter.fillRect(image.rect(), state == QIcon::On ? on : off);
        painter.end();
        icon.addPixmap(image, QIcon::Normal, state);
    }
    return icon;
}

QLabel* makeLabel(LabelRole role, const QString& text) {
    // In the order of LabelRole. resources/style.qss gives each its look.
    constexpr std::array names{"body", "muted", "heading", "statement", "error", "title"};
    auto* label = new QLabel;
    label->setProperty("role", names.at(static_cast<std::size_t>(role)));
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setText(text);
    return label;
}

QPushButton* makeButton(const QString& text, const QString& toolTip) {
    auto* button = new QPushButton(text);
    // Qt wraps only a tool tip that is markup. A long plain one would run off the window.
    constexpr qsizetype longestOnOneLine = 60;
    const bool isLong = toolTip.size() > longestOnOneLine && !toolTip.startsWith("<p>");
    button->setToolTip(isLong ? plainToolTip(toolTip) : toolTip);
    button->setAutoDefault(false);
    return button;
}

QPushButton* makePrimaryButton(const QString& text, const QString& toolTip) {
    QPushButton* button = makeButton(text, toolTip);
    button->setProperty("role", "primary");
    return button;
}

QWidget* makeColumn(std::initializer_list<QWidget*> contents) {
    auto* column = new QWidget;
    auto* rows = new QVBoxLayout(column);
    rows->setContentsMargins(0, 0, 0, 0);
    rows->setSpacing(gap);
    for (QWidget* widget : contents) {
        rows->addWidget(widget);
    }
    return column;
}

QWidget* makeRow(std::initializer_list<QWidget*> contents) {
    auto* row = new QWidget;
    auto* columns = new QHBoxLayout(row);
    columns->setContentsMargins(0, 0, 0, 0);
    columns->setSpacing(gap / 2);
    for (QWidget* widget : contents) {
        if (widget) {
            columns->addWidget(widget, qobject_cast<QLabel*>(widget) ? 1 : 0);
        } else {
            columns->addStretch();
        }
    }
    return row;
}

QPushButton* makeLink(const QString& text, const QString& toolTip) {
    QPushButton* button = makeButton(text, toolTip);
    button->setProperty("role", "link");
    return button;
}

void showMessage(QWidget* parent, const QString& text) {
    auto* message = new QMessageBox(QMessageBox::NoIcon, QObject::tr("Scalewright"), text, QMessageBox::Ok, parent);
    message->setTextFormat(Qt::PlainText);
    message->setAttribute(Qt::WA_DeleteOnClose);
    message->open();
}

QFrame* makeCard(std::initializer_list<QWidget*> contents, int padding) {
    auto* card = new QFrame;
    card->setProperty("role", "card");
    auto* layout = new QVBoxLayout(card);
    layout->setContentsMargins(padding, padding * 3 / 4, padding, padding * 3 / 4);
    layout->setSpacing(padding / 2);
    for (QWidget* widget : contents) {
        layout->addWidget(widget);
    }
    return card;
}

QWidget* makeScrollingPage(QWidget* contents) {
    auto* page = new QScrollArea;
    page->setProperty("role", "page");
    page->setFrameShape(QFrame::NoFrame);
    page->setFocusPolicy(Qt::NoFocus);
    page->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    page->setWidgetResizable(true);
    contents->setProperty("role", "page");
    page->setWidget(contents);
    contents->setAutoFillBackground(false);
    return page;
}

QString plainToolTip(const QString& text) {
    return "<p>" + text.toHtmlEscaped().replace('\n', "<br>") + "</p>";
}

QString withoutMnemonics(QString text) {
    return text.replace('&', "&&");
}

} // namespace scalewright
