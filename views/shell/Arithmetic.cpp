#include "views/shell/Arithmetic.h"

#include "models/core/Ids.h"
#include "reports/content/decision/ArithmeticContent.h"
#include "views/common/PassageDialog.h"

namespace scalewright {

void showArithmetic(QWidget* parent, Session& session, const FigureRef& figure) {
    const Evaluation* evaluation = session.evaluation();
    const OptionAssessment* option = evaluation ? findById(evaluation->assessment.options, figure.optionId) : nullptr;
    if (option == nullptr || !session.evaluator().isCurrent()) {
        Q_EMIT session.notice(QObject::tr("These figures are out of date."));
        return;
    }
    std::vector<NamedPassages> pages;
    // In the order of FigureTopic.
    for (const QString& name :
         {QObject::tr("Capital and power"), QObject::tr("Cost"), QObject::tr("Time"), QObject::tr("Draws")}) {
        pages.push_back({name, arithmeticPassages(evaluation->design, evaluation->assessment, *option,
                                                  static_cast<FigureTopic>(pages.size()))});
    }
    showPassages(parent, session, QObject::tr("Arithmetic of %1").arg(qText(option->name)), pages,
                 static_cast<int>(figure.topic));
}

} // namespace scalewright
