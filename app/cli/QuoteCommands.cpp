// The subcommand that gives an option a vendor's quote, and what inspect shows of one.

#include "app/cli/QuoteCommands.h"

#include "models/core/Ids.h"
#include "models/cost/quote/ConvertQuote.h"
#include "models/cost/quote/MatchLines.h"
#include "models/cost/quote/PricedBill.h"
#include "models/design/RecordTypes.h"
#include "models/design/inputs/Validation.h"
#include "models/project/BuiltIn.h"
#include "models/project/Evaluator.h"
#include "models/project/files/ProjectFiles.h"
#include "models/schema/ValueText.h"
#include "reports/content/money/QuoteContent.h"
#include "reports/json/QuoteJson.h"
#include "reports/wording/QuoteWording.h"

#include <QFileInfo>

#include <CLI/CLI.hpp>
#include <fmt/ranges.h>

namespace scalewright {
namespace {

struct QuoteArguments {
    std::string file;
    std::string quote;
    std::string output;
    std::string option;
    std::string currency;
    std::optional<double> rate;
    std::string vendor;
    std::string reference;
    std::string expires;
    std::vector<std::string> mapping;
    std::vector<std::string> matches;
};

Result<QuoteReading> readMappedQuote(const QuoteSheet& sheet, const std::string& path,
                                     const std::vector<std::string>& entries) {
    const auto mapping = quoteMappingFrom(sheet.headings.cells, entries);
    if (!mapping) {
        return fail("--map: {}", mapping.error().message);
    }
    return readQuote(sheet, *mapping).map_error([&](const Error& error) {
        return Error{fmt::format("{}: {}", path, error.message)};
    });
}

/// An entry is such as "4=support", "5=switches.q3400" or "6=rack:nodes.gb200-tray".
Result<> applyMatch(Quote& quote, std::string_view entry, const BillOfMaterials& drawn, const Catalog& offered) {
    const std::string_view number = entry.substr(0, entry.find('='));
    QuoteLine* line = findById(quote.lines, fmt::format("line-{}", number));
    if (line == nullptr || number.size() == entry.size()) {
        return fail("--match: '{}' does not start with the number in the file of one of the quote's lines, and '='",
                    excerpt(entry));
    }
    constexpr std::string_view rackMark = "rack:";
    const std::string_view target = entry.substr(number.size() + 1);
    const bool isRack = target.starts_with(rackMark);
    const std::string part(target.substr(isRack ? rackMark.size() : 0));
    const std::vector<Choice> kinds = lineKindChoices();
    const auto named = std::ranges::find(kinds, target, &Choice::key);
    if (const auto kind = static_cast<LineKind>(named - kinds.begin()); named != kinds.end() && !pricesParts(kind)) {
        matchLine(*line, kind, "", drawn, offered);
        return {};
    }
    if (!isPartKey(part) || nameOfPart(part, offered) == part) {
        std::vector<std::string_view> keys;
        std::ranges::transform(drawn.lines, std::back_inserter(keys),
                               [](const BillLine& each) { return partKeyOf(each.pricePath); });
        return fail("--match: '{}' is not hardware, software, support, installation, other or discount, nor a part; "
                    "the option has {}",
                    excerpt(target), fmt::join(keys, ", "));
    }
    matchLine(*line, isRack ? LineKind::Rack : LineKind::Part, part, drawn, offered);
    return {};
}

Result<Quote> quoteFor(const QuoteArguments& arguments, const Design& design, const Option& option, Output& output) {
    if (!arguments.expires.empty() && !parseDate(arguments.expires)) {
        return fail("--expires: '{}' is not a date of the form YYYY-MM-DD", excerpt(arguments.expires));
    }
    auto reading = readQuoteFile(qText(arguments.quote)).and_then([&](const QuoteSheet& sheet) {
        return readMappedQuote(sheet, arguments.quote, arguments.mapping);
    });
    if (!reading) {
        return passOn(reading);
    }
    output.warnings = reading->warnings;
    reading->currency = arguments.currency.empty() ? reading->currency : arguments.currency;
    auto quote = quoteInCurrency(*reading, QFileInfo(qText(arguments.quote)).fileName().toStdString(),
                                 currencyOf(design), arguments.rate);
    if (!quote) {
        return fail("{}: {} (--rate, --currency)", arguments.quote, quote.error().message);
    }
    quote->vendor = arguments.vendor.empty() ? quote->vendor : arguments.vendor;
    quote->reference = arguments.reference.empty() ? quote->reference : arguments.reference;
    quote->expires = arguments.expires.empty() ? quote->expires : arguments.expires;
    const BillOfMaterials drawn = drawnParts(design, option);
    const Catalog offered = offeredParts(design, builtInLibrary().catalog);
    matchLines(*quote, drawn, offered);
    for (const std::string& entry : arguments.matches) {
        if (const auto applied = applyMatch(*quote, entry, drawn, offered); !applied) {
            return passOn(applied);
        }
    }
    return quote;
}

/// The bill as `evaluate` gives it, which may be of a cluster that was grown to hold the work.
Result<BillOfMaterials> assessedBill(const Project& project, const std::string& optionId) {
    AssessCache cache;
    return evaluate(project, cache).map([&](const Evaluation& evaluation) {
        return findById(evaluation.assessment.options, optionId)->cost.bill;
    });
}

Result<Output> importQuoteInto(OpenedProject& opened, const QuoteArguments& arguments) {
    Design& design = opened.project.design;
    if (arguments.output.empty() && opened.storePath.isEmpty()) {
        return fail("{}: it is a design, not a project; give -o to write the changed design", arguments.file);
    }
    const auto named = optionNamed(design, arguments.option);
    if (!named) {
        return passOn(named);
    }
    if (*named == nullptr && design.options.size() > 1) {
        return fail("{}: it has several options; say with --option which one the quote is for", arguments.file);
    }
    Option& option = *named == nullptr ? design.options.front() : *findById(design.options, arguments.option);
    Output output;
    auto quote = quoteFor(arguments, design, option, output);
    if (!quote) {
        return passOn(quote);
    }
    if (option.quote.isGiven()) {
        output.warnings.push_back(
            fmt::format("it replaces the option's quote of {}", Formatter(design).wholeMoney(option.quote.total())));
    }
    option.quote = std::move(*quote);
    const auto bill = validate(design).and_then([&] { return assessedBill(opened.project, option.id); });
    if (!bill) {
        return passOn(bill);
    }
    const std::string& path = arguments.output.empty() ? arguments.file : arguments.output;
    output.text = fmt::format("{}\nWrote the quote for '{}' to {}\n", plainText(quotePassages(design, option, *bill)),
                              option.id, path);
    output.json = importedQuoteJson(design, option, *bill, path);
    return (arguments.output.empty() ? saveProject(opened.storePath, opened.project, SaveMode::Update)
                                     : exportDesign(qText(arguments.output), opened.project))
        .map([&] { return output; });
}

} // namespace

Result<Output> inspectQuote(const Reading& reading, const std::string& path, const std::vector<std::string>& entries) {
    return readMappedQuote(*reading.quote, path, entries).map([&](QuoteReading&& read) {
        read.warnings.insert(read.warnings.begin(), reading.warnings.begin(), reading.warnings.end());
        const Quote& quote = read.quote;
        const Formatter format(read.currency.empty() ? noCurrency : Currency(read.currency));
        return Output{fmt::format("Format: quote\n\n{}{}\n\n{}", quoteTitle(quote),
                                  quote.expires.empty() ? "" : ", valid until " + quote.expires,
                                  alignedText(quoteLinesTable(quote, format, nullptr))),
                      quoteReadingJson(read), read.warnings};
    });
}

Run declareImportQuote(CLI::App& parser) {
    const auto arguments = std::make_shared<QuoteArguments>();
    parser.add_option("FILE", arguments->file, "A project to change; or, with -o, a project or a design")->required();
    parser.add_option("QUOTE", arguments->quote, "A vendor's quote, as CSV or xlsx")->required();
    parser.add_option("-o,--output", arguments->output, "Write the result as a JSON design, and leave FILE as it is");
    parser.add_option("--option", arguments->option, "The option that it is for, if there are several")
        ->type_name("ID");
    parser.add_option("--currency", arguments->currency, "The quote's currency, in place of the one that it names")
        ->type_name("CODE")
        ->check([](const std::string& code) {
            const bool isCode =
                code.size() == 3 && std::ranges::all_of(code, [](char c) { return c >= 'A' && c <= 'Z'; });
            return isCode ? "" : "write a code of three capitals, such as EUR";
        });
    parser.add_option("--rate", arguments->rate, "Units of the project's currency for one of the quote's");
    parser.add_option("--vendor", arguments->vendor, "The vendor, in place of the one that it names");
    parser.add_option("--reference", arguments->reference, "The vendor's number for the quote");
    parser.add_option("--expires", arguments->expires, "The last day on which it is valid")->type_name("YYYY-MM-DD");
    parser.add_option("--map", arguments->mapping, "Say how it is read, such as quantity=Antal or decimal=comma")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    parser
        .add_option("--match", arguments->matches,
                    "Say what a line of the file pays for, such as 7=support or 5=switches.q3400")
        ->type_name("LINE=PART")
        ->allow_extra_args(false);
    return [arguments] {
        return openProject(qText(arguments->file)).and_then([&](OpenedProject&& opened) {
            return importQuoteInto(opened, *arguments);
        });
    };
}

} // namespace scalewright
