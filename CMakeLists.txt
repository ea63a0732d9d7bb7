# Configured by tools/build.ts, which supplies Emscripten and the library folders.
cmake_minimum_required(VERSION 3.25)
project(cellproof CXX)

option(QUICK_LINK "Rebuild quickly: optimise only the algorithms, and skip the slow optimiser after linking" OFF)
# Compiling and linting files in batches is several times as fast. So private names must differ within a folder.
option(CMAKE_UNITY_BUILD "Compile in batches" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 20)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-O3 -msimd128 -fwasm-exceptions -Wall -Wextra -Werror -Wno-sign-compare
                    -Wno-missing-field-initializers -Wno-missing-designated-field-initializers)
add_link_options(-fwasm-exceptions -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB
                 -Wno-version-check -Wno-pthreads-mem-growth)
include_directories(src)
include_directories(SYSTEM ${HEADER_LIBRARIES})
set(quick_compile $<$<BOOL:${QUICK_LINK}>:-O0>)
set(release_link $<IF:$<BOOL:${QUICK_LINK}>,-O1,-O3> -sASSERTIONS=0 -sMODULARIZE -lembind)

# Parsing these takes longer than compiling most files, so targets precompile them.
set(standard_headers <algorithm> <array> <cmath> <functional> <map> <memory> <mutex> <numeric> <optional> <ranges> <set>
                     <span> <string> <unordered_map> <variant> <vector>)

function(add_installed_library name folder file)
    add_library(${name} STATIC IMPORTED GLOBAL)
    set_target_properties(${name} PROPERTIES IMPORTED_LOCATION ${folder}/lib/lib${file}.a
                                             INTERFACE_INCLUDE_DIRECTORIES ${folder}/include)
    target_link_libraries(${name} INTERFACE ${ARGN})
endfunction()

add_installed_library(zlib ${zlib_FOLDER} z)
add_installed_library(bzip2 ${bzip2_FOLDER} bz2)
add_installed_library(xz ${xz-utils_FOLDER} lzma)
add_installed_library(zstd ${libzstd_FOLDER} zstd)
add_installed_library(archive ${libarchive_FOLDER} archive zlib bzip2 xz zstd)
add_installed_library(lz4 ${lz4_FOLDER} lz4)
add_installed_library(blosc ${c-blosc_FOLDER} blosc lz4 zlib zstd)
add_installed_library(pugixml ${pugixml_FOLDER} pugixml)
add_installed_library(hdf5 ${hdf5_FOLDER} hdf5 zlib)
add_installed_library(gtest ${googletest_FOLDER} gtest)
add_installed_library(gtest_main ${googletest_FOLDER} gtest_main gtest)
add_installed_library(sdl ${libsdl2_FOLDER} SDL2)
add_installed_library(imgui ${imgui_FOLDER} imgui sdl)
target_include_directories(sdl INTERFACE ${libsdl2_FOLDER}/include/SDL2)

# A folder of src/ is a library. Built with -pthread, it still links into the modules that have one thread.
function(add_layer name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${name}/*.cpp)
    if(sources)
        add_library(${name} STATIC ${sources})
        target_compile_options(${name} PRIVATE -pthread)
        target_link_libraries(${name} PUBLIC ${ARGN})
        set(layers ${layers} ${name} PARENT_SCOPE)
        if(name STREQUAL base)
            target_precompile_headers(base PRIVATE ${standard_headers})
        elseif(name STREQUAL study)
            target_precompile_headers(study PRIVATE ${standard_headers} src/study/feature.hpp)
        elseif(TARGET study)
            target_precompile_headers(${name} REUSE_FROM study)
        else()
            target_precompile_headers(${name} REUSE_FROM base)
        endif()
    endif()
endfunction()

add_layer(base)
add_layer(key base)
add_layer(matrix base)
add_layer(io matrix archive hdf5 blosc pugixml)
add_layer(prep matrix)
add_layer(embed base)
add_layer(cluster embed)
add_layer(markers matrix)
add_layer(refine cluster markers prep)
add_layer(score key)
add_layer(figure base zlib)
add_layer(model base)
add_layer(plots figure model)
add_layer(study model io key prep markers)
add_layer(features study refine score plots)
add_layer(export study plots)
add_layer(session features export)

# Eigen vectorises only when it sees SSE, which Emscripten translates to WebAssembly SIMD.
target_compile_options(prep PRIVATE -msse4.2)
target_compile_definitions(prep PRIVATE NDEBUG)

target_include_directories(model SYSTEM PUBLIC ${boost_FOLDER}/include)
target_include_directories(io SYSTEM PRIVATE ${boost_FOLDER}/include)

# These only connect the algorithms, so size matters more than speed.
foreach(layer study features export session)
    target_compile_options(${layer} PRIVATE -Oz ${quick_compile})
endforeach()
file(GLOB_RECURSE assets CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/assets assets/*.json)
list(FILTER assets EXCLUDE REGEX ^lessons/)  # The page loads those, so that a teacher can edit them.
foreach(asset ${assets})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS assets/${asset})
    file(READ assets/${asset} text)
    cmake_path(REMOVE_EXTENSION asset)
    string(APPEND asset_entries "{\"${asset}\", R\"asset(${text})asset\"},")
endforeach()
configure_file(src/study/asset_texts.cpp.in asset_texts.cpp @ONLY)
target_sources(study PRIVATE ${PROJECT_BINARY_DIR}/asset_texts.cpp)

add_subdirectory(src/engine)
add_subdirectory(src/viewer)
add_subdirectory(tests)
