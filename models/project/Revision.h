#pragma once

#include <QByteArray>

#include <memory>
#include <string>
#include <vector>

namespace scalewright {

struct FrozenFigure {
    std::string optionId;
    std::string option;
    std::string label;
    std::string text;

    bool operator==(const FrozenFigure&) const = default;
};

/// An exported memo, with everything that it was made from. None of it is ever recomputed.
struct Revision {
    /// Eight hexadecimal digits, which every page carries.
    std::string id;
    /// In UTC, as ISO 8601.
    std::string madeAt;
    std::string programVersion;
    std::string verdict;
    std::string designJson;
    /// The results, as `evaluate --json` printed them.
    std::string resultsJson;
    std::vector<FrozenFigure> figures;
    /// The SHA-256 of each imported file that the design refers to.
    std::vector<std::string> files;
    QByteArray pdf;

    bool operator==(const Revision&) const = default;
};

using SharedRevision = std::shared_ptr<const Revision>;

} // namespace scalewright
