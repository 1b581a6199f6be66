// Running the program on files of a benchmark's own.
#include "program.h"

#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
  (void)status, (void)kind, (void)walk;
  return remove(path);
}

void in_scratch_folder(const bench_run *run, void (*work)(const bench_run *run)) {
  char folder[PATH_MAX], *home = getcwd(NULL, 0);
  const char *parent = getenv("TMPDIR");
  snprintf(folder, sizeof folder, "%s/foliage-bench-XXXXXX", parent ? parent : "/tmp");
  require(home && mkdtemp(folder) && chdir(folder) == 0);
  work(run);
  require(chdir(home) == 0 && nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS) == 0);
  free(home);
}

double time_program(char *const *arguments) {
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, "printed", O_WRONLY | O_CREAT, 0600);
  unlink("printed");
  pid_t child = 0;
  int status = 0;
  double start = now_ms();
  require(posix_spawn(&child, PROGRAM, &streams, NULL, arguments, environ) == 0 &&
          waitpid(child, &status, 0) == child && status == 0);
  double taken = now_ms() - start;
  posix_spawn_file_actions_destroy(&streams);
  return taken;
}

contents read_whole(const char *path) {
  FILE *file = fopen(path, "rb");
  require(file && fseek(file, 0, SEEK_END) == 0);
  contents all = {.size = (size_t)ftell(file)};
  all.bytes = calloc(all.size + 1, 1);
  rewind(file);
  require(all.bytes && fread(all.bytes, 1, all.size, file) == all.size);
  fclose(file);
  return all;
}
