#pragma once

#include "models/core/Currency.h"
#include "models/core/Result.h"
#include "models/core/Text.h"
#include "models/core/Units.h"

#include <string>
#include <string_view>

namespace scalewright {

/// The nearest number with so many significant digits.
double toDigits(double value, int digits);

/// Reads "400 Gb/s", "50 GB/s", "15T", "4 h", "$1.2M", "1,024" or "35%" into the base unit.
/// A bare number is in the base unit. The result is finite.
Result<double> parseQuantity(std::string_view text, TextUnit unit);

/// Text that parseQuantity reads back to the very same value.
std::string exactText(double value, TextUnit unit);

/// How values of the unit are written, for a message.
std::string_view exampleOf(Unit unit);

/// Three significant digits, in the unit that suits the size.
std::string roundedText(double value, TextUnit unit);

/// The size of the unit that roundedText would use, for ticks that are round in it.
double displayScaleOf(double value, Unit unit);

template <Unit U>
    requires(U != Unit::Currency)
std::string text(Quantity<U> quantity) {
    constexpr TextUnit unit(U);
    return roundedText(quantity.value, unit);
}

inline std::string text(Money amount, Currency currency) {
    return roundedText(amount.value, {Unit::Currency, currency});
}

inline std::string percentText(double share) {
    return roundedText(share, Unit::Share);
}

/// "1,024".
std::string countText(Count count);

/// "1 switch", "2 switches". The plural is the singular with an "s" unless it is given.
std::string counted(Count count, std::string_view singular, std::string_view plural = {});

/// "512", "4k", "1M": in powers of 1,024, as GPU counts are spoken.
std::string binaryCountText(double count);

/// "16 MiB".
std::string binarySizeText(Bytes size);

/// "$39,680,000".
std::string wholeMoneyText(Money amount, Currency currency);

} // namespace scalewright
