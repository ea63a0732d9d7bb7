# shaders/points.vert becomes shaders::points_vert in the generated shaders.hpp.
file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
foreach(shader ${shaders})
    cmake_path(GET shader FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} name)
    file(READ ${shader} text)
    string(APPEND constants "constexpr const char* ${name} = R\"glsl(${text})glsl\";\n")
endforeach()
file(CONFIGURE OUTPUT shaders.hpp CONTENT "#pragma once\nnamespace shaders {\n@constants@}\n" @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(viewer ${sources})
target_include_directories(viewer SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(viewer PRIVATE -Os ${quick_compile})
target_precompile_headers(viewer PRIVATE ${standard_headers} <imgui.h> engine.hpp)
target_link_libraries(viewer PRIVATE plots imgui)
# Without dynamic execution, the page's content security policy need not allow eval.
target_link_options(viewer PRIVATE ${release_link} --no-entry -sEXPORT_NAME=createViewer -sENVIRONMENT=web
                    -sDYNAMIC_EXECUTION=0 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -Wl,--wrap=glGetIntegerv)
