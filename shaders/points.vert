#version 300 es

layout(location = 0) in vec2 position;
layout(location = 1) in vec4 colour;

uniform vec2 centre;
uniform vec2 scale;
uniform float diameter;
// Translucent cells are drawn in a pass of their own, behind the others.
uniform bool backgroundPass;

out vec4 cellColour;

void main() {
    bool inThisPass = (colour.a < 1.0) == backgroundPass;
    gl_Position = inThisPass ? vec4((position - centre) * scale, 0.0, 1.0) : vec4(0.0, 0.0, 2.0, 1.0);
    gl_PointSize = diameter + 1.0;
    cellColour = colour;
}
