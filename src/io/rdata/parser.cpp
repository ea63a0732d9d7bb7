#include "io/rdata/parser.hpp"

#include <algorithm>

#include "io/limits.hpp"
#include "io/tables/name_patterns.hpp"
#include "io/utf8.hpp"

namespace cellproof::rdata {
namespace {

constexpr int deepest = 1000;
constexpr std::int64_t longestVector = std::int64_t{1} << 52;
/// A longer one is neither a column about the cells nor a map of them.
constexpr std::int64_t longestExactVector = 1 << 23;

/// What the slots around a value say about it.
enum class Use { unknown, expression, indices, none };

Use useOfSlot(std::string_view slot, Use around) {
    if (around == Use::none) return around;
    if (isAmong(slot, {"scale.data",
                       "graphs",
                       "neighbors",
                       "commands",
                       "images",
                       "tools",
                       "misc",
                       "feature.loadings",
                       "feature.loadings.projected",
                       "gene.loadings",
                       "gene.loadings.full",
                       "jackstraw",
                       "SCTModel.list",
                       "snn",
                       "imputed",
                       "calc.params",
                       "cluster.tree",
                       "metadata",
                       "unlistData",
                       "factors",
                       "srcref"}))
        return Use::none;
    if (isAmong(slot, {"i", "j", "p"})) return Use::indices;
    return isAmong(slot, {"x", "counts", "data", "raw.data", "layers", "seed"}) ? Use::expression : Use::unknown;
}

Type typeOf(int flags) {
    return static_cast<Type>(flags & 0xFF);
}

bool isPair(Type type) {
    return type == Type::pairs || type == Type::call || type == Type::closure || type == Type::promise ||
           type == Type::dots;
}

class Parser {
public:
    Parser(Input& input, std::deque<Object>& objects, const std::string& fileName)
        : input_(input), objects_(objects), fileName_(fileName), null_(objects.emplace_back()) {}

    Object::Named readFile() {
        std::string start;
        input_.appendTo(start, 2);
        const bool isWorkspace = start == "RD";
        if (isWorkspace) {
            input_.skip(3);
            input_.appendTo(start = "", 2);
        }
        if (start == "A\n" || start == "A\r")
            throw InputError(fileName_ + " was saved as text (ascii = TRUE). Save it again without that.");
        if (start != "X\n" && start != "B\n") throw Fault("it does not start as a file from R's saveRDS or save does");
        input_.bigEndian = start == "X\n";
        const int version = input_.integer();
        if (version != 2 && version != 3)
            throw Fault("it has version " + std::to_string(version) + " of R's format, and 2 and 3 are known");
        input_.skip(8);
        if (version == 3) input_.skip(count());
        const Object& top = item(Use::unknown);
        return isWorkspace ? top.items : Object::Named{{"", &top}};
    }

private:
    struct Descent {
        explicit Descent(int& depth) : depth(depth) {
            if (++depth > deepest) throw Fault("its objects are nested over " + withCommas(deepest) + " deep");
        }
        ~Descent() { --depth; }
        int& depth;
    };

    [[noreturn]] static void failOnDamage() { throw Fault("it is damaged"); }

    void charge(std::int64_t bytes) { limits::check(limits::objectBytes, bytes_ += bytes, fileName_); }

    Object& newObject(Type type) {
        charge(sizeof(Object) + 4 * sizeof(Object::Named::value_type));
        return objects_.emplace_back(type);
    }

    int count() {
        const int number = input_.integer();
        if (number < 0) failOnDamage();
        return number;
    }

    std::int64_t vectorLength() {
        const std::int64_t length = input_.integer();
        if (length >= 0) return length;
        const std::int64_t upper = count();
        const std::int64_t whole = upper << 32 | static_cast<std::uint32_t>(input_.integer());
        if (length != -1 || whole > longestVector) failOnDamage();
        return whole;
    }

    /// Appends one text and a zero, unless `letters` is null.
    void readText(std::string* letters) {
        const int flags = input_.integer();
        const int length = input_.integer();
        if (typeOf(flags) != Type::letters || length < -1) failOnDamage();
        if (letters == nullptr) {
            input_.skip(length);
        } else {
            charge(2LL * length + 4);
            const std::size_t start = letters->size();
            input_.appendTo(*letters, length);
            if (letters->find('\0', start) != std::string::npos) failOnDamage();
            if ((flags & latin1Bit) != 0) {
                std::wstring wide;
                for (const unsigned char letter : std::string_view(*letters).substr(start)) wide += letter;
                letters->replace(start, std::string::npos, utf8Of(wide));
            }
            letters->push_back(0);
        }
        if ((flags & attributesBit) != 0) item(Use::none);
    }

