#pragma once

#include <map>
#include <memory>
#include <typeindex>

#include "model/json.hpp"

namespace cellproof::viewer {

/// JSON from the engine or the page, which can be read only as a struct.
class Message {
public:
    explicit Message(std::string text) : text_(std::move(text)) {}

    /// Null if the message is. It is read once for each type, and keeps its address.
    template <typename T>
    const T* as() const {
        const auto [entry, isNew] = read_.try_emplace(typeid(T));
        if (isNew) {
            const Json json = Json::parse(text_, nullptr, false);
            if (!json.is_null() && !json.is_discarded()) entry->second = std::make_shared<T>(fromJson<T>(json));
        }
        return static_cast<const T*>(entry->second.get());
    }

    bool operator==(const Message& other) const { return text_ == other.text_; }

private:
    std::string text_;
    mutable std::map<std::type_index, std::shared_ptr<void>> read_;
};

}  // namespace cellproof::viewer
