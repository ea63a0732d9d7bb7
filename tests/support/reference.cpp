#include "support/reference.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "support/examples.hpp"

namespace cellproof {

struct Reference::Document {
    nlohmann::json json;

    const nlohmann::json& at(const std::string& path) const {
        return json.at(nlohmann::json::json_pointer("/" + path));
    }
};

Reference::Reference(const std::string& name)
    : document_(std::make_shared<Document>(
          nlohmann::json::parse(std::ifstream(projectPath("tests/fixtures/" + name + ".json"))))) {}

int Reference::size(const std::string& path) const {
    // Tests loop over these, and would check nothing.
    if (document_->at(path).empty()) throw std::logic_error("The reference has nothing at " + path);
    return static_cast<int>(document_->at(path).size());
}

double Reference::number(const std::string& path) const {
    return document_->at(path);
}

std::vector<double> Reference::numbers(const std::string& path) const {
    return document_->at(path);
}

std::vector<int> Reference::integers(const std::string& path) const {
    return document_->at(path);
}

std::vector<std::string> Reference::texts(const std::string& path) const {
    return document_->at(path);
}

Points Reference::points(const std::string& path) const {
    return pointsFrom(document_->at(path));
}

CountMatrix Reference::counts(const std::string& path) const {
    return countsFrom(document_->at(path));
}

}  // namespace cellproof
