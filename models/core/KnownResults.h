#pragma once

#include <array>
#include <cstddef>
#include <mutex>
#include <unordered_map>
#include <utility>

namespace scalewright {

/// Remembers the results of a pure function for all threads. It holds about 32,000 at most, and then starts afresh.
template <class Key, class Value>
class KnownResults {
public:
    /// `isAsked` tells the wanted key, whose hash this is. `find` gives that key with its value, and runs unlocked.
    template <class IsAsked, class Find>
    Value get(std::size_t hash, IsAsked isAsked, Find find) {
        Shard& shard = m_shards.at(hash % m_shards.size());
        {
            const std::scoped_lock lock(shard.mutex);
            for (auto [each, end] = shard.known.equal_range(hash); each != end; ++each) {
                if (isAsked(each->second.first)) {
                    return each->second.second;
                }
            }
        }
        std::pair<Key, Value> found = find();
        const std::scoped_lock lock(shard.mutex);
        if (shard.known.size() == mostInShard) {
            shard.known.clear();
        }
        return shard.known.emplace(hash, std::move(found))->second.second;
    }

private:
    static constexpr std::size_t mostInShard = 512;

    struct alignas(64) Shard {
        std::mutex mutex;
        std::unordered_multimap<std::size_t, std::pair<Key, Value>> known;
    };

    std::array<Shard, 61> m_shards;
};

} // namespace scalewright
