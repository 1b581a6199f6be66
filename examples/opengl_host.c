// What an engine with OpenGL ES 3 already has: a context, a framebuffer and a shader compiler.
#include "opengl_host.h"

#include "require.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

static void attach(GLenum attachment, GLenum format, GLsizei width, GLsizei height) {
  GLuint storage;
  glGenRenderbuffers(1, &storage);
  glBindRenderbuffer(GL_RENDERBUFFER, storage);
  glRenderbufferStorage(GL_RENDERBUFFER, format, width, height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
}

void open_opengl(GLsizei width, GLsizei height) {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
  require_or(eglInitialize(display, NULL, NULL), "this needs Mesa's EGL driver");
  EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT,
                                        (EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE});
  require(context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
  GLuint framebuffer;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  attach(GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8, width, height);
  attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, width, height);
  require(glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE);
  glViewport(0, 0, width, height);
  glEnable(GL_DEPTH_TEST);
}

void close_opengl(void) {
  EGLDisplay display = eglGetCurrentDisplay();
  EGLContext context = eglGetCurrentContext();
  eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext(display, context);
  eglTerminate(display);
  eglReleaseThread();
}

static void add_shader(GLuint program, GLenum stage, const char *source) {
  GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &source, NULL);
  glCompileShader(shader);
  GLint compiled;
  char log[1024];
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  glGetShaderInfoLog(shader, sizeof log, NULL, log);
  require_or(compiled, log);
  glAttachShader(program, shader);
}

void use_shaders(const char *vertex_source, const char *fragment_source) {
  GLuint program = glCreateProgram();
  add_shader(program, GL_VERTEX_SHADER, vertex_source);
  add_shader(program, GL_FRAGMENT_SHADER, fragment_source);
  glLinkProgram(program);
  glUseProgram(program);
  require(glGetError() == GL_NO_ERROR);
}

GLint uniform_named(const char *name) {
  GLint program;
  glGetIntegerv(GL_CURRENT_PROGRAM, &program);
  return glGetUniformLocation((GLuint)program, name);
}

void read_picture(const fol_image *picture) {
  for (size_t row = 0; row < picture->height; row++)
    glReadPixels(0, (GLint)(picture->height - 1 - row), (GLsizei)picture->width, 1, GL_RGBA,
                 GL_UNSIGNED_BYTE, picture->pixels + 4 * row * picture->width);
  require(glGetError() == GL_NO_ERROR);
}
