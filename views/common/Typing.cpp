#include "views/common/Typing.h"

#include <QApplication>
#include <QPointer>
#include <QWidget>

namespace scalewright {

void commitTyping() {
    if (QWidget* focused = QApplication::focusWidget()) {
        const QPointer<QWidget> stillThere = focused;
        focused->clearFocus();
        if (stillThere && stillThere->isVisible()) {
            stillThere->setFocus();
        }
    }
}

} // namespace scalewright
