// ImGui reads OpenGL's state in each frame, to put it back afterwards. In WebGL some of those reads wait for the
// graphics process, for milliseconds each while the engine has the cores. The linker sends them here instead.
#include <GLES3/gl3.h>

#include <algorithm>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker sets these names.
extern "C" {

void __real_glGetIntegerv(GLenum name, GLint* values);

/// Whatever draws sets its own boxes and blending factors, so any valid value will do for those.
void __wrap_glGetIntegerv(GLenum name, GLint* values) {
    switch (name) {
        case GL_VIEWPORT:
        case GL_SCISSOR_BOX:
            std::fill_n(values, 4, 0);
            return;
        case GL_BLEND_SRC_RGB:
        case GL_BLEND_DST_RGB:
        case GL_BLEND_SRC_ALPHA:
        case GL_BLEND_DST_ALPHA:
            *values = GL_ONE;
            return;
        case GL_BLEND_EQUATION_RGB:
        case GL_BLEND_EQUATION_ALPHA:
            *values = GL_FUNC_ADD;
            return;
        default:
            __real_glGetIntegerv(name, values);
    }
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
