# The block format alone, which is what Blosc and zarr use.
cmake_minimum_required(VERSION 3.25)
project(lz4 C)

add_library(lz4 STATIC ${SOURCE}/lib/lz4.c)
install(TARGETS lz4)
install(FILES ${SOURCE}/lib/lz4.h ${SOURCE}/lib/lz4hc.h TYPE INCLUDE)
