// A blade is opaque, and already lit.
#version 450

layout(location = 0) in vec3 lit;
layout(location = 0) out vec4 pixel;

void main() { pixel = vec4(lit, 1); }
