// Gives any bytes to the readers of designs and catalogs. A design that is read must be written, and read back the
// same.

#include "models/design/json/DesignJson.h"
#include "tests/fuzz/SourceLibrary.h"

#include <cstdint>
#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace scalewright;
    const Library& library = sourceLibrary();
    const std::string text(data, data + size);
    static_cast<void>(readCatalog(text, library));
    if (const auto design = readDesign(text, library)) {
        const std::string written = writeDesign(*design);
        if (const auto again = readDesign(written, library); !again || writeDesign(*again) != written) {
            std::abort();
        }
    }
    return 0;
}
