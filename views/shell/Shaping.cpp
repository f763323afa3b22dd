#include "views/shell/Shaping.h"

#include "models/design/inputs/Parameters.h"
#include "reports/drawing/Pen.h"

#include <QApplication>

namespace scalewright {

void shapeWindowsFor(const Design& design) {
    QString words;
    forEachRecord(viewOf(design), [&](const RecordView& record) {
        for (const Parameter& parameter : record.type->parameters) {
            if (parameter.kind == ValueKind::Text || parameter.kind == ValueKind::Paragraph) {
                words += qText(ParameterView{&parameter, record}.text());
            }
        }
    });
    if (const QFont font = fontFor(words, {}); font.styleStrategy() != QApplication::font().styleStrategy()) {
        QApplication::setFont(font);
        // A widget under a style sheet takes the new font only when the sheet is applied again.
        qApp->setStyleSheet(qApp->styleSheet());
    }
}

} // namespace scalewright
