#include "base/task.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <string>
#include <vector>

#include "base/error.hpp"

namespace cellproof {

TEST(Task, VisitsEveryElementOnce) {
    for (const int threads : {1, 3}) {
        const Task task(threads);
        std::vector<int> visits(1001);
        for (int round = 0; round < 50; ++round) {
            task.forEachBlock(1001, 64, [&](int begin, int end, int thread) {
                EXPECT_LT(thread, threads);
                for (int i = begin; i < end; ++i) ++visits[i];
            });
        }
        EXPECT_EQ(visits, std::vector<int>(1001, 50));
    }
}

TEST(Task, RunsAnInnerLoopOnTheOuterThread) {
    const Task task(3);
    std::atomic<int> matches = 0;
    task.forEach(20, [&](std::size_t, int outer) {
        task.quiet().forEach(5, [&](std::size_t, int inner) { matches += inner == outer ? 1 : 0; });
    });
    EXPECT_EQ(matches, 100);
}

TEST(Task, RethrowsTheErrorOfTheLowestItem) {
    try {
        Task(3).forEach(100, [](std::size_t item, int) {
            if (item >= 10) throw InputError(std::to_string(item));
        });
        FAIL();
    } catch (const InputError& error) {
        EXPECT_STREQ(error.what(), "10");
    }
}

TEST(Task, MapsTheProgressOfAPart) {
    std::vector<double> reports;
    const Task task(1, [&](double share) { reports.push_back(share); });
    task.part(0.5, 1).part(0, 0.5).forEach(2, [](std::size_t, int) {});
    task.quiet().report(1);
    EXPECT_EQ(reports, (std::vector{0.5, 0.625, 0.75, 0.75}));
}

TEST(Task, StopsWhenCancelledUntilItIsReset) {
    Task task;
    int visited = 0;
    const auto cancelAtThree = [&](std::size_t, int) {
        if (++visited == 3) task.cancel();
    };
    EXPECT_THROW(task.forEach(10, cancelAtThree), Cancelled);
    EXPECT_EQ(visited, 3);
    task.reset();
    task.forEach(10, cancelAtThree);
    EXPECT_EQ(visited, 13);
}

}  // namespace cellproof
