#include "session/deferred_answers.hpp"

#include <algorithm>

namespace cellproof {

Answer DeferredAnswers::ask(const Study& study, std::string_view query, Deferred deferred) {
    constexpr std::size_t mostKept = 16;
    std::erase_if(requests_, [&](const auto& request) { return !study.stillHas(request->deferred.owner); });
    if (const auto known = std::ranges::find(requests_, query, &Request::query); known != requests_.end()) {
        const std::shared_ptr<Request> request = *known;
        if (request->deferred.kept || !request->answer) return request->answer.value_or(Deferred());
        requests_.erase(known);
        return std::move(*request->answer);
    }

    requests_.push_front(std::make_shared<Request>(std::string(query), std::move(deferred)));
    if (requests_.size() > mostKept) requests_.pop_back();
    return Deferred();
}

std::shared_ptr<DeferredAnswers::Request> DeferredAnswers::next(const Study& study) const {
    const auto found = std::ranges::find_if(
        requests_, [&](const auto& request) { return !request->answer && study.stillHas(request->deferred.owner); });
    return found == requests_.end() ? nullptr : *found;
}

}  // namespace cellproof
