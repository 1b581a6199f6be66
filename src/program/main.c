// The foliage program: finds the command, runs it, and sets the exit status.
#include "options.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

// The build defines COMMANDS(X) from its list of them. Each is in the file of its name.
#define DECLARE(name) extern const command name##_command;
#define ADDRESS(name) &name##_command,
#include "commands.inc"
COMMANDS(DECLARE)
static const command *const commands[] = {COMMANDS(ADDRESS) NULL};

static status print_help(void) {
  puts("Foliage scatters plants over terrain and draws them. A SCENE is a YAML file.\n");
  for (const command *const *each = commands; *each; each++) {
    print_command_help(*each);
    putchar('\n');
  }
  puts("foliage --help | --version\n\n"
       "Exit status: 0 done, 1 bad input or a failure, 2 a wrong call.");
  return DONE;
}

#define NAME(name) " " #name

static status run(int argc, char **argv) {
  if (argc < 2) return refuse("a command is needed, one of:" COMMANDS(NAME));
  if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) return print_help();
  if (strcmp(argv[1], "--version") == 0) {
    puts("foliage " FOL_VERSION);
    return DONE;
  }
  for (const command *const *each = commands; *each; each++)
    if (strcmp(argv[1], (*each)->name) == 0) return (*each)->run(*each, argc - 1, argv + 1);
  return refuse("\"%s\" is not a command; there are:" COMMANDS(NAME), argv[1]);
}

int main(int argc, char **argv) {
  // A limit on file size then fails the write, so that the partial file is removed.
  signal(SIGXFSZ, SIG_IGN);
  status outcome = run(argc, argv);
  if (outcome != DONE || (fflush(stdout) == 0 && !ferror(stdout))) return (int)outcome;
  fprintf(stderr, "foliage: cannot write to standard output: %s\n", strerror(errno));
  return FAILED;
}
