#pragma once

#include <typeindex>

#include "study/stage.hpp"

namespace cellproof {

/// All that the features add to a study.
///
/// Each addition is a plain function, whose parameters say what it needs. The kernel hands it those and nothing else:
///
/// | Parameter | Gets |
/// |---|---|
/// | `const Result&` | That stage's result. A query or a part is skipped until it is there |
/// | `const Result*` | The same, or null. For a stage's own type, its unfinished result |
/// | `const std::vector<const Result*>&` | Those of all stages that give the type |
/// | `const Settings&` | Those settings |
/// | A view of study/views.hpp, or `const Task&` | That |
/// | `const Study&` | The whole study. A stage cannot ask for it |
///
/// A stage's result is dropped when anything that it asks for changes. study/feature.hpp defines the templates.
class Catalogue {
public:
    template <typename Result>
    class StageOf;

    struct File {
        int place = 0;
        std::string name;
        std::string offer;    // How the Share step describes it. Empty if it is offered elsewhere.
        bool shared = false;  // It goes into a shared page.
        bool listed = true;   // In the query `files`, which `cellproof run` writes.
        std::function<bool(const Study&)> ready;
    };

    struct Command {
        void (*apply)(Study&, const Json& command, const Task&) = nullptr;
        bool startsRun = false;
        bool writes = false;  // It makes a file, and leaves the study as it is.
    };

    /// `place` orders the plan's text, of which the freeze has a digest.
    template <SettingsStruct T>
    void settings(int place);
    template <typename Result, typename... Parameters>
    StageOf<Result> stage(Stage stage, Result (*run)(Parameters...));
    /// A name that ends in "/" or "-" is a prefix, and a `std::string_view` parameter gets the rest. The function gives
    /// an Answer, or a struct for JSON. If it throws InputError or Json::exception, there is no such thing.
    template <typename Function>
    void query(std::string name, Function function);
    /// Answers `file/NAME`.
    template <typename Function>
    void file(File file, Function function);
    /// The first parameter says what the function adds to: the summary, or one of study/outputs.hpp.
    template <typename Function>
    void part(int place, Function function);
    void command(const std::string& name, Command command) { commands_[name] = command; }

    /// Call once, after the last addition.
    void complete();

    const Json& rules() const { return rules_; }
    const std::vector<Stage>& stages() const { return stages_; }
    std::span<const Stage* const> stagesGiving(const std::type_info& type) const;
    const std::vector<File>& files() const { return files_; }
    const std::map<std::string, Command>& commands() const { return commands_; }
    Answer answer(const Study& study, std::string_view query) const;
    void fill(const Study& study, const std::type_info& kind, void* out) const;

private:
    void addSettings(int place, const std::string& parent, const Json& rules);
    void addStage(Stage stage);

    std::multimap<int, std::pair<std::string, Json>> placedRules_;
    Json rules_ = Json::object();
    std::vector<Stage> stages_;
    std::map<std::type_index, std::vector<const Stage*>> givers_;
    std::map<std::string, std::function<Answer(const Study&, std::string_view rest)>, std::less<>> queries_;
    std::vector<File> files_;
    std::map<std::string, Command> commands_;
    std::map<std::type_index, std::multimap<int, std::function<void(const Study&, void* out)>>> parts_;
};

}  // namespace cellproof
