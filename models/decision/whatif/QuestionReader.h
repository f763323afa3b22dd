#pragma once

#include "models/decision/whatif/FloorQuestion.h"

#include <map>

namespace scalewright {

/// One way to read what was typed.
struct QuestionGuess {
    /// Empty if it names an input, but gives no value that the input takes.
    std::optional<FloorQuestion> question;
    /// Both are empty for a question that is not about one input. No two inputs have the same label.
    std::string path;
    std::string label;
    /// Why the value is refused, as a clause. Empty if it is not, or none was typed.
    std::string fault;
};

/// An input, with the words by which it is found.
struct AskableInput {
    std::string path;
    std::string label;
    /// In lower case: the words of its own label, those of `label`, and all by which it can be found.
    std::vector<std::string> ownWords;
    std::vector<std::string> labelWords;
    std::vector<std::string> allWords;
    /// Lower for the inputs that a board is likelier to ask about.
    std::size_t rank = 0;
    std::vector<std::string> keyWords;
    /// A fitted constant is found only by its whole label.
    bool isFitted = false;
    /// Whether it is a rent or a price that no option pays.
    bool isUnpaid = false;
};

/// Finds the questions that a few typed words may mean, among all the inputs of one design.
class QuestionReader {
public:
    /// Requires a valid design. It walks the whole parameter table, so make it off the GUI thread. The inputs of
    /// the option with the `featured` index come before those of the others.
    explicit QuestionReader(Design design, std::size_t featured = 0);

    const Design& design() const { return m_design; }

    /// The likeliest first, and none if the text is not understood.
    std::vector<QuestionGuess> read(std::string_view typed, std::size_t most) const;

    /// The label that a guess would give the input. Empty if it is not one that can be asked about.
    std::string labelAt(std::string_view path) const;

private:
    Design m_design;
    std::vector<AskableInput> m_entries;
    /// The paths of the inputs that a board means by a name, the likeliest first.
    std::map<std::vector<std::string>, std::vector<std::string>> m_boardNames;
};

} // namespace scalewright
