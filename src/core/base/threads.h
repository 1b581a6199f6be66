// A pool of threads that share out numbered tasks.
#ifndef FOLIAGE_BASE_THREADS_H
#define FOLIAGE_BASE_THREADS_H

#include "base/memory.h"

typedef struct fol_threads fol_threads;

// `worker` is below the pool's size, and no two tasks run at once with the same one.
typedef void fol_task(void *context, size_t index, uint32_t worker);

uint32_t fol_processor_count(void);

// Starts no thread until there is work for it. With an engine's jobs, it never does.
// Null when memory runs out.
fol_threads *fol_threads_create(fol_memory *memory, uint32_t size, fol_jobs jobs);
void fol_threads_destroy(fol_threads *threads);

// Runs tasks 0 to count - 1, started in that order, on the caller and at most `workers` - 1 other
// threads, and returns when all are done.
void fol_run_tasks(fol_threads *threads, size_t count, size_t workers, fol_task *task,
                   void *context);

// The same for work that comes back every frame. Threads take it from both ends, so that each tends
// to touch the memory that it touched before: cores that share no cache pass lines over slowly.
void fol_run_repeated_tasks(fol_threads *threads, size_t count, size_t workers, fol_task *task,
                            void *context);

#endif
