# The decoder alone. Blosc packs and unpacks in one function, so its calls of the encoders are defined away.
cmake_minimum_required(VERSION 3.25)
project(blosc C)

file(WRITE ${PROJECT_BINARY_DIR}/no_encoders.h [[
#include <lz4.h>
#include <lz4hc.h>
#include <zlib.h>
#include <zstd.h>
#define LZ4_compress_fast(...) 0
#define LZ4_compress_HC(...) 0
#define ZSTD_compress(...) 0
#define ZSTD_maxCLevel() 1
]])
set(sources blosc blosclz fastcopy shuffle shuffle-generic bitshuffle-generic)
list(TRANSFORM sources REPLACE "(.+)" "${SOURCE}/blosc/\\1.c")
add_library(blosc STATIC ${sources})
target_compile_definitions(blosc PRIVATE HAVE_LZ4 HAVE_ZLIB HAVE_ZSTD)
target_compile_options(blosc PRIVATE -include ${PROJECT_BINARY_DIR}/no_encoders.h)
install(TARGETS blosc)
install(FILES ${SOURCE}/blosc/blosc.h ${SOURCE}/blosc/blosc-export.h TYPE INCLUDE)
