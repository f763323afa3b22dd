#include "views/common/FileDialogs.h"

#include <QFileDialog>
#include <QRegularExpression>

namespace scalewright {

QString askWhereToSave(QWidget* parent, const QString& caption, const std::string& title, const QString& kind,
                       const QString& suffix) {
    static const QRegularExpression notInFileNames(R"([/\\:*?"<>|\x00-\x1f])");
    QFileDialog dialog(parent, caption, {}, QString("%1 (*.%2)").arg(kind, suffix));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    dialog.selectFile(QString::fromStdString(title).replace(notInFileNames, " ").left(60).simplified() + "." + suffix);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

} // namespace scalewright
