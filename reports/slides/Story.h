#pragma once

#include "models/decision/Assessment.h"
#include "reports/slides/Slide.h"
#include "reports/wording/Formatter.h"

// The slides of the deck, and what they share.

namespace scalewright {

inline constexpr std::size_t mostOptionsOnASlide = 6;

struct SlideSubject {
    const Design& design;
    const Assessment& assessment;
    /// The featured one.
    const OptionAssessment& option;

    Formatter format() const { return Formatter(design); }
};

Slide coverSlide(const SlideSubject& subject);
Slide decisionSlide(const SlideSubject& subject);

// These require an option that can run.
Slide needSlide(const SlideSubject& subject);
Slide optionsSlide(const SlideSubject& subject);
Slide timelineSlide(const SlideSubject& subject);
Slide moneySlide(const SlideSubject& subject);
Slide scalingSlide(const SlideSubject& subject);
Slide riskSlide(const SlideSubject& subject);

/// Cut in the middle, to a length at which two names still fit in a headline.
std::string shortenedName(const std::string& name);
/// The option's name, shortened and in quotation marks.
std::string slideNameOf(const OptionAssessment& option);
/// A sentence of the paper, with each quoted name of an option shortened so.
std::string withShortenedNames(const std::string& sentence, const Assessment& assessment);

/// A tile for each of these rows of the metric table that the option has.
std::vector<Tile> metricTilesOf(const OptionAssessment& option, std::initializer_list<std::string_view> ids,
                                Formatter format);

/// When the option's first new GPUs run. Empty if it gets none. Requires an option that has a score.
std::optional<Seconds> firstDeliveryOf(const OptionAssessment& option);

/// When a rental is first paid for: once its GPUs are ready and there is work for them.
Seconds rentalStartOf(const OptionAssessment& option);

/// Ticks for an axis in years from the start date, on the first days of months.
std::vector<Marker> calendarTicksOf(const Design& design, Seconds span);

} // namespace scalewright
