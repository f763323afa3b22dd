#include "reports/slides/Slides.h"

#include "reports/content/memo/BoardContent.h"
#include "reports/content/scale/MapContent.h"
#include "reports/memo/Memo.h"
#include "reports/slides/Baseline.h"
#include "reports/slides/Story.h"

namespace scalewright {
namespace {

Slide mapSlide(const Design& design, const BoundaryMap& map) {
    HeatMap picture = mapPicture(design, map);
    Slide slide{
        .topic = "The boundary map", .statement = std::exchange(picture.title, ""), .notes = {mapNote(design, map)}};
    slide.picture = std::move(picture);
    return slide;
}

std::vector<Slide> storyOf(const Evaluation& evaluation) {
    const auto& [design, assessment] = evaluation;
    const SlideSubject subject{design, assessment, assessment.options[assessment.featured()]};
    if (!subject.option.isSound()) {
        return {coverSlide(subject), decisionSlide(subject)};
    }
    std::vector<Slide> slides{coverSlide(subject),    needSlide(subject),  optionsSlide(subject),
                              timelineSlide(subject), moneySlide(subject), scalingSlide(subject)};
    if (assessment.map) {
        slides.push_back(mapSlide(design, *assessment.map));
    }
    slides.insert(slides.end(), {riskSlide(subject), decisionSlide(subject)});
    return slides;
}

} // namespace

std::vector<Slide> slidesOf(const Evaluation& evaluation, const Evaluation* baseline) {
    std::vector<Slide> slides = storyOf(evaluation);
    const std::vector<Slide> earlier = baseline ? storyOf(*baseline) : std::vector<Slide>();
    const std::string prices = examplePriceNote(evaluation.assessment);
    for (Slide& slide : slides) {
        if (const auto same = std::ranges::find(earlier, slide.topic, &Slide::topic); same != earlier.end()) {
            addBaseline(slide, *same);
        }
        for (std::string& note : slide.notes) {
            note = withShortenedNames(note, evaluation.assessment);
        }
        slide.footer = shortenedName(memoTitle(evaluation.design)) + (prices.empty() ? "" : "  ·  " + prices);
    }
    return slides;
}

} // namespace scalewright
