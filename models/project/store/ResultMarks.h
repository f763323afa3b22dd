#pragma once

#include "models/diagnosis/findings/StoredResult.h"
#include "models/project/store/Database.h"

#include <set>

namespace scalewright {

/// What a result is recognised by: its kind, and some of its figures or the words of its name.
struct ResultMarks {
    ResultKind kind = ResultKind::Nothing;
    std::set<std::string> marks;

    void add(double figure) { marks.insert(fmt::format("{}", figure)); }

    void add(const std::optional<double>& figure) {
        if (figure) {
            add(*figure);
        }
    }
    template <class Quantity>
    void add(const std::optional<Quantity>& figure) {
        if (figure) {
            add(figure->value);
        }
    }

    auto operator<=>(const ResultMarks&) const = default;
};

ResultMarks marksOf(const StoredResult& result);

/// The file's results as the tables of a format 1 project hold them, in the order of their numbers. `reading` comes
/// from the present readers.
std::vector<ResultMarks> formatOneResults(Database& database, const EvidenceRef& file, const Reading& reading);

} // namespace scalewright