    static std::string_view nameOf(const Object& symbol) {
        return symbol.type == Type::symbol ? symbol.letters.c_str() : "";
    }

    const Object& item(Use use) { return itemWith(input_.integer(), use); }

    /// `areSlots` says that the tags tell what the values are for.
    const Object& readPairs(int flags, Use use, bool areSlots) {
        if (typeOf(flags) != Type::pairs) use = Use::none;
        Object* pairs = use == Use::none ? nullptr : &newObject(Type::pairs);
        for (; isPair(typeOf(flags)); flags = input_.integer()) {
            if ((flags & attributesBit) != 0) item(Use::none);
            const std::string_view tag = (flags & tagBit) != 0 ? nameOf(item(Use::none)) : "";
            const Object& value = item(areSlots ? useOfSlot(tag, use) : use);
            if (pairs == nullptr) continue;
            charge(2 * sizeof(Object::Named::value_type));
            pairs->items.emplace_back(tag, &value);
        }
        itemWith(flags, Use::none);
        return pairs != nullptr ? *pairs : null_;
    }

    Object::Named readAttributes(Use use) {
        const Descent descent(depth_);
        const int flags = input_.integer();
        return (isPair(typeOf(flags)) ? readPairs(flags, use, true) : itemWith(flags, Use::none)).items;
    }

    const Object& readEnvironment(Use use) {
        Object& environment = newObject(Type::environment);
        references_.push_back(&environment);
        input_.skip(4);
        item(Use::none);
        Object::Named variables = item(use).items;
        for (const auto& bucket : item(use).items) {
            charge(2 * sizeof(Object::Named::value_type) * bucket.second->items.size());
            variables.insert(variables.end(), bucket.second->items.begin(), bucket.second->items.end());
        }
        environment.items = std::move(variables);
        item(Use::none);
        return environment;
    }

    void skipCompiledCall(Type type) {
        const Descent descent(depth_);
        for (;; type = typeOf(input_.integer())) {
            if (type == Type::repeatedCall) return input_.skip(4);
            if (type == Type::repeatableCall) {
                input_.skip(4);
                type = typeOf(input_.integer());
            }
            const bool hasAttributes = type == Type::callWithAttributes || type == Type::pairsWithAttributes;
            if (!hasAttributes && type != Type::call && type != Type::pairs) break;
            if (hasAttributes) item(Use::none);
            item(Use::none);
            skipCompiledCall(typeOf(input_.integer()));
        }
        item(Use::none);
    }

    void skipBytecode() {
        const Descent descent(depth_);
        item(Use::none);
        for (int constants = count(); constants > 0; --constants) {
            const Type type = typeOf(input_.integer());
            if (type == Type::bytecode) {
                skipBytecode();
            } else {
                skipCompiledCall(type);
            }
        }
    }

    void readSequence(const Object& state, Object& vector) {
        if (!state.numbers || state.length() != 3 || !state.numbers->isKept()) return;
        Rereader unused({}, Task());
        const std::vector<double> rule = state.numbers->all(unused);
        if (const bool fits = rule[0] >= 0 && rule[0] <= longestVector; !fits) failOnDamage();
        vector.numbers = std::make_shared<Numbers>(static_cast<std::int64_t>(rule[0]), rule[1], rule[2]);
    }

    /// R's own short forms of vectors. Those of packages stay null.
    const Object& readAlternative(Use use) {
        const Object& description = item(use == Use::none ? use : Use::unknown);
        const std::string_view kind = description.items.empty() ? "" : nameOf(*description.items[0].second);
        const Object& state = item(kind.starts_with("wrap_") || use == Use::none ? use : Use::unknown);
        Object::Named attributes = readAttributes(use);
        if (use == Use::none) return null_;
        Object& vector = newObject(Type::null);
        const Object& inner = state.items.empty() ? null_ : *state.items[0].second;
        if (kind.starts_with("compact_")) {
            readSequence(state, vector);
            if (vector.numbers) vector.type = kind == "compact_intseq" ? Type::integer : Type::real;
        } else if (kind.starts_with("wrap_") && inner.type != Type::environment && inner.type != Type::symbol) {
            charge(std::ssize(inner.letters) + sizeof(Object::Named::value_type) * inner.items.size());
            vector = inner;
        } else if (kind == "deferred_string" && inner.numbers) {
            vector = {.type = Type::texts, .numbers = inner.numbers};
        }
        vector.attributes = std::move(attributes);
        return vector;
    }

