#include "cluster/links.hpp"

#include <algorithm>

namespace cellproof {

Dendrogram dendrogramOf(std::vector<Link> links) {
    std::ranges::stable_sort(links, {}, &Link::height);
    const int count = static_cast<int>(links.size()) + 1;
    DisjointSets nodes(2 * count - 1);
    Dendrogram merges;
    const auto sizeOf = [&](int node) { return node < count ? 1 : merges[node - count].size; };
    for (const Link& link : links) {
        const int a = nodes.rootOf(link.from);
        const int b = nodes.rootOf(link.to);
        const int joined = count + static_cast<int>(merges.size());
        nodes.attach(a, joined);
        nodes.attach(b, joined);
        merges.push_back({std::min(a, b), std::max(a, b), link.height, sizeOf(a) + sizeOf(b)});
    }
    return merges;
}

}  // namespace cellproof
