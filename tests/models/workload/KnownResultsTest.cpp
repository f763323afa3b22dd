#include "models/core/KnownResults.h"

#include "models/core/ParallelFor.h"
#include "tests/support/Testing.h"

#include <atomic>

namespace scalewright {

class KnownResultsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void keysWithTheSameHashKeepTheirOwnResultsOnEveryThread() {
        KnownResults<std::size_t, std::size_t> known;
        std::atomic<int> found = 0;
        std::atomic<int> wrong = 0;
        const auto ask = [&](std::size_t key) {
            const auto find = [&] {
                ++found;
                return std::pair(key, key * key);
            };
            wrong += known.get(key / 10, [&](std::size_t asked) { return asked == key; }, find) == key * key ? 0 : 1;
        };
        parallelFor(1000, {.threads = 4}, ask);
        parallelFor(1000, {.threads = 4}, ask);
        QCOMPARE(found.load(), 1000);

        // Far more than it holds.
        parallelFor(100'000, {.threads = 4}, ask);
        found = 0;
        ask(0);
        QCOMPARE(found.load(), 1);
        QCOMPARE(wrong.load(), 0);
    }
};

REGISTER_TEST(KnownResultsTest);

} // namespace scalewright

#include "KnownResultsTest.moc"
