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

// The mutex is only for sleeping: threads that are awake come and go by the atomics alone.
struct fol_threads {
  fol_jobs jobs;
  fol_task *task;
  void *context;
  size_t count;
  uint32_t size, started;
  _Alignas(64) atomic_size_t next;
  _Alignas(64) atomic_uint open_seats;
  atomic_uint seats_taken, busy, sleepers;
  atomic_bool awaited, closing;
  pthread_mutex_t mutex;
  pthread_cond_t work_offered, work_done;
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

static void wake(fol_threads *threads, pthread_cond_t *condition) {
  pthread_mutex_lock(&threads->mutex);
  pthread_cond_broadcast(condition);
  pthread_mutex_unlock(&threads->mutex);
}

// False when the pool is closing.
static bool wait_for_work(fol_threads *threads) {
  for (int i = 0; i < PATIENCE && !threads->closing; i++) {
    if (threads->open_seats) return true;
    sched_yield();
  }
  pthread_mutex_lock(&threads->mutex);
  threads->sleepers++;
  while (!threads->open_seats && !threads->closing)
    pthread_cond_wait(&threads->work_offered, &threads->mutex);
  threads->sleepers--;
  pthread_mutex_unlock(&threads->mutex);
  return !threads->closing;
}

static void *serve(void *argument) {
  fol_threads *threads = argument;
  while (wait_for_work(threads)) {
    threads->busy++; // before taking a seat, so that the caller cannot miss us
    unsigned seats = threads->open_seats;
    if (seats && atomic_compare_exchange_strong(&threads->open_seats, &seats, seats - 1))
      take_tasks(threads, ++threads->seats_taken);
    if (--threads->busy == 0 && threads->awaited) wake(threads, &threads->work_done);
  }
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
  threads->closing = true;
  wake(threads, &threads->work_offered);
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
  threads->open_seats = (uint32_t)workers - 1;
  if (threads->sleepers) wake(threads, &threads->work_offered);
  // If a thread cannot be started, the others do its share.
  while (threads->started + 1 < workers &&
         pthread_create(&threads->threads[threads->started], NULL, serve, threads) == 0)
    threads->started++;

  take_tasks(threads, 0);

  threads->open_seats = 0;
  for (int i = 0; i < PATIENCE; i++) {
    if (!threads->busy) return;
    sched_yield();
  }
  pthread_mutex_lock(&threads->mutex);
  threads->awaited = true;
  while (threads->busy) pthread_cond_wait(&threads->work_done, &threads->mutex);
  threads->awaited = false;
  pthread_mutex_unlock(&threads->mutex);
}

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): each counter has a cache line
typedef struct two_ended {
  fol_task *task;
  void *context;
  _Alignas(64) atomic_size_t front;
  _Alignas(64) atomic_size_t back;
} two_ended;

static void run_from_an_end(void *context, size_t turn, uint32_t worker) {
  (void)turn;
  two_ended *job = context;
  job->task(job->context, worker % 2 ? --job->back : job->front++, worker);
}

void fol_run_repeated_tasks(fol_threads *threads, size_t count, size_t workers, fol_task *task,
                            void *context) {
  fol_run_tasks(threads, count, workers, run_from_an_end, &(two_ended){task, context, 0, count});
}
