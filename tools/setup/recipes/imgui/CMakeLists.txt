# Dear ImGui ships no build files.
cmake_minimum_required(VERSION 3.25)
project(imgui CXX)

set(sources imgui imgui_draw imgui_tables imgui_widgets backends/imgui_impl_sdl2 backends/imgui_impl_opengl3)
list(TRANSFORM sources REPLACE "(.+)" "${SOURCE}/\\1.cpp")
add_library(imgui STATIC ${sources})
target_include_directories(imgui PRIVATE ${SOURCE} ${SDL2}/include/SDL2)
target_compile_definitions(imgui PRIVATE IMGUI_IMPL_OPENGL_ES3 IMGUI_DISABLE_DEBUG_TOOLS)

file(GLOB headers ${SOURCE}/*.h ${SOURCE}/backends/imgui_impl_sdl2.h ${SOURCE}/backends/imgui_impl_opengl3.h)
install(TARGETS imgui)
install(FILES ${headers} TYPE INCLUDE)
