// The engine as JavaScript sees it. web/engine/engine.ts has the other side.

#include <emscripten/bind.h>
#include <emscripten/proxying.h>
#include <emscripten/threading.h>

#include <semaphore>
#include <thread>

#include "study/session.hpp"

namespace cellproof {
namespace {

using emscripten::val;

/// Calls a function of the JavaScript module, on the thread that has it.
void notify(const char* handler) {
#ifdef __EMSCRIPTEN_PTHREADS__
    if (!emscripten_is_main_runtime_thread()) {
        // Emscripten's own queue also runs while that thread waits for a lock, such as malloc's. It may then hold the
        // session's, which the handler needs. A queue of our own runs only from the event loop.
        static emscripten::ProxyingQueue queue;
        queue.proxyAsync(emscripten_main_runtime_thread_id(), [handler] { notify(handler); });
        return;
    }
#endif
    val::module_property(handler)();
}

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
    static void notifyChange() { notify("onChange"); }

    void setProgress(const std::string& json) {
        {
            const std::scoped_lock lock(progressMutex_);
            progress_ = json;
        }
        notify("onProgress");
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
