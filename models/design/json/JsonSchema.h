#pragma once

#include <string>

namespace scalewright {

/// The JSON Schema (draft 2020-12) of a design, made from the parameter table. Every design that is read meets it if
/// its choices are in lower case. It cannot check units, bounds on text or references.
std::string designSchemaJson();

} // namespace scalewright
