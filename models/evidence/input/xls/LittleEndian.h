#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace scalewright {

/// The number in `size` bytes from `offset`, with zeros for those past the end.
inline std::uint32_t littleEndianAt(std::string_view bytes, std::size_t offset, std::size_t size) {
    std::uint32_t number = 0;
    for (std::size_t index = 0; index < size && offset + index < bytes.size(); ++index) {
        number |= std::uint32_t{static_cast<unsigned char>(bytes[offset + index])} << (8 * index);
    }
    return number;
}

/// `size` is at most 8.
inline std::string littleEndian(std::uint64_t number, std::size_t size) {
    std::string bytes;
    for (std::size_t index = 0; index < size; ++index) {
        bytes += static_cast<char>(number >> (8 * index));
    }
    return bytes;
}

} // namespace scalewright
