#include "models/evidence/tables/ColumnRole.h"

#include "models/evidence/input/Fields.h"
#include "models/evidence/tables/CellText.h"
#include "models/evidence/tables/RunOutcomes.h"
#include "models/evidence/tables/TableColumns.h"

namespace scalewright {
namespace {

bool isIncidental(std::string_view heading) {
    return isOutcomeHeading(heading) || unitInHeading(heading) != CellUnit::NotSaid ||
           headingHas(heading,
                      {"id",      "jobid",   "index",   "row",        "run",  "repeat", "rep",       "trial",
                       "seed",    "attempt", "round",   "date",       "day",  "time",   "timestamp", "timelimit",
                       "start",   "end",     "submit",  "eligible",   "note", "notes",  "comment",   "comments",
                       "remark",  "remarks", "user",    "account",    "qos",  "list",   "nodelist",  "log",
                       "file",    "url",     "speedup", "efficiency", "rss",  "loss",   "accuracy",  "throughput",
                       "latency", "error",   "step",    "iteration",  "iter", "epoch",  "sample",    "request",
                       "s",       "sec",     "second"});
}

/// A run named "2" or "B" is a repeat, but one named "baseline" is not.
bool holdsOnlyNames(const CellTable& table, std::size_t column) {
    return std::ranges::all_of(firstRows(table), [&](const TextRecord& row) {
        return cellOf(row, column).size() != 1 && std::ranges::none_of(cellOf(row, column), isDigit);
    });
}

/// Of a column's first rows: the cells that are not blank, the numbers among them, and the whole numbers.
struct CellCounts {
    Count cells = 0;
    Count numbers = 0;
    Count wholes = 0;
};

CellCounts countCells(const CellTable& table, std::size_t column) {
    CellCounts counts;
    for (const TextRecord& row : firstRows(table)) {
        if (const std::string_view cell = cellOf(row, column); !isBlankCell(cell)) {
            ++counts.cells;
            counts.numbers += isDigit(cell.front()) ? 1 : 0;
            // "4M" and "8k" are whole.
            const bool hasMultiple = hasText("kKM", cell.substr(cell.size() - 1));
            counts.wholes += cell == "0" || sizeInCell(cell.substr(0, cell.size() - (hasMultiple ? 1 : 0))) ? 1 : 0;
        }
    }
    return counts;
}

ColumnRole roleOfWholeNumbers(std::string_view heading) {
    if (headingHas(heading, {"micro", "microbatch", "mbs",         "tp",      "pp",   "dp",     "ep",
                             "cp",    "threads",    "concurrency", "clients", "size", "grid",   "atoms",
                             "steps", "epochs",     "nodes",       "nnodes",  "gpus", "ntasks", "ppn"}) &&
        (!headingHas(heading, {"batch"}) || headingHas(heading, {"micro"}))) {
        return ColumnRole::Setting;
    }
    const bool isWork = headingHas(heading, {"batch", "batchsize", "bs", "seq", "seqlen", "sequence"}) ||
                        sameIgnoringCase(heading, "gbs");
    return isWork ? ColumnRole::Work : ColumnRole::UnknownNumber;
}

} // namespace

ColumnRole roleOf(const CellTable& table, std::size_t column) {
    const std::string& heading = table.headings[column];
    const std::string name = fmt::format(" {} ", folded(heading));
    const bool namesRuns = hasText(" run runname ", name) && holdsOnlyNames(table, column);
    if (isIncidental(heading) && !namesRuns && !hasText(" modelid clusterid systemid configid ", name)) {
        return ColumnRole::Incidental;
    }
    const auto [cells, numbers, wholes] = countCells(table, column);
    const bool isText = 2 * numbers <= cells;
    if (hasText(" cluster system site machine platform ", name) ||
        (isText && headingHas(heading, {"cluster", "system", "site", "machine", "platform"}))) {
        return ColumnRole::Place;
    }
    const bool namesThing =
        headingHas(heading,
                   {"model",     "workload",    "benchmark", "application", "app",          "config",    "case",
                    "series",    "job",         "jobname",   "name",        "test",         "precision", "dtype",
                    "framework", "backend",     "engine",    "partition",   "network",      "fabric",    "interconnect",
                    "dataset",   "solver",      "algorithm", "algo",        "version",      "variant",   "gpu",
                    "device",    "accelerator", "hardware",  "server",      "configuration"}) ||
        hasText(" mode scaling unit ", name);
    if ((isText && namesThing) || hasText(" model modelsize version jobname precision ", name)) {
        return ColumnRole::Identity;
    }
    if (isText) {
        return ColumnRole::UnknownText;
    }
    return wholes == numbers ? roleOfWholeNumbers(heading) : ColumnRole::UnknownNumber;
}

} // namespace scalewright
