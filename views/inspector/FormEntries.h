#pragma once

#include "models/design/inputs/Parameters.h"
#include "views/common/Workspace.h"

namespace scalewright {

/// One line of the inspector.
struct FormEntry {
    enum class Kind { Heading, Note, Field, Dimension, AddDimension, AddLayerGroup, RemoveLayerGroup, Panel };

    Kind kind = Kind::Field;
    /// The path of the parameter, or else of the record.
    std::string path;
    std::string label;
};

/// The lines for some records: their main inputs, and under "More" one panel for each record with further inputs and
/// for each catalog entry that they use. Only the panel of the record at `openPanel` shows its inputs. A path that
/// names nothing is skipped.
std::vector<FormEntry> formEntries(const Design& design, const Inspection& inspection,
                                   const std::optional<std::string>& openPanel);

} // namespace scalewright
