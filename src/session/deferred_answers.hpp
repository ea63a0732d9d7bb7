#pragma once

#include <deque>

#include "study/study.hpp"

namespace cellproof {

/// The latest queries that need slow work, and their answers once that is done.
class DeferredAnswers {
public:
    struct Request {
        std::string query;
        Deferred deferred;
        std::optional<Answer> answer;
    };

    /// The answer if it is there. Otherwise an empty Deferred, and the work is queued.
    Answer ask(std::string_view query, Deferred deferred);

    /// Forgets the requests whose owners are gone from the study.
    void dropOutdated(const Study& study);

    /// The newest request that has no answer, or null.
    std::shared_ptr<Request> next() const;

private:
    std::deque<std::shared_ptr<Request>> requests_;  // The newest first.
};

}  // namespace cellproof
