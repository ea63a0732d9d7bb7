# One program for each folder of src/, run by tools/test.ts. Node takes half a second to start each.
add_compile_options(-O1 -pthread)
add_link_options(-O1 -pthread -sPROXY_TO_PTHREAD -sEXIT_RUNTIME -sNODERAWFS)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC PROJECT_FOLDER="${PROJECT_SOURCE_DIR}")
target_precompile_headers(test_support PRIVATE ${standard_headers} <gtest/gtest.h>)
target_link_libraries(test_support PUBLIC matrix gtest_main)

foreach(layer ${layers})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
    if(sources)
        add_executable(${layer}_test ${sources})
        target_link_libraries(${layer}_test PRIVATE ${layer} test_support)
        target_precompile_headers(${layer}_test REUSE_FROM test_support)
    endif()
endforeach()

# The fuzzers' entry points, run on their cases. tools/fuzz.ts builds the fuzzers themselves.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.cpp)
add_executable(fuzz_test ${fuzz_sources})
target_link_libraries(fuzz_test PRIVATE io test_support)
target_precompile_headers(fuzz_test REUSE_FROM test_support)

# Listed only so that the linter sees it.
add_library(fuzz_entry OBJECT EXCLUDE_FROM_ALL fuzz/native/entry.cpp)
target_compile_definitions(fuzz_entry PRIVATE TARGET=lzf)
target_link_libraries(fuzz_entry PRIVATE test_support)
