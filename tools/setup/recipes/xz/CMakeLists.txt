# The decoders alone, without the feature checks of xz's own CMake files.
cmake_minimum_required(VERSION 3.25)
project(xz C)

set(library ${SOURCE}/src/liblzma)
set(common alone_decoder block_decoder block_header_decoder block_util common filter_common filter_decoder
           filter_flags_decoder index_hash stream_decoder stream_flags_common stream_flags_decoder vli_decoder vli_size)
list(TRANSFORM common PREPEND common/)
set(sources ${common} check/check check/crc32_fast check/crc64_fast check/sha256 lz/lz_decoder lzma/lzma_decoder
            lzma/lzma2_decoder)
list(TRANSFORM sources REPLACE "(.+)" "${library}/\\1.c")
add_library(lzma STATIC ${sources})

set(folders api check common delta lz lzma rangecoder simple ../common)
list(TRANSFORM folders PREPEND ${library}/)
target_include_directories(lzma PRIVATE ${folders})
target_compile_definitions(lzma PRIVATE HAVE_STDBOOL_H HAVE_STDINT_H HAVE_INTTYPES_H HAVE_DECODERS HAVE_DECODER_LZMA1
                                        HAVE_DECODER_LZMA2 HAVE_CHECK_CRC32 HAVE_CHECK_CRC64 HAVE_CHECK_SHA256)
install(TARGETS lzma)
install(DIRECTORY ${library}/api/ TYPE INCLUDE FILES_MATCHING PATTERN *.h)
