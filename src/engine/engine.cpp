// The engine as JavaScript sees it. web/engine/engine.ts has the other side.

#include <emscripten/bind.h>
#include <emscripten/em_asm.h>

#include <semaphore>
#include <thread>

#include "study/session.hpp"

namespace cellproof {
namespace {

using emscripten::val;

/// Lives as long as its module.
class Engine {
public:
    explicit Engine(int threads) : session_(threads, {notifyChange, [this](const auto& json) { setProgress(json); }}) {
#ifdef __EMSCRIPTEN_PTHREADS__
        std::thread([this] {
            while (true) {
                wakeUps_.acquire();
                while (session_.step()) continue;
            }
        }).detach();
#endif
    }

    void command(const std::string& json) {
        session_.command(json);
        wakeUps_.release();
    }

    /// The build without threads has nobody else to do the work.
    bool step() { return session_.step(); }

    std::string state() const { return session_.state(); }

    std::string progress() {
        const std::scoped_lock lock(progressMutex_);
        return progress_;
    }

    val query(const std::string& name) {
        const Answer answer = session_.query(name);
        wakeUps_.release();
        if (const auto* text = std::get_if<std::string>(&answer)) return val(*text);
        if (const auto* values = std::get_if<std::vector<float>>(&answer)) {
            return val::global("Float32Array").new_(emscripten::typed_memory_view(values->size(), values->data()));
        }
        if (const auto* bytes = std::get_if<std::vector<std::uint8_t>>(&answer)) {
            return val::global("Uint8Array").new_(emscripten::typed_memory_view(bytes->size(), bytes->data()));
        }
        return std::holds_alternative<Deferred>(answer) ? val::undefined() : val::null();
    }

private:
    static void notifyChange() {
        MAIN_THREAD_ASYNC_EM_ASM({ Module["onChange"](); });
    }

    void setProgress(const std::string& json) {
        {
            const std::scoped_lock lock(progressMutex_);
            progress_ = json;
        }
        MAIN_THREAD_ASYNC_EM_ASM({ Module["onProgress"](); });
    }

    Session session_;
    std::counting_semaphore<> wakeUps_{0};
    std::mutex progressMutex_;
    std::string progress_;
};

EMSCRIPTEN_BINDINGS(engine) {
    emscripten::class_<Engine>("Engine")
        .constructor<int>()
        .function("command", &Engine::command)
        .function("step", &Engine::step)
        .function("state", &Engine::state)
        .function("progress", &Engine::progress)
        .function("query", &Engine::query);
}

}  // namespace
}  // namespace cellproof
