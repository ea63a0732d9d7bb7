#include "session/deferred_answers.hpp"

#include <algorithm>

namespace cellproof {

Answer DeferredAnswers::ask(std::string_view query, Deferred deferred) {
    constexpr std::size_t mostKept = 16;
    if (const auto known = std::ranges::find(requests_, query, &Request::query); known != requests_.end()) {
        Request& request = **known;
        if (request.deferred.kept || !request.answer) return request.answer.value_or(Deferred());
        Answer answer = std::move(*request.answer);
        requests_.erase(known);
        return answer;
    }

    requests_.push_front(std::make_shared<Request>(std::string(query), std::move(deferred)));
    if (requests_.size() > mostKept) requests_.pop_back();
    return Deferred();
}

void DeferredAnswers::dropOutdated(const Study& study) {
    std::erase_if(requests_, [&](const auto& request) { return !study.stillHas(request->deferred.owner); });
}

std::shared_ptr<DeferredAnswers::Request> DeferredAnswers::next() const {
    const auto found = std::ranges::find_if(requests_, [&](const auto& request) { return !request->answer; });
    return found == requests_.end() ? nullptr : *found;
}

}  // namespace cellproof
