// Stores a result as it is.
#version 450

layout(location = 0) flat in vec4 result;
layout(location = 0) out vec4 pixel;

void main() { pixel = result; }
