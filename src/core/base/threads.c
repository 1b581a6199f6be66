// A pool of threads that share out numbered tasks.
#include "base/threads.h"

#include "base/maths.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

// Sleeping and waking cost tens of microseconds, as much as a small job. So a thread that runs out
// of work looks for more this many times first.
enum { PATIENCE = 200 };

struct fol_threads {
  pthread_mutex_t mutex;
  pthread_cond_t work_offered, work_done;
  fol_jobs jobs;
  fol_task *task;
  void *context;
  size_t count;
  atomic_size_t next;
  atomic_uint open_seats, busy, seats_taken;
  uint32_t size, started;
  bool closing;
  pthread_t threads[];
};

uint32_t fol_processor_count(void) {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return (uint32_t)CPU_COUNT(&allowed);
#endif
  long count = sysconf(_SC_NPROCESSORS_ONLN);
  return count > 0 ? (uint32_t)count : 1;
}

static void take_tasks(fol_threads *threads, uint32_t worker) {
  for (size_t index = threads->next++; index < threads->count; index = threads->next++)
    threads->task(threads->context, index, worker);
}

static void *serve(void *argument) {
  fol_threads *threads = argument;
  pthread_mutex_lock(&threads->mutex);
  for (;;) {
    while (!threads->open_seats && !threads->closing)
      pthread_cond_wait(&threads->work_offered, &threads->mutex);
    if (threads->closing) break;
    threads->open_seats--;
    threads->busy++;
    uint32_t worker = ++threads->seats_taken;
    pthread_mutex_unlock(&threads->mutex);

    take_tasks(threads, worker);

    pthread_mutex_lock(&threads->mutex);
    threads->open_seats = 0;
    if (--threads->busy == 0) pthread_cond_signal(&threads->work_done);
    pthread_mutex_unlock(&threads->mutex);
    for (int i = 0; i < PATIENCE && !threads->open_seats; i++) sched_yield();
    pthread_mutex_lock(&threads->mutex);
  }
  pthread_mutex_unlock(&threads->mutex);
  return NULL;
}

fol_threads *fol_threads_create(fol_memory *memory, uint32_t size, fol_jobs jobs) {
  fol_threads *threads = fol_allocate_zeroed(memory, sizeof *threads + size * sizeof(pthread_t));
  if (!threads) return NULL;
  threads->size = size;
  threads->jobs = jobs;
  pthread_mutex_init(&threads->mutex, NULL);
  pthread_cond_init(&threads->work_offered, NULL);
  pthread_cond_init(&threads->work_done, NULL);
  return threads;
}

void fol_threads_destroy(fol_threads *threads) {
  if (!threads) return;
  pthread_mutex_lock(&threads->mutex);
  threads->closing = true;
  pthread_cond_broadcast(&threads->work_offered);
  pthread_mutex_unlock(&threads->mutex);
  for (uint32_t i = 0; i < threads->started; i++) pthread_join(threads->threads[i], NULL);
  pthread_cond_destroy(&threads->work_done);
  pthread_cond_destroy(&threads->work_offered);
  pthread_mutex_destroy(&threads->mutex);
  fol_release(threads);
}

static void run_job(void *data) {
  fol_threads *threads = data;
  take_tasks(threads, ++threads->seats_taken);
}

// A job that starts late finds no tasks left, so the engine may run them whenever it likes.
static void run_as_jobs(fol_threads *threads, size_t workers) {
  const fol_jobs *jobs = &threads->jobs;
  void *started[FOL_MAX_THREADS];
  for (size_t i = 1; i < workers; i++) started[i] = jobs->start(jobs->context, run_job, threads);
  take_tasks(threads, 0);
  for (size_t i = 1; i < workers; i++) jobs->finish(jobs->context, started[i]);
}

void fol_run_tasks(fol_threads *threads, size_t count, size_t workers, fol_task *task,
                   void *context) {
  workers = FOL_MIN(FOL_MIN(workers, count), threads->size);
  if (workers <= 1) {
    for (size_t index = 0; index < count; index++) task(context, index, 0);
    return;
  }
  threads->task = task;
  threads->context = context;
  threads->count = count;
  threads->next = 0;
  threads->seats_taken = 0;
  if (threads->jobs.start) {
    run_as_jobs(threads, workers);
    return;
  }
  pthread_mutex_lock(&threads->mutex);
  threads->open_seats = (uint32_t)workers - 1;
  pthread_mutex_unlock(&threads->mutex);
  pthread_cond_broadcast(&threads->work_offered);
  // If a thread cannot be started, the others do its share.
  while (threads->started + 1 < workers &&
         pthread_create(&threads->threads[threads->started], NULL, serve, threads) == 0)
    threads->started++;

  take_tasks(threads, 0);

  for (int i = 0; i < PATIENCE && threads->busy; i++) sched_yield();
  pthread_mutex_lock(&threads->mutex);
  threads->open_seats = 0;
  while (threads->busy) pthread_cond_wait(&threads->work_done, &threads->mutex);
  pthread_mutex_unlock(&threads->mutex);
}
