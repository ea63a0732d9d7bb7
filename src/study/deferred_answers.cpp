#include "study/deferred_answers.hpp"

#include <algorithm>
#include <utility>

namespace cellproof {
namespace {

constexpr std::size_t mostKept = 16;

bool applies(const DeferredAnswers::Request& request, const Study& study) {
    const auto owner = request.owner.lock();
    return owner != nullptr && owner.get() == study.resultOf(*request.deferred.stage);
}

}  // namespace

Answer DeferredAnswers::ask(const Study& study, std::string_view query, Deferred deferred) {
    std::erase_if(requests_, [&](const auto& request) { return !applies(*request, study); });
    const auto found = std::ranges::find(requests_, query, &Request::query);
    if (found != requests_.end()) return (*found)->answer.value_or(Deferred());

    auto owner = study.watch(*deferred.stage);
    requests_.push_front(std::make_shared<Request>(std::string(query), std::move(deferred), std::move(owner)));
    if (requests_.size() > mostKept) requests_.pop_back();
    return Deferred();
}

std::shared_ptr<DeferredAnswers::Request> DeferredAnswers::next(const Study& study) const {
    const auto found = std::ranges::find_if(
        requests_, [&](const auto& request) { return !request->answer && applies(*request, study); });
    return found == requests_.end() ? nullptr : *found;
}

}  // namespace cellproof
