#include "models/decision/whatif/QuestionWords.h"

#include "models/core/Text.h"

#include <fmt/ranges.h>

namespace scalewright {
namespace {

TypedWords splitWhere(std::string_view text, const std::function<bool(unsigned char)>& isBreak) {
    TypedWords words(1);
    for (const char letter : text) {
        if (!isBreak(static_cast<unsigned char>(letter))) {
            words.back() += letter;
        } else if (!words.back().empty()) {
            words.emplace_back();
        }
    }
    std::erase(words, std::string());
    return words;
}

} // namespace

const QuestionGrammar& questionGrammar() {
    static const QuestionGrammar grammar;
    return grammar;
}

TypedWords typedWordsOf(std::string_view typed) {
    const std::string_view sentence = typed.substr(0, typed.find_last_not_of("?.! ") + 1);
    return splitWhere(sentence, [](unsigned char letter) { return letter <= ' ' || letter == '='; });
}

TypedWords nameWordsOf(std::string_view text) {
    constexpr unsigned char firstBeyondAscii = 0x80;
    TypedWords words =
        splitWhere(text, [](unsigned char letter) { return letter < firstBeyondAscii && std::isalnum(letter) == 0; });
    const QuestionGrammar& grammar = questionGrammar();
    for (std::string& word : words) {
        // The capital of "Vendor A" is no article.
        const bool isLetter = word == "A" && &word != &words.front();
        word = lowered(word);
        if (const auto usual = grammar.spellings.find(word); usual != grammar.spellings.end()) {
            word = usual->second;
        } else if (grammar.fillers.contains(word) && !isLetter) {
            word.clear();
        }
        // A plural is the same word.
        if (word.size() > 3 && word.ends_with('s') && !word.ends_with("ss")) {
            word.pop_back();
        }
    }
    std::erase(words, std::string());
    return words;
}

std::string spacedWords(WordSpan words) {
    return fmt::format("{}", fmt::join(words, " "));
}

std::string typedValueOf(WordSpan words) {
    TypedWords plain(words.begin(), words.end());
    for (std::string& word : plain) {
        if (const auto found = questionGrammar().inValues.find(lowered(word));
            found != questionGrammar().inValues.end()) {
            word = found->second;
        }
    }
    return spacedWords(plain);
}

bool isBareNumber(std::string_view value) {
    return value.find_first_not_of("0123456789.,+- ") == std::string_view::npos;
}

bool takeWords(TypedWords& words, const WordSet& set) {
    return std::erase_if(words, [&](const std::string& word) { return set.contains(lowered(word)); }) > 0;
}

} // namespace scalewright
