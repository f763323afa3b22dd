#pragma once

#include "reports/drawing/Theme.h"

#include <QIcon>

class QBoxLayout;
class QFrame;
class QLabel;
class QPushButton;
class QWidget;

namespace scalewright {

/// Sets the application's font, palette and style sheet.
void applyTheme(Theme theme);

/// One of resources/icons, in the given colours when off and on.
QIcon iconNamed(const QString& name, const QColor& off, const QColor& on);

enum class LabelRole { Body, Muted, Heading, Statement, Error, Title };

/// A wrapping label that never reads its text as markup.
QLabel* makeLabel(LabelRole role, const QString& text = {});

QPushButton* makeButton(const QString& text, const QString& toolTip);
QPushButton* makePrimaryButton(const QString& text, const QString& toolTip);

/// The widgets from top to bottom, with no margin.
QWidget* makeColumn(std::initializer_list<QWidget*> contents);

/// The widgets from left to right, with no margin. A null pointer adds space that stretches.
QWidget* makeRow(std::initializer_list<QWidget*> contents);

/// A button that looks like a link.
QPushButton* makeLink(const QString& text, const QString& toolTip);

/// Shows a message that the user must see, as plain text. It does not wait for an answer.
void showMessage(QWidget* parent, const QString& text);

/// A surface with a thin border, holding the widgets from top to bottom.
QFrame* makeCard(std::initializer_list<QWidget*> contents, int padding = 2 * gap);

/// Lets the contents of a card scroll up and down.
QWidget* makeScrollingPage(QWidget* contents);

/// These escape text that Qt would read as markup, or in which it would take "&" for a shortcut.
QString plainToolTip(const QString& text);
QString withoutMnemonics(QString text);

} // namespace scalewright
