#include "key/freeze.hpp"

#include "base/sha256.hpp"

namespace cellproof {

std::string FreezeRecord::hash() const {
    return sha256(plan + "\n" + input + "\n" + partitions + "\n" + names + "\n");
}

}  // namespace cellproof
