#include "session/session.hpp"

#include "export/export.hpp"
#include "session/commands.hpp"
#include "study/memory.hpp"
#include "study/unsealed.hpp"

namespace cellproof {
namespace {

/// An undo or redo carries the plan that it leads to.
void changeStudy(Study& study, const Json& command, const Task& task) {
    if (movesInHistory(command)) return study.setPlan(study.plan().from(command.at("plan")));
    applyCommand(study, command, task);
}

bool replacesStudy(const Json& command) {
    const std::string name = command.at("do");
    return name == "open" || name == "open_sample" || name == "restore" || name == "close";
}

bool writesFile(const Study& study, const Json& command) {
    const auto known = study.catalogue().commands().find(command.at("do"));
    return known != study.catalogue().commands().end() && known->second.writes;
}

/// With "auto", a sealed key keeps a study from starting, so that predictions can come first.
bool asksForRun(const Json& command, const Study& changed, bool ran) {
    const Json run = command.value("run", Json());
    if (run != "auto") return run == true;
    const bool begun = ran && !replacesStudy(command);
    return changed.hasInput() && !changed.missing().empty() && (begun || !changed.seal().closed()) &&
           memoryNeeded(changed) <= memoryLimit();
}

}  // namespace

Session::Session(int threads, Listener listener)
    : listener_(std::move(listener)), task_(threads, [this](double share) {
          if (const auto report = progress_.report(share)) listener_.progress(*report);
      }) {}

/// Being cancelled is no failure.
Session::Failure Session::failureOf(const std::function<void()>& work) {
    try {
        work();
    } catch (const Cancelled&) {
        return {};
    } catch (const Question& question) {
        return {question.what(), question.guess};
    } catch (const TooLarge& error) {
        return {.message = error.what(), .outOfMemory = true};
    } catch (const InputError& error) {
        return {error.what()};
    } catch (const std::bad_alloc&) {
        return {.message = "The memory ran out.", .outOfMemory = true};
    } catch (const std::exception& error) {
        return {std::string("Cellproof failed, through no fault of your data: ") + error.what() + "."};
    }
    return {};
}

void Session::fail(Failure failure) {
    failure_ = std::move(failure);
    cellsThatFit_.reset();
    if (!failure_.outOfMemory || !study_.hasInput()) return;
    cellsThatFit_ = smallerSample(study_);
    failure_.message += " Take a uniform sample of " + countOf(*cellsThatFit_, "cell") +
                        ": in the Data step, or with --cells " + std::to_string(*cellsThatFit_) + ".";
}

void Session::answerQuestion(const Json& command) {
    if (!failure_.question) throw InputError("There is no question to answer.");
    askingCommand_["choices"][failure_.question->name] = command.at("value");
    queueFiles(askingCommand_);
}

void Session::queueFiles(const Json& command) {
    const bool ran = running_ || runPaused_;
    stop();
    runPaused_ = ran;
    fileCommand_ = command;
}

void Session::command(std::string_view json) {
    {
        const std::scoped_lock lock(mutex_);
        fail(failureOf([&] { apply(parseJson(json, "The command")); }));
        ++revision_;
    }
    listener_.changed();
}

void Session::apply(const Json& command) {
    const std::string name = command.at("do");
    if (name == "dismiss_error") return;
    // The verdict on one record must not stand beside the refusal of another.
    if (name == "check_freeze") study_.checkedFreeze.reset();
    if (name == "cancel") {
        stop();
    } else if (name == "answer") {
        answerQuestion(command);
    } else if (readsFiles(command)) {
        queueFiles(command);
    } else if (fileCommand_) {
        throw InputError("The files are still being read. Wait for that, or cancel.");
    } else if (name == "run") {
        requireInput(study_);
        if (!study_.missing().empty()) requireMemory(study_);
        startRun(command.contains("stage") ? &stageNamed(study_, command.at("stage")) : nullptr);
    } else if (movesInHistory(command)) {
        attempt({{"do", name}, {"plan", history_.target(name).plan.json()}});
    } else {
        attempt(command);
    }
}

void Session::attempt(const Json& command) {
    Study changed = study_;
    changeStudy(changed, command, Task());
    if (mustReadAgain(changed)) return queueFiles(command);
    if (replacesStudy(command)) stop();
    if (stageInHand_ != nullptr && !changed.sameInputs(*stageInHand_, study_)) task_.cancel();
    accept(std::move(changed), command);
}

void Session::accept(Study changed, const Json& command) {
    const std::string name = command.at("do");
    const bool ran = study_.complete() || (running_ && goal_ == nullptr);
    const bool moves = movesInHistory(command);
    const bool runsAgain = moves ? ran || history_.target(name).ran
                                 : changed.catalogue().commands().at(name).startsRun ||
                                       asksForRun(command, changed, ran) ||
                                       (name == "restore" && changed.openedBy.at("runs") == true);
    if (replacesStudy(command)) {
        history_ = {};
        if (name != "restore") changed.openedBy = command;
        changed.openedBy["serial"] = revision_;
    } else if (moves || changed.plan().json() != study_.plan().json()) {
        history_.record(command, {study_.plan(), ran});
    }
    const bool onlyScoresLost = changed.keyOpen() && changed.complete() && !changed.missing().empty() &&
                                changed.plan().json() != study_.plan().json();
    replaceStudy(std::move(changed));
    if (runsAgain || onlyScoresLost) startRun(nullptr);
}

void Session::startRun(const Stage* goal) {
    goal_ = running_ && goal_ != goal ? nullptr : goal;
    newRun_ |= !running_;
    running_ = true;
}

void Session::stop() {
    running_ = runPaused_ = false;
    fileCommand_.reset();
    ++stops_;
    task_.cancel();
}

bool Session::step() {
    std::unique_lock lock(mutex_);
    const auto request = deferred_.next();
    if (!fileCommand_ && !request && !running_) return false;
    task_.reset();
    if (fileCommand_) {
        readFiles(lock);
    } else if (request) {
        answerRequest(*request, lock);
    } else {
        runNextStage(lock);
    }
    ++revision_;
    lock.unlock();
    listener_.changed();
    return true;
}

void Session::readFiles(std::unique_lock<std::mutex>& lock) {
    const Json command = *fileCommand_;
    const int ticket = stops_;
    const bool writes = writesFile(study_, command);
    Study changed = study_;
    progress_ = {};
    progress_.startWithFiles(writes);
    lock.unlock();
    Failure failure = failureOf([&] {
        changeStudy(changed, command, task_);
        if (mustReadAgain(changed)) readAgain(changed, command, task_);
    });
    lock.lock();
    if (ticket != stops_) return;
    fileCommand_.reset();
    if (std::exchange(runPaused_, false) && !(failure.message.empty() && replacesStudy(command))) startRun(goal_);
    if (failure.message.empty() && !writes) accept(std::move(changed), command);
    if (failure.question) askingCommand_ = command;
    // A sample is drawn after the survey, so it would not help here.
    if (std::exchange(failure.outOfMemory, false)) failure.message += " Open fewer or smaller files.";
    fail(std::move(failure));
}

void Session::runNextStage(std::unique_lock<std::mutex>& lock) {
    if (const std::vector<const Stage*> missing = study_.missing(goal_); !missing.empty()) {
        const Stage& stage = *missing.front();
        const Study before = study_;
        if (std::exchange(newRun_, false)) progress_ = {};
        progress_.startStep(before, missing);
        stageInHand_ = &stage;
        lock.unlock();
        std::shared_ptr<const StageResult> result;
        const Failure failure = failureOf([&] { result = stage.run(before, task_); });
        lock.lock();
        stageInHand_ = nullptr;
        if (!study_.sameInputs(stage, before)) return;
        if (result) {
            Study changed = study_;
            changed.store(stage, std::move(result), progress_.secondsInStep());
            replaceStudy(std::move(changed));
        } else if (!failure.message.empty()) {
            fail(failure);
            running_ = false;
        }
    }
    if (study_.missing(goal_).empty()) running_ = false;
    if (study_.complete()) history_.endStep();
}

void Session::answerRequest(DeferredAnswers::Request& request, std::unique_lock<std::mutex>& lock) {
    const Study study = study_;
    if (!running_) progress_ = {};
    lock.unlock();
    std::optional<Answer> answer;
    const Failure failure = failureOf([&] { answer = request.deferred.work(study, task_.quiet()); });
    lock.lock();
    request.answer = failure.message.empty() ? std::move(answer) : NoAnswer::noSuchThing;
    if (!failure.message.empty()) fail(failure);
}

void Session::replaceStudy(Study study) {
    const auto cellsOf = [](const Study& of) {
        return std::pair(of.hasInput() ? &Unsealed::input(of) : nullptr, of.find<Cells>());
    };
    if (cellsOf(study) != cellsOf(study_)) ++epoch_;
    ++edition_;
    study_ = std::move(study);
    deferred_.dropOutdated(study_);
}

std::string Session::state() const {
    const std::scoped_lock lock(mutex_);
    model::State state = stateOf(study_);
    state.revision = revision_;
    state.edition = edition_;
    state.epoch = epoch_;
    state.threads = task_.threads();
    if (running_ || fileCommand_) state.activity = fileCommand_ ? "surveying" : "running";
    state.canUndo = history_.canUndo();
    state.canRedo = history_.canRedo();
    state.cellsThatFit = cellsThatFit_;
    if (failure_.question) {
        state.question = describeGuess(*failure_.question);
        state.question->message = failure_.message;
    } else if (!failure_.message.empty()) {
        state.error = failure_.message;
    }
    return answerOf(state);
}

Answer Session::query(std::string_view name) {
    std::unique_lock lock(mutex_);
    const Study study = study_;
    lock.unlock();
    Answer answer = study.answer(name);
    auto* deferred = std::get_if<Deferred>(&answer);
    lock.lock();
    constexpr std::string_view ofColumn = "column/";
    if (name.starts_with(ofColumn) && std::holds_alternative<std::vector<float>>(answer) && !study_.keyOpen())
        study_.exposure.see(std::string(name.substr(ofColumn.size())));
    if (deferred == nullptr) return answer;
    if (!study_.stillHas(deferred->owner)) return Deferred();
    return deferred_.ask(name, std::move(*deferred));
}

}  // namespace cellproof
