#include "io/store/node.hpp"

namespace cellproof::store {

Node Node::child(const std::string& name) const {
    const std::string path = path_.empty() ? name : path_ + "/" + name;
    if (!has(name)) throw Fault(path + " is missing");
    return {backend_->child(name, path), path, fileLength_};
}

Texts Node::namesIn(const std::string& group) const {
    return has(group) && child(group).isGroup() ? child(group).childNames() : Texts();
}

std::string Node::textAttribute(const char* name) const {
    const Texts texts = textsAttribute(name);
    if (texts.size() > 1) throw Fault("the " + std::string(name) + " of " + path_ + " is not a word");
    return texts.empty() ? "" : texts[0];
}

}  // namespace cellproof::store
