#pragma once

#include "models/evidence/Measurements.h"
#include "models/evidence/input/ByteSource.h"

#include <stop_token>

namespace scalewright {

struct InspectedFile {
    /// Its strings are valid UTF-8, its numbers finite and not negative, and its warnings few.
    Reading reading;
    /// If true, store withoutSecrets(bytes) in place of the bytes. The reading itself never holds a secret.
    bool holdsSecrets = false;
};

/// Detects the format from the content and reads it, in one pass. On success all of `bytes` has been read.
/// Errors do not name the file.
Result<InspectedFile> readEvidence(ByteSource bytes, const std::stop_token& stop = {});

/// The file as uncompressed UTF-8, with its secrets removed.
Result<ByteSource> withoutSecrets(ByteSource bytes, const std::stop_token& stop = {});

} // namespace scalewright
