#pragma once

#include "models/design/Design.h"

namespace scalewright {

/// What the program ships with. The models are handed it as a value.
struct Library {
    Catalog catalog;
    /// The constants and running costs that a design starts from.
    Design defaults;
    Profile textbookProfile;
    /// What the palette drops on a canvas, one of each kind.
    Cluster clusterPalette;
    /// This also holds the checkpoint, detection and restart times for a workload that gives none.
    Workload workloadPalette;
    Spares spares;
};

/// Copies into the design each entry of `source` that it refers to and lacks. Entries that it has are left alone.
/// A design with no link types takes them all, since any may be the cheapest for a bundle. If none of its own
/// link types suits a bundle, it takes those that do. Each frozen system does the same.
void adoptParts(Design& design, const Catalog& source);

/// The design's own entries, then those of `source` that it lacks.
Catalog offeredParts(const Design& design, const Catalog& source);

/// Returns its argument with the built-in values of the constants in Method.h.
Profile withBuiltInMethod(Profile profile, const Library& library);
ReviewRules withBuiltInMethod(ReviewRules rules, const Library& library);

/// One empty option and one empty workload.
Design blankDesign(const Library& library);

} // namespace scalewright
