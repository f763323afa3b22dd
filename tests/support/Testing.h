#pragma once

#include "models/core/Result.h"

#include <QObject>
#include <QTest>

#include <cmath>
#include <functional>
#include <memory>
#include <string>

namespace scalewright::testing {

using TestFactory = std::function<std::unique_ptr<QObject>()>;

/// Makes a test class runnable as `scalewright_tests NAME`. Always returns true.
bool registerTest(const char* name, TestFactory factory);

/// Whether `actual` is within `share` of `expected`.
inline bool isNear(double actual, double expected, double share) {
    return std::abs(actual - expected) <= share * std::abs(expected);
}

/// The message of a failed result, or "no error".
template <class T>
std::string errorOf(const Result<T>& result) {
    return result ? "no error" : result.error().message;
}

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

} // namespace scalewright::testing

/// Put this after a test class, whose name must be that of its file.
#define REGISTER_TEST(Class)                                                                                           \
    const bool registered##Class =                                                                                     \
        ::scalewright::testing::registerTest(#Class, [] { return std::make_unique<Class>(); })

#define VERIFY_NEAR(actual, expected, share)                                                                           \
    QVERIFY2(::scalewright::testing::isNear(actual, expected, share),                                                  \
             fmt::format("{} is not within {} of {}", actual, share, expected).c_str())

#define VERIFY_OK(result)                                                                                              \
    do {                                                                                                               \
        const auto& checkedResult = (result);                                                                          \
        QVERIFY2(checkedResult.has_value(), ::scalewright::testing::errorOf(checkedResult).c_str());                   \
    } while (false)

#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const std::string checkedText{std::string_view(text)};                                                         \
        QVERIFY2(::scalewright::testing::contains(checkedText, part), checkedText.c_str());                            \
    } while (false)

#define VERIFY_FAILS_WITH(result, part) VERIFY_CONTAINS(::scalewright::testing::errorOf(result), part)
