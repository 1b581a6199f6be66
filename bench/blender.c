// Running the Blender baseline.
#include "blender.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

// The job is the script's standard input, and it writes the result over the start of it.
blender_result run_blender(const fol_mesh_def *mesh, float density, float spacing) {
  FILE *job = tmpfile();
  const double header[] = {mesh->vertex_count, mesh->triangle_count, density, spacing};
  require(job && fwrite(header, sizeof header, 1, job) &&
          fwrite(mesh->positions, sizeof(float[3]) * mesh->vertex_count, 1, job) &&
          fwrite(mesh->indices, sizeof(uint32_t[3]) * mesh->triangle_count, 1, job) &&
          fseek(job, 0, SEEK_SET) == 0);
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, fileno(job), STDIN_FILENO);
  posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  char *arguments[] = {"blender", "--background", "--factory-startup", "--python-exit-code",
                       "1",       "--python",     BLENDER_SCRIPT,      NULL};
  pid_t child = 0;
  int status = 0;
  if (posix_spawnp(&child, "blender", &streams, NULL, arguments, environ) != 0)
    give_up("this benchmark needs Blender on the PATH");
  posix_spawn_file_actions_destroy(&streams);
  blender_result result;
  require(waitpid(child, &status, 0) == child && status == 0 &&
          pread(fileno(job), &result, sizeof result, 0) == sizeof result);
  fclose(job);
  return result;
}
