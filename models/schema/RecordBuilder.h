#pragma once

#include "models/schema/Schema.h"

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <string_view>
#include <vector>

namespace scalewright {

struct Bounds {
    double min;
    double max;
};

struct ChoiceText {
    std::string_view key;
    std::string_view label;
};

/// The values of a choice, as a list in braces or as a vector.
struct Choices {
    Choices(std::initializer_list<ChoiceText> texts);
    Choices(std::vector<Choice> choices);
    Choices(const Choices&) = delete;
    Choices& operator=(const Choices&) = delete;
    ~Choices();

    std::vector<Choice> items;
};

/// The part of Describe that does not depend on the record's type, and so is compiled only once. It knows a member by
/// its offset in the record, in bytes.
class RecordBuilder {
public:
    struct Row {
        std::ptrdiff_t offset;
        std::string_view key;
        std::string_view label;
        std::string_view help;
    };

    /// Gets and sets a member of a type that the builder does not know. Each function takes the member's address.
    struct MemberAccess {
        std::function<Value(const void*)> get;
        std::function<void(void*, const Value&)> set;
    };

    /// Converts an enumeration or a flag to and from the index of its choice.
    struct IndexAccess {
        std::size_t (*get)(const void*);
        void (*set)(void*, std::size_t);
    };

    /// Each function takes the address of a vector.
    struct ListAccess {
        std::size_t (*size)(const void*);
        const void* (*at)(const void*, std::size_t);
        void* (*append)(void*);
    };

    RecordBuilder(std::string_view label, const void* blank);
    RecordBuilder(const RecordBuilder&) = delete;
    RecordBuilder& operator=(const RecordBuilder&) = delete;
    ~RecordBuilder();

    /// Requires the address of a member of the blank record.
    std::ptrdiff_t offsetOf(const void* member) const;

    void setId(std::ptrdiff_t offset);
    void setSources(std::ptrdiff_t offset);
    /// These three affect the parameters that are added afterwards.
    void makeImplicit();
    void setUsualUse(Uses uses);
    void setUsualProminence(Prominence prominence) { m_usualProminence = prominence; }

    void addNumber(const Row& row, Unit unit, Bounds bounds);
    void addCount(const Row& row, Bounds bounds);
    void addText(const Row& row, ValueKind kind);
    void addNames(const Row& row);
    void addWords(const Row& row, const MemberAccess& access);
    void addKeyChoice(const Row& row, const Choices& choices);
    void addIndexChoice(const Row& row, const Choices& choices, IndexAccess access);
    Parameter& addComputed(const Parameter& row);
    /// If `applies` is empty, the nested record always applies.
    void addRecord(std::ptrdiff_t offset, std::string_view key, const RecordType& type,
                   const std::function<bool(const void*)>& applies);
    void addList(std::ptrdiff_t offset, std::string_view key, const RecordType& type, std::size_t most,
                 ListAccess access);

    /// Replaces the uses of the last parameter.
    void setUses(std::initializer_list<Uses> alternatives);
    /// Replaces the choices of the last parameter.
    void setChoices(const Choices& choices);
    Parameter& last() { return m_type.parameters.back(); }
    Child& lastChild() { return m_type.children.back(); }

    RecordType done();

private:
    Parameter& add(const Row& row, ValueKind kind, const MemberAccess& access);

    RecordType m_type;
    std::vector<Uses> m_usualUses;
    Prominence m_usualProminence = Prominence::Main;
};

} // namespace scalewright
