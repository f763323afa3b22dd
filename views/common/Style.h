#pragma once

#include "reports/drawing/Theme.h"

#include <QIcon>

class QBoxLayout;
class QFrame;
class QLabel;
class QPushButton;

namespace scalewright {

/// Sets the application's font, palette and style sheet.
void applyTheme(Theme theme);

/// One of resources/icons, in the given colours when off and on.
QIcon iconNamed(const QString& name, const QColor& off, const QColor& on);

enum class LabelRole { Body, Muted, Heading, Statement, Error };

/// A wrapping label that never reads its text as markup.
QLabel* makeLabel(LabelRole role, const QString& text = {});

QPushButton* makeButton(const QString& text, const QString& toolTip);

/// A surface with a thin border, holding the widgets from top to bottom.
QFrame* makeCard(std::initializer_list<QWidget*> contents, int padding = 2 * gap);

/// For text that Qt would read as markup, or in which it would take "&" for a shortcut.
QString plainToolTip(const QString& text);
QString withoutMnemonics(QString text);

} // namespace scalewright
