#include "models/evidence/input/Gunzip.h"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>

namespace scalewright {
namespace {

// Logs shrink 10 to 50 times; a file made to exhaust memory shrinks 1,000 times.
constexpr std::uint64_t freeExpansionBytes = std::uint64_t{256} << 20;
constexpr std::uint64_t maxExpansionRatio = 100;
constexpr int gzipWindowBits = MAX_WBITS + 16;

class Inflater {
public:
    explicit Inflater(ByteSource compressed)
        : m_compressed(std::move(compressed)), m_started(inflateInit2(&m_stream, gzipWindowBits) == Z_OK) {}
    Inflater(const Inflater&) = delete;
    Inflater& operator=(const Inflater&) = delete;
    ~Inflater() { inflateEnd(&m_stream); }

    Result<std::string_view> next() {
        if (!m_started) {
            return fail("there is not enough memory to expand the gzip data");
        }
        while (true) {
            if (m_input.empty() && !m_outputPending) {
                auto piece = m_compressed();
                if (!piece || (piece->empty() && !m_insideMember)) {
                    return piece;
                }
                if (piece->empty()) {
                    return fail("the gzip data is cut short; copy or compress the file again");
                }
                m_input = *piece;
                m_bytesIn += piece->size();
            }
            if (!m_insideMember) {
                // Block devices and tar pad the last member with zeros.
                m_input.remove_prefix(std::min(m_input.find_first_not_of('\0'), m_input.size()));
                m_insideMember = !m_input.empty();
            }
            if (m_insideMember) {
                if (auto expanded = expand(); !expanded || !expanded->empty()) {
                    return expanded;
                }
            }
        }
    }

private:
    Result<std::string_view> expand() {
        m_stream.next_in = reinterpret_cast<const Bytef*>(m_input.data());
        m_stream.avail_in = static_cast<uInt>(m_input.size());
        m_stream.next_out = reinterpret_cast<Bytef*>(m_output.data());
        m_stream.avail_out = static_cast<uInt>(m_output.size());
        const int status = inflate(&m_stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) {
            return fail("the gzip data is corrupt ({}); copy or compress the file again",
                        m_stream.msg ? m_stream.msg : "no cause given");
        }
        m_input.remove_prefix(m_input.size() - m_stream.avail_in);
        const std::size_t produced = m_output.size() - m_stream.avail_out;
        m_insideMember = status != Z_STREAM_END;
        m_outputPending = m_insideMember && produced == m_output.size();
        if (!m_insideMember) {
            inflateReset(&m_stream);
        }
        m_bytesOut += produced;
        if (m_bytesOut > freeExpansionBytes + maxExpansionRatio * m_bytesIn) {
            return fail("the gzip data expands more than {} times; if it is a real log, import it uncompressed",
                        maxExpansionRatio);
        }
        return std::string_view(m_output.data(), produced);
    }

    ByteSource m_compressed;
    z_stream m_stream{};
    bool m_started;
    bool m_insideMember = false;
    bool m_outputPending = false;
    std::string_view m_input;
    std::array<char, std::size_t{64} * 1024> m_output{};
    std::uint64_t m_bytesIn = 0;
    std::uint64_t m_bytesOut = 0;
};

} // namespace

bool startsAsGzip(std::string_view bytes) {
    return bytes.starts_with("\x1f\x8b");
}

ByteSource gunzip(ByteSource compressed) {
    return [inflater = std::make_shared<Inflater>(std::move(compressed))] { return inflater->next(); };
}

} // namespace scalewright
