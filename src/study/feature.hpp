#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <ranges>
#include <tuple>

#include "base/csv.hpp"
#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/select.hpp"
#include "base/text.hpp"
#include "model/answers.hpp"
#include "study/fields.hpp"
#include "study/outputs.hpp"
#include "study/study.hpp"
#include "study/wording.hpp"

namespace cellproof {

// What every feature includes: the kernel's side of the additions that study/catalogue.hpp describes.

int nextSerial();

/// How a parameter of the type `T`, without its reference, is declared and supplied.
template <typename T>
struct Parameter {
    static constexpr bool isResult = std::derived_from<T, StageResult>;

    static void declare(Needs& needs) {
        static_assert(!std::same_as<T, Study>, "A stage lists what it needs, and cannot ask for the whole study.");
        if constexpr (isResult) {
            needs.results.push_back(&typeid(T));
        } else if constexpr (std::is_pointer_v<T>) {
            needs.results.push_back(&typeid(std::remove_pointer_t<T>));
        } else if constexpr (std::ranges::range<T>) {
            Parameter<typename T::value_type>::declare(needs);
        } else if constexpr (SettingsStruct<T>) {
            for (const std::string_view name : boost::pfr::names_as_array<T>())
                needs.settings.push_back(T::place + ("/" + snakeCase(name)));
        } else if constexpr (!std::same_as<T, Task>) {
            T::declare(needs);
        }
    }

    static bool isThere(const Study& study) {
        if constexpr (isResult) return study.find<T>() != nullptr;
        return !std::derived_from<T, Source> || study.hasInput();
    }

    /// One of `given` if it has the type.
    template <typename... Given>
    static decltype(auto) of(const Study& study, const Stage* asking, Given&... given) {
        if constexpr ((std::same_as<T, Given> || ...)) {
            return std::get<T&>(std::tie(given...));
        } else if constexpr ((std::same_as<const T, Given> || ...)) {
            return std::get<const T&>(std::tie(given...));
        } else if constexpr (std::same_as<T, Study>) {
            return (study);
        } else if constexpr (isResult) {
            return study.get<T>();
        } else if constexpr (std::is_pointer_v<T>) {
            return study.find<std::remove_pointer_t<T>>();
        } else if constexpr (std::ranges::range<T>) {
            T results;
            for (const StageResult* result : study.resultsOfType(typeid(std::remove_pointer_t<typename T::value_type>)))
                results.push_back(static_cast<T::value_type>(result));
            return results;
        } else if constexpr (SettingsStruct<T>) {
            return study.settings<T>();
        } else {
            return T::of(study, asking);
        }
    }
};

template <typename Result, typename... Parameters>
bool canCall(Result (*)(Parameters...), const Study& study) {
    return (Parameter<std::remove_cvref_t<Parameters>>::isThere(study) && ...);
}

template <typename Result, typename... Parameters, typename... Given>
Result call(Result (*function)(Parameters...), const Study& study, const Stage* asking, Given&... given) {
    return function(Parameter<std::remove_cvref_t<Parameters>>::of(study, asking, given...)...);
}

template <typename Result>
ResultPointer sharedResult(Result result) {
    result.serial = nextSerial();
    return std::make_shared<const Result>(std::move(result));
}

/// The answer to a query whose `work` is slow.
template <typename Function>
Answer deferred(const StageResult& owner, Function work) {
    return Deferred{owner.serial, [work](const Study& study, const Task& task) -> Answer {
                        return call(work, study, nullptr, task);
                    }};
}

/// Cuts a query's text up to the next "/" off its front.
inline std::string_view takeField(std::string_view& query) {
    const std::string_view field = query.substr(0, query.find('/'));
    query.remove_prefix(std::min(field.size() + 1, query.size()));
    return field;
}

/// A whole number in a query, or else a place past the end of any list.
inline std::size_t placeIn(std::string_view text) {
    std::size_t place = SIZE_MAX;
    return std::from_chars(text.data(), text.data() + text.size(), place).ptr == text.data() + text.size() ? place
                                                                                                           : SIZE_MAX;
}

/// Valid until the next stage is added.
template <typename Result>
class Catalogue::StageOf {
public:
    explicit StageOf(Stage& stage) : stage_(stage) {}

    /// `transfer(fields, result)` serves both a FieldWriter, with a const result, and a FieldReader. The fields' names
    /// are a stored format: add to them, but rename none. Reading starts from `blank`.
    template <typename Transfer>
    StageOf saved(Transfer transfer, const Result& blank = {}) {
        const auto all = [=](auto fields, auto& result) {
            fields.value("notes", result.notes);
            transfer(fields, result);
        };
        stage_.write = [=, name = stage_.name](const Study& study) {
            Json record;
            all(FieldWriter(study, record), static_cast<const Result&>(*study.resultOf(stageNamed(study, name))));
            return record;
        };
        stage_.read = [=, name = stage_.name](const Study& study, const Json& record, const Task& task) {
            Result result = blank;
            all(FieldReader(study, record, name, task), result);
            return sharedResult(std::move(result));
        };
        return *this;
    }

    /// For `Stage::recover`. The function can ask for the saved work as `const Json&`, and gives an optional result.
    template <typename Function>
    StageOf recovered(Function function) {
        stage_.recover = [=, name = stage_.name](const Study& study, const Json& saved, const Task& task) {
            std::optional<Result> result = call(function, study, &stageNamed(study, name), saved, task);
            return result ? sharedResult(std::move(*result)) : nullptr;
        };
        return *this;
    }

private:
    Stage& stage_;
};

template <SettingsStruct T>
void Catalogue::settings(int place) {
    addSettings(place, T::place, rulesOfFields<T>());
}

template <typename Result, typename... Parameters>
Catalogue::StageOf<Result> Catalogue::stage(Stage stage, Result (*run)(Parameters...)) {
    (Parameter<std::remove_cvref_t<Parameters>>::declare(stage.declared), ...);
    stage.types = {&typeid(Result)};
    if constexpr (requires { typename Result::Seam; }) stage.types.push_back(&typeid(typename Result::Seam));
    stage.run = [run, name = stage.name](const Study& study, const Task& task) {
        return sharedResult(call(run, study, &stageNamed(study, name), task));
    };
    addStage(std::move(stage));
    return StageOf<Result>(stages_.back());
}

template <typename Function>
void Catalogue::query(std::string name, Function function) {
    queries_[std::move(name)] = [answer = +function](const Study& study, std::string_view rest) -> Answer {
        if (!canCall(answer, study)) return NoAnswer::notYet;
        auto result = call(answer, study, nullptr, rest);
        if constexpr (!std::same_as<decltype(result), Json> && std::constructible_from<Answer, decltype(result)>)
            return Answer(std::move(result));
        else
            return answerOf(result);
    };
}

template <typename Function>
void Catalogue::file(File file, Function function) {
    query("file/" + file.name, function);
    if (!file.ready) file.ready = [write = +function](const Study& study) { return canCall(write, study); };
    files_.push_back(std::move(file));
}

template <typename Function>
void Catalogue::part(int place, Function function) {
    [&]<typename Out, typename... Parameters>(void (*add)(Out&, Parameters...)) {
        parts_[typeid(Out)].emplace(place, [add](const Study& study, void* out) {
            if (canCall(add, study)) call(add, study, nullptr, *static_cast<Out*>(out));
        });
    }(+function);
}

}  // namespace cellproof
