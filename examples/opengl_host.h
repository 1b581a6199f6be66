// What an engine with OpenGL ES 3 already has: a context, a framebuffer and a shader compiler.
// Any call that fails ends the program.
#ifndef EXAMPLES_OPENGL_HOST_H
#define EXAMPLES_OPENGL_HOST_H

#include <GLES3/gl3.h>
#include <foliage/foliage.h>

// Makes current a context that needs no window, with colour and depth of this size.
void open_opengl(GLsizei width, GLsizei height);
void close_opengl(void);

void use_shaders(const char *vertex_source, const char *fragment_source);
GLint uniform_named(const char *name);

// Fills the pixels, top row first.
void read_picture(const fol_image *picture);

#endif
