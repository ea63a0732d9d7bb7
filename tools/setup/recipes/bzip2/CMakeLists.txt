# bzip2 ships only a Makefile. Its encoder shares a file with the decoder, and the linker drops it.
cmake_minimum_required(VERSION 3.25)
project(bzip2 C)

set(sources blocksort bzlib compress crctable decompress huffman randtable)
list(TRANSFORM sources REPLACE "(.+)" "${SOURCE}/\\1.c")
add_library(bz2 STATIC ${sources})
install(TARGETS bz2)
install(FILES ${SOURCE}/bzlib.h TYPE INCLUDE)
