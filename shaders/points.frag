#version 300 es
precision highp float;

uniform float diameter;

in vec4 cellColour;
out vec4 pixel;

void main() {
    float fromCentre = length(gl_PointCoord - 0.5) * (diameter + 1.0);
    float covered = clamp(diameter / 2.0 + 0.5 - fromCentre, 0.0, 1.0);
    pixel = vec4(cellColour.rgb, cellColour.a * covered * 0.9);
}
