#include "reports/memo/sections/QuoteSection.h"

#include "models/core/Ids.h"
#include "reports/content/money/QuoteContent.h"
#include "reports/wording/OptionWording.h"

namespace scalewright {

void addQuotes(BlockList& memo, const MemoSubject& subject) {
    for (const OptionAssessment& assessed : subject.assessment.options) {
        const Option& option = *findById(subject.design.options, assessed.id);
        if (option.quote.isGiven() && buysHardware(option)) {
            Passages passages = quotePassages(subject.design, option, assessed.cost.bill);
            std::string& finding = std::get<Prose>(passages.front()).text;
            finding = fmt::format("{}: {}", quotedName(assessed), finding);
            addPassages(memo, passages);
        }
    }
}

} // namespace scalewright
