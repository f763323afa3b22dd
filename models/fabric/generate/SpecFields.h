#pragma once

#include "models/fabric/generate/Generators.h"
#include "models/schema/Schema.h"

#include <string_view>
#include <vector>

namespace scalewright {

/// A field of FabricSpec that the user types: a row of the New cluster dialog, and a flag of the fabric subcommand.
struct SpecField {
    /// Its key is the flag's name, without the dashes.
    Parameter rule;
    /// What is used if nothing is typed.
    std::string_view whenEmpty;
    /// The topologies that read the field. Empty if all do.
    std::vector<Topology> shapes;
    Result<> (*set)(FabricSpec& spec, const Value& value);

    bool appliesTo(Topology topology) const;
    /// Empty text leaves the spec alone. Errors do not name the field.
    Result<> read(std::string_view typed, FabricSpec& spec) const;
};

/// In the order that they are read. A torus's shape sets the nodes, if they are still 0.
const std::vector<SpecField>& specFields();

} // namespace scalewright
