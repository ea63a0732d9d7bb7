#include "session/deferred_answers.hpp"

#include "base/lists.hpp"

namespace cellproof {

Answer DeferredAnswers::ask(const Study& study, std::string_view query, Deferred deferred) {
    constexpr std::size_t mostKept = 16;
    std::erase_if(requests_, [&](const auto& request) { return !study.stillHas(request->deferred.owner); });
    if (const auto* known = itemWith(requests_, &Request::query, query)) return (*known)->answer.value_or(Deferred());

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
