# The decoder alone, in its smallest form.
cmake_minimum_required(VERSION 3.25)
project(zstd C)

file(GLOB sources ${SOURCE}/lib/common/*.c ${SOURCE}/lib/decompress/*.c)
add_library(zstd STATIC ${sources})
target_compile_definitions(zstd PRIVATE HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT ZSTD_NO_INLINE)
install(TARGETS zstd)
install(FILES ${SOURCE}/lib/zstd.h ${SOURCE}/lib/zstd_errors.h TYPE INCLUDE)
