#include "reports/slides/Story.h"

#include "models/schema/ValueText.h"
#include "reports/wording/OptionWording.h"

namespace scalewright {

std::string shortenedName(const std::string& name) {
    constexpr std::size_t firstLetters = 22;
    constexpr std::size_t lastLetters = 17;
    std::u32string letters = qText(name).simplified().toStdU32String();
    if (letters.size() > firstLetters + lastLetters + 1) {
        letters.replace(firstLetters, letters.size() - firstLetters - lastLetters, U"…");
    }
    return QString::fromStdU32String(letters).toStdString();
}

std::string withShortenedNames(const std::string& sentence, const Assessment& assessment) {
    QString words = qText(sentence);
    for (const OptionAssessment& option : assessment.options) {
        words.replace(qText(quotedName(option)), qText(slideNameOf(option)));
    }
    return words.toStdString();
}

std::string slideNameOf(const OptionAssessment& option) {
    return quotedName(shortenedName(option.name));
}

std::vector<Tile> metricTilesOf(const OptionAssessment& option, std::initializer_list<std::string_view> ids,
                                Formatter format) {
    std::vector<Tile> tiles;
    for (const std::string_view id : ids) {
        if (const std::optional<Headline> headline = headlineOf(metricOf(id), option, format)) {
            tiles.push_back({std::string(id), headline->label, headline->text, headline->note});
        }
    }
    return tiles;
}

std::optional<Seconds> firstDeliveryOf(const OptionAssessment& option) {
    std::optional<Seconds> first;
    for (const Tranche& tranche : option.cost.detail.tranches) {
        if (!tranche.isSunk) {
            first = std::min(tranche.delivered, first.value_or(tranche.delivered));
        }
    }
    return option.cost.tenure == Tenure::OnDemand ? option.cost.detail.supply.rentsFrom : first;
}

Seconds rentalStartOf(const OptionAssessment& option) {
    return std::max(firstDeliveryOf(option).value_or(Seconds()),
                    std::ranges::min_element(option.cost.detail.asks, {}, &Ask::start)->start);
}

std::vector<Marker> calendarTicksOf(const Design& design, Seconds span) {
    constexpr int monthsInYear = 12;
    constexpr double mostTicks = 5.5;
    constexpr std::array strides{1, 2, 3, 6, 12, 24, 60, 120, 240};
    const int stride = *std::find_if(strides.begin(), strides.end() - 1,
                                     [&](int months) { return span / month <= mostTicks * months; });
    const bool isInYears = stride >= monthsInYear;
    std::vector<Marker> ticks;
    const auto start = parseDate(design.startDate);
    if (!start) {
        for (int months = stride; months <= span / month; months += stride) {
            ticks.push_back(
                {month * months / year, isInYears ? counted(months / monthsInYear, "year") : counted(months, "month")});
        }
        return ticks;
    }
    const std::chrono::year firstYear = std::chrono::year_month_day(*start).year();
    for (auto each = firstYear / std::chrono::January / 1;; each += std::chrono::months(stride)) {
        const Seconds after = day * real((std::chrono::sys_days(each) - *start).count());
        if (after > span) {
            return ticks;
        }
        if (after.value >= 0) {
            // The date without its day, or without its month too.
            const std::string date = dateText(each);
            ticks.push_back({after / year, date.substr((isInYears ? date.rfind(' ') : date.find(' ')) + 1)});
        }
    }
}

} // namespace scalewright
