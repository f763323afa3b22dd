#pragma once

#include "models/core/Result.h"
#include "models/evidence/Measurements.h"
#include "models/evidence/input/JsonInput.h"
#include "models/evidence/input/LineSplitter.h"

#include <optional>
#include <string>
#include <string_view>

namespace scalewright {

/// Reads one format. A file is decoded once and shown to every reader, so a reader must pass quickly over what is not
/// its own, and must bound what it keeps.
class Reader {
public:
    virtual ~Reader() = default;

    virtual void readLine(const Line& /*line*/) {}

    /// Called for each JSON document that the file starts with. The last may be cut short.
    virtual void readJson(const Json& /*document*/) {}

    /// The same for a document that a launcher's label says is of one task or host.
    virtual void readTaskJson(std::string_view /*label*/, const Json& document) { readJson(document); }

    /// Called for each piece of the decoded text, before its lines.
    virtual void readText(std::string_view /*piece*/) {}

    /// Once true, the file is this reader's, and the rest is neither split into lines nor parsed: it gets only
    /// readText.
    virtual bool takesWholeFile() const { return false; }

    /// Empty if the file is not in this format; an error if it is, but cannot be used.
    virtual std::optional<Result<Reading>> finish() = 0;

    /// If no reader claims the file: why this one could not, though the file looks like its own. Otherwise empty.
    virtual std::string whyUnclaimed() const { return {}; }

    /// Whether the start of a document could be misread, as when a missing key means its default.
    virtual bool needsWholeJson() const { return false; }

    /// Whether it would also take files of other formats, so that its claim means nothing once another has claimed.
    virtual bool isLastResort() const { return false; }
};

} // namespace scalewright
