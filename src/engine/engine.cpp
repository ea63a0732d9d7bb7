// The engine as JavaScript sees it. web/engine/engine.ts has the other side.

#include <emscripten/bind.h>
#include <emscripten/proxying.h>
#include <emscripten/threading.h>

#include <algorithm>
#include <limits>
#include <semaphore>
#include <thread>

#include "session/session.hpp"
#include "study/knowledge.hpp"

namespace cellproof {
namespace {

using emscripten::val;

double grantedBytes = std::numeric_limits<double>::infinity();

#ifdef __EMSCRIPTEN_PTHREADS__
/// Emscripten's own queue also runs while its thread waits for a lock, such as malloc's. That thread may then hold the
/// session's, which a handler needs. A queue of our own runs only from the event loop.
emscripten::ProxyingQueue& hostQueue() {
    static emscripten::ProxyingQueue queue;
    return queue;
}
#endif

/// Calls a function of the JavaScript module, on the thread that has it.
void notify(const char* handler) {
#ifdef __EMSCRIPTEN_PTHREADS__
    if (!emscripten_is_main_runtime_thread()) {
        hostQueue().proxyAsync(emscripten_main_runtime_thread_id(), [handler] { notify(handler); });
        return;
    }
#endif
    val::module_property(handler)();
}

/// Waits for `work` to be done on the thread that has the JavaScript module.
template <typename Result>
Result askHost(const std::function<Result()>& work) {
#ifdef __EMSCRIPTEN_PTHREADS__
    if (!emscripten_is_main_runtime_thread()) {
        Result result{};
        hostQueue().proxySync(emscripten_main_runtime_thread_id(), [&] { result = work(); });
        return result;
    }
#endif
    return work();
}

std::string askForKnowledge(const std::string& file) {
    return askHost<std::string>([&] { return val::module_property("onKnowledge")(file).as<std::string>(); });
}

auto scratchTransfer(const char* handler) {
    return [handler](std::int64_t place, std::span<const std::uint8_t> bytes) {
        return askHost<bool>([&] {
            const val view(emscripten::typed_memory_view(bytes.size(), bytes.data()));
            return val::module_property(handler)(static_cast<double>(place), view).as<bool>();
        });
    };
}

/// Embind's own conversion looks at the size of the memory once for each byte.
val asText(const std::string& text) {
    return val::u8string(text.c_str());
}

/// Lives as long as its module.
class Engine {
public:
    Engine(int threads, double mostBytes)
        : session_(threads, {notifyChange, [this](const auto& json) { setProgress(json); }}) {
        grantedBytes = mostBytes;
        knowledgeSource() = askForKnowledge;
        if (val::module_property("hasScratch").as<bool>())
            scratchFile() = {scratchTransfer("onScratchWrite"), scratchTransfer("onScratchRead"),
                             [] { notify("onScratchClear"); }};
        if (const val budget = val::module_property("countsInMemory"); budget.isNumber())
            scratchFile().takesCountsAbove = budget.as<double>();
#ifdef __EMSCRIPTEN_PTHREADS__
        std::thread([this] {
            notify("onStart");
            while (true) {
                wakeUps_.acquire();
                while (session_.step()) continue;
            }
        }).detach();
#else
        notify("onStart");
#endif
    }

    void command(const std::string& json) {
        session_.command(json);
        wakeUps_.release();
    }

    /// The build without threads has nobody else to do the work.
    bool step() { return session_.step(); }

    val state() const { return asText(session_.state()); }

    std::string progress() {
        const std::scoped_lock lock(progressMutex_);
        return progress_;
    }

    val query(const std::string& name) {
        const Answer answer = session_.query(name);
        wakeUps_.release();
        if (const auto* text = std::get_if<std::string>(&answer)) return asText(*text);
        if (const auto* values = std::get_if<std::vector<float>>(&answer)) {
            return val::global("Float32Array").new_(emscripten::typed_memory_view(values->size(), values->data()));
        }
        if (const auto* bytes = std::get_if<std::vector<std::uint8_t>>(&answer)) {
            return val::global("Uint8Array").new_(emscripten::typed_memory_view(bytes->size(), bytes->data()));
        }
        if (const auto* why = std::get_if<NoAnswer>(&answer); why != nullptr && *why == NoAnswer::unknownQuery)
            val::global("console").call<void>("error", "The engine has no query " + name);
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
        .constructor<int, double>()
        .function("command", &Engine::command)
        .function("step", &Engine::step)
        .function("state", &Engine::state)
        .function("progress", &Engine::progress)
        .function("query", &Engine::query);
}

}  // namespace
}  // namespace cellproof

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker sets these names.
extern "C" {

std::size_t __real_emscripten_get_heap_max();

/// Emscripten knows only the limit that it was built with, and a browser may have granted less.
std::size_t __wrap_emscripten_get_heap_max() {
    return static_cast<std::size_t>(std::min<double>(__real_emscripten_get_heap_max(), cellproof::grantedBytes));
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