    void readNumbers(Type type, Use use, Object* vector) {
        const std::int64_t length = vectorLength();
        if (vector == nullptr) return input_.skip(length * (type == Type::real ? 8 : 4));
        const bool isExpression = use == Use::expression || (use == Use::unknown && length > longestExactVector);
        // Counts come before the values that are made from them, which are then of no use.
        vector->numbers = std::make_shared<Numbers>(
            input_, type == Type::real, length,
            Numbers::Keeping{use == Use::indices && type == Type::integer, isExpression, !isExpression || !hasCounts_});
        charge(sizeof(Numbers));
    }

    /// Without its values, the indices of a sparse matrix are of no use either.
    void noteMatrix(const Object& object) {
        const Object& values = object.type == Type::s4 ? object.slot("x") : object;
        if (!values.isNumeric() || !(object.slot("Dim") || object.slot("dim"))) return;
        hasCounts_ |= values.numbers->areCounts();
        for (const char* slot : {"i", "j"}) {
            if (!values.numbers->isKept() && object.slot(slot).numbers) object.slot(slot).numbers->forget();
        }
    }

    void readContent(Type type, Use use, Object* object) {
        switch (type) {
            case Type::logical:
            case Type::integer:
            case Type::real:
                return readNumbers(type, use, object);
            case Type::complex:
            case Type::raw:
                return input_.skip(vectorLength() * (type == Type::raw ? 1 : 16));
            case Type::special:
            case Type::builtIn:
                return input_.skip(count());
            case Type::texts:
                for (std::int64_t left = vectorLength(); left > 0; --left) {
                    readText(object != nullptr ? &object->letters : nullptr);
                    if (object != nullptr) ++object->textCount;
                }
                return;
            case Type::list:
            case Type::expressions:
                for (std::int64_t left = vectorLength(); left > 0; --left) {
                    const Object& value = item(use);
                    if (object == nullptr) continue;
                    charge(2 * sizeof(Object::Named::value_type));
                    object->items.emplace_back("", &value);
                }
                return;
            case Type::bytecode:
                input_.skip(4);
                return skipBytecode();
            case Type::pointer:
                references_.push_back(&newObject(Type::null));
                item(Use::none);
                item(Use::none);
                return;
            case Type::weakReference:
                return references_.push_back(&newObject(Type::null));
            case Type::s4:
                return;
            default:
                failOnDamage();
        }
    }

    const Object& itemWith(int flags, Use use) {
        const Descent descent(depth_);
        const Type type = typeOf(flags);
        if (isPair(type)) return readPairs(flags, use, false);
        switch (type) {
            case Type::nothing:
            case Type::emptyEnvironment:
            case Type::baseEnvironment:
            case Type::globalEnvironment:
            case Type::unbound:
            case Type::missingArgument:
            case Type::baseNameSpace:
                return null_;
            case Type::reference: {
                const std::uint32_t packed = static_cast<std::uint32_t>(flags) >> 8;
                const std::size_t number = packed != 0 ? packed : count();
                if (number < 1 || number > references_.size()) failOnDamage();
                return *references_[number - 1];
            }
            case Type::symbol: {
                Object& symbol = newObject(type);
                readText(&symbol.letters);
                return *references_.emplace_back(&symbol);
            }
            case Type::persistent:
            case Type::package:
            case Type::nameSpace:
                input_.skip(4);
                for (int left = count(); left > 0; --left) readText(nullptr);
                return *references_.emplace_back(&newObject(Type::null));
            case Type::letters:
                input_.skip(input_.integer());
                return null_;
            case Type::environment:
                return readEnvironment(use);
            case Type::alternative:
                return readAlternative(use);
            default:
                break;
        }
        Object* object = use == Use::none ? nullptr : &newObject(type);
        readContent(type, use, object);
        Object::Named attributes = (flags & attributesBit) != 0 ? readAttributes(use) : Object::Named();
        if (object == nullptr) return null_;
        object->attributes = std::move(attributes);
        noteMatrix(*object);
        return *object;
    }

    Input& input_;
    std::deque<Object>& objects_;
    const std::string& fileName_;
    const Object& null_;
    std::vector<const Object*> references_;
    std::int64_t bytes_ = 0;
    int depth_ = 0;
    bool hasCounts_ = false;
};

}  // namespace

Object::Named parse(Input& input, std::deque<Object>& objects, const std::string& fileName) {
    return Parser(input, objects, fileName).readFile();
}

}  // namespace cellproof::rdata
