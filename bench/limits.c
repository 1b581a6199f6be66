// What the hardware needs just to write a result, measured in the same run.
#include "bench.h"

#include "base/maths.h"
#include "base/threads.h"

enum { REPEATS = 9, PIECE = 64 << 10 };

typedef struct filling {
  char *bytes;
  size_t size, piece;
} filling;

static void fill_piece(void *context, size_t index, uint32_t worker) {
  const filling *job = context;
  size_t first = index * job->piece;
  memset(job->bytes + first, (int)worker + 1, FOL_MIN(job->piece, job->size - first));
}

double time_filling(size_t size, uint32_t threads, bool fresh) {
  fol_memory memory = {.allocator = fol_system_allocator(), .limit = SIZE_MAX};
  fol_threads *crew = fol_threads_create(&memory, threads, (fol_jobs){0});
  filling job = {NULL, size, fresh ? FOL_HUGE_PAGE : PIECE};
  double least = INFINITY;
  for (int i = 0; i < (fresh ? REPEATS : 50 * REPEATS); i++) {
    if (fresh) fol_release(job.bytes);
    double start = now_ms();
    if (fresh || i == 0) job.bytes = fol_allocate_large(&memory, size);
    require(crew && job.bytes);
    fol_run_repeated_tasks(crew, (size - 1) / job.piece + 1, threads, fill_piece, &job);
    least = fmin(least, now_ms() - start);
  }
  fol_release(job.bytes);
  fol_threads_destroy(crew);
  return least;
}
