#pragma once

#include "models/project/store/Database.h"

namespace scalewright {

/// The migration from format 1. It makes the tables of imported files anew, in today's layout, by reading the stored
/// bytes with today's readers. The user's own tables, views, indexes and triggers stay, and notes follow their results.
void rereadEvidence(Database& database);

} // namespace scalewright
