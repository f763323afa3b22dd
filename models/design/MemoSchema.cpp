#include "models/design/MemoSettings.h"
#include "models/design/RecordTypes.h"
#include "models/design/VendorClaim.h"
#include "models/schema/SchemaBuilder.h"

namespace scalewright {

// clang-format off
const RecordType& memoSettingsType() {
    static const RecordType part = Describe<MemoPart>("Section")
        .text(&MemoPart::text, "text", "Your text", "It stands at the end of the section. A new line starts a paragraph.", ValueKind::Paragraph)
        .flag(&MemoPart::isLeftOut, "left_out", "Left out", "Whether the memo omits this section.").hidden()
        .done();
    static const RecordType pin = Describe<Pin>("Pinned input")
        .text(&Pin::path, "path", "Input", "The path of a number. A pin whose input is gone is skipped.")
        .done();
    static const RecordType type = Describe<MemoSettings>("Memo")
        .text(&MemoSettings::title, "title", "Title", "If it is empty, the project's name is used.")
        .text(&MemoSettings::author, "author", "Author", "It stands under the title.")
        .text(&MemoSettings::purpose, "purpose", "Purpose", "What the money is for. It opens the board paper. If it is empty, it is written from the demand.", ValueKind::Paragraph)
        .text(&MemoSettings::ask, "ask", "The ask", "What the board is asked to approve. If it is empty, it is written from the verdict.", ValueKind::Paragraph)
        .choice(&MemoSettings::paper, "paper", "Paper", {{"a4", "A4"}, {"letter", "Letter"}}, "The size of the pages.")
        .flag(&MemoSettings::isGreyscale, "greyscale", "For greyscale printing", "Hatches fills and dashes lines, so that charts can be read without colour.")
        .text(&MemoSettings::logo, "logo", "Logo", "A PNG image, in Base64.", ValueKind::Picture).hidden()
        .list(&MemoSettings::parts, "sections", part, 100)
        .list(&MemoSettings::pins, "pins", pin, mostPins)
        .done();
    return type;
}

const RecordType& vendorClaimType() {
    constexpr ChoiceText notSaid{"not_said", "Not said"};
    const Choices yesOrNo{notSaid, {"yes", "Yes"}, {"no", "No"}};
    constexpr Bounds sizes{1, 1e9};
    static const RecordType type = Describe<VendorClaim>("Vendor's claim")
        .number(&VendorClaim::speedup, "speedup", "Speed-up claimed", {1e-3, 1e9}, "How many times faster than the baseline it is said to be.").zeroMeans("not said")
        .choice(&VendorClaim::rung, "rung", "The figure is of",
                {notSaid, {"peak", "Peak rate"}, {"hpl", "HPL"}, {"hpcg", "HPCG"}, {"application", "An application"}, {"goodput", "Goodput"}},
                "Each of these is nearer to useful work than the one before.")
        .text(&VendorClaim::edition, "edition", "List and edition", "For a figure from a list, such as TOP500, November 2025.")
            .when([](const VendorClaim& claim) { return claim.rung == ClaimRung::Hpl || claim.rung == ClaimRung::Hpcg; })
        .choice(&VendorClaim::scaling, "scaling", "Scaling", {notSaid, {"strong", "Strong"}, {"weak", "Weak"}}, "Strong keeps the problem's size. Weak grows it with the machine.")
        .choice(&VendorClaim::baseline, "baseline", "Baseline", {notSaid, {"smaller", "Fewer of the same"}, {"older", "An older product"}, {"cpu", "CPUs"}}, "What it is faster than.")
        .count(&VendorClaim::baselineSize, "baseline_size", "Baseline's size", sizes, "In GPUs or in nodes, as long as both sizes are.").zeroMeans("not said")
        .count(&VendorClaim::largestSize, "largest_size", "Largest size", sizes, "The size at which the speed-up was reached.").zeroMeans("not said")
        .choice(&VendorClaim::samePrecision, "same_precision", "Same precision", yesOrNo, "Whether both runs used the same number format, and both were dense.")
        .choice(&VendorClaim::sameProblem, "same_problem", "Same problem", yesOrNo, "Whether the problem had the same size, and fitted in memory, in both runs.")
        .share(&VendorClaim::shareOfJob, "share_of_job", "Share of the job", {1e-3, 1}, "The share of your job's time that the measured part takes.").zeroMeans("not said")
        .choice(&VendorClaim::run, "run", "Which run", {notSaid, {"best", "The best"}, {"median", "The median"}, {"slowest", "The slowest"}}, "Which of the repeats is quoted.")
        .count(&VendorClaim::runs, "runs", "Of how many", {1, 1e6}, "The number of repeats.").zeroMeans("not said")
        .done();
    return type;
}
// clang-format on

} // namespace scalewright
