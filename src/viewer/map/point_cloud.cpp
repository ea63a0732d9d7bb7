#include "viewer/map/point_cloud.hpp"

#include <GLES3/gl3.h>

#include <algorithm>

#include "shaders.hpp"
#include "viewer/shell/window.hpp"

namespace cellproof::viewer {
namespace {

enum Attribute { Position, CellColour };

GLuint pointProgram() {
    static GLuint program = 0;
    static int generation = 0;
    if (generation == graphicsGeneration()) return program;
    generation = graphicsGeneration();
    program = glCreateProgram();
    for (const auto& [kind, source] :
         {std::pair{GL_VERTEX_SHADER, shaders::points_vert}, std::pair{GL_FRAGMENT_SHADER, shaders::points_frag}}) {
        const GLuint shader = glCreateShader(kind);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    return program;
}

}  // namespace

void PointCloud::prepare() {
    pointProgram();
    categoryColour(0);
}

PointCloud::~PointCloud() {
    if (generation_ != graphicsGeneration()) return;
    glDeleteVertexArrays(1, &vertexArray_);
    glDeleteBuffers(2, buffers_);
    glDeleteTextures(1, &texture_);
    glDeleteFramebuffers(1, &framebuffer_);
}

bool PointCloud::lost() const {
    return generation_ != graphicsGeneration() || !filled_[Position] || !filled_[CellColour];
}

void PointCloud::upload(int attribute, std::span<const std::byte> bytes) {
    if (generation_ != graphicsGeneration()) {
        generation_ = graphicsGeneration();
        filled_[Position] = filled_[CellColour] = false;
        drawn_ = {};
        glGenVertexArrays(1, &vertexArray_);
        glGenBuffers(2, buffers_);
        glGenTextures(1, &texture_);
        glGenFramebuffers(1, &framebuffer_);
    }
    glBindVertexArray(vertexArray_);
    glBindBuffer(GL_ARRAY_BUFFER, buffers_[attribute]);
    glBufferData(GL_ARRAY_BUFFER, bytes.size(), bytes.data(), GL_STATIC_DRAW);
    glEnableVertexAttribArray(attribute);
    filled_[attribute] = stale_ = true;
}

void PointCloud::setPositions(std::span<const float> positions) {
    cells_ = positions.size() / 2;
    upload(Position, std::as_bytes(positions));
    glVertexAttribPointer(Position, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
}

void PointCloud::setColours(std::span<const Colour> colours) {
    anyTranslucent_ = std::ranges::any_of(colours, [](Colour colour) { return colour.alpha < 255; });
    upload(CellColour, std::as_bytes(colours));
    glVertexAttribPointer(CellColour, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0, nullptr);
}

ImTextureID PointCloud::render(const Shot& shot) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui's texture handle is a pointer by type only.
    const auto handle = reinterpret_cast<ImTextureID>(texture_);
    if (!stale_ && shot == drawn_) return handle;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    if (shot.width != drawn_.width || shot.height != drawn_.height) {
        glBindTexture(GL_TEXTURE_2D, texture_);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, shot.width, shot.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_, 0);
    }
    glViewport(0, 0, shot.width, shot.height);
    glClearColor(shot.background.red / 255.f, shot.background.green / 255.f, shot.background.blue / 255.f, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);

    const GLuint program = pointProgram();
    const auto uniform = [&](const char* name) { return glGetUniformLocation(program, name); };
    glUseProgram(program);
    glUniform2f(uniform("centre"), shot.centreX, shot.centreY);
    glUniform2f(uniform("scale"), 2 * shot.scale / shot.width, 2 * shot.scale / shot.height);
    glUniform1f(uniform("diameter"), shot.diameter);
    glBindVertexArray(vertexArray_);
    for (const bool backgroundPass : {true, false}) {
        if (backgroundPass && !anyTranslucent_) continue;
        glUniform1i(uniform("backgroundPass"), backgroundPass);
        glDrawArrays(GL_POINTS, 0, cells_);
    }
    // ImGui would ask whether a program in use still exists, and wait for the answer.
    glUseProgram(0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    drawn_ = shot;
    stale_ = false;
    return handle;
}

}  // namespace cellproof::viewer
