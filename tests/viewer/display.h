// An X server of the tests' own.
#ifndef TESTS_VIEWER_DISPLAY_H
#define TESTS_VIEWER_DISPLAY_H

#include "program/runner.h"

#include <signal.h>
#include <sys/prctl.h>

enum { SKIPPED = 77 }; // to CTest

// It ends with the tests, however they end. Its standard output and error go to `output`.
static inline pid_t launch(char *const *arguments, int output) {
  pid_t child = fork();
  if (child != 0) return child;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  execvp(arguments[0], arguments);
  _exit(127);
}

static inline bool is_installed(char *program) {
  int status = 0, nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  waitpid(launch((char *[]){program, "-help", NULL}, nowhere), &status, 0);
  close(nowhere);
  if (WEXITSTATUS(status) != 127) return true;
  printf("Skipped the viewer's window: %s is not installed.\n", program);
  return false;
}

// Sets DISPLAY once the server is ready. Keys do not repeat, so a stalled xdotool presses once.
static inline pid_t open_display(void) {
  int ends[2], nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  char descriptor[16], name[16] = ":";
  if (pipe(ends) != 0) abort();
  snprintf(descriptor, sizeof descriptor, "%d", ends[1]);
  pid_t server = launch((char *[]){"Xvfb", "-displayfd", descriptor, "-screen", "0", "1024x768x24",
                                   "-nolisten", "tcp", "-noreset", "-ardelay", "60000", NULL},
                        nowhere);
  close(ends[1]);
  close(nowhere);
  FILE *answer = fdopen(ends[0], "r");
  if (!answer || !fgets(name + 1, sizeof name - 1, answer)) abort();
  fclose(answer);
  name[strcspn(name, "\n")] = 0;
  setenv("DISPLAY", name, 1);
  unsetenv("WAYLAND_DISPLAY");
  return server;
}

static inline void close_display(pid_t server) {
  kill(server, SIGTERM);
  waitpid(server, NULL, 0);
}

#endif
