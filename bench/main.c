// Runs the benchmarks that are named, or all: foliage_bench [ID…] [--json]
#include "bench.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const struct {
  const char *id;
  void (*run)(const bench_run *run);
} benchmarks[] = {
    {"cpu-scatter", bench_cpu_scatter},
    {"cpu-mesh", bench_cpu_mesh},
    {"cpu-frame", bench_cpu_frame},
    {"cpu-cull", bench_cpu_cull},
    {"cpu-spaced", bench_cpu_spaced},
    {"cpu-edit", bench_cpu_edit},
    {"cpu-threads", bench_cpu_threads},
    {"gpu-scatter", bench_gpu_scatter},
    {"gpu-frame", bench_gpu_frame},
    {"gpu-world", bench_gpu_world},
    {"cli", bench_cli},
    {"wide", bench_wide},
};

void give_up(const char *reason) {
  fprintf(stderr, "benchmark failed: %s\n", reason);
  exit(1);
}

double now_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int compare_doubles(const void *first, const void *second) {
  double a = *(const double *)first, b = *(const double *)second;
  return (a > b) - (a < b);
}

double median(double *values, size_t count) {
  qsort(values, count, sizeof *values, compare_doubles);
  return values[count / 2];
}

void report(const bench_run *run, const bench_result *result) {
  const char *device = result->device ? result->device : run->processor;
  double ratio = result->baseline_ms / result->ours_ms;
  char share[32] = "null", words[48] = "";
  if (result->limit_ms > 0) {
    snprintf(share, sizeof share, "%.3f", result->limit_ms / result->ours_ms);
    snprintf(words, sizeof words, "%.0f%% of the limit; ",
             100 * result->limit_ms / result->ours_ms);
  }
  if (run->json)
    printf("{\"id\": \"%s\", \"case\": \"%s\", \"ours_ms\": %.4f, \"baseline_ms\": %.4f, "
           "\"ratio\": %.2f, \"target\": %g, \"share_of_limit\": %s, \"device\": \"%s\", "
           "\"note\": \"%s\"}\n",
           run->id, result->name, result->ours_ms, result->baseline_ms, ratio, result->target,
           share, device, result->note);
  else
    printf("%-12s %-34s %9.3f ms against %9.3f  %7.2f× of %3g×  %s; %s%s\n", run->id, result->name,
           result->ours_ms, result->baseline_ms, ratio, result->target, device, words,
           result->note);
  fflush(stdout);
}

static void name_processor(bench_run *run) {
  char line[256], model[48] = "processor";
  FILE *info = fopen("/proc/cpuinfo", "r");
  while (info && fgets(line, sizeof line, info))
    if (sscanf(line, "model name : %47[^\"\\\n]", model) == 1) break;
  if (info) fclose(info);
  snprintf(run->processor, sizeof run->processor, "%s, %u cores", model,
           fol_default_world().max_threads);
}

int main(int count, char **arguments) {
  bench_run run = {0};
  bool chosen[FOL_COUNT_OF(benchmarks)] = {0}, any = false;
  for (int i = 1; i < count; i++) {
    size_t match = 0;
    while (match < FOL_COUNT_OF(benchmarks) && strcmp(arguments[i], benchmarks[match].id) != 0)
      match++;
    if (match < FOL_COUNT_OF(benchmarks)) {
      any = chosen[match] = true;
    } else if (strcmp(arguments[i], "--json") == 0) {
      run.json = true;
    } else {
      fprintf(stderr, "'%s' is not a benchmark. Choose from:\n", arguments[i]);
      for (match = 0; match < FOL_COUNT_OF(benchmarks); match++)
        fprintf(stderr, "  %s\n", benchmarks[match].id);
      return 2;
    }
  }
  // Freed memory goes back to the system, so that every repeat pays for its page faults.
  mallopt(M_MMAP_THRESHOLD, 128 << 10);
  name_processor(&run);
  for (size_t i = 0; i < FOL_COUNT_OF(benchmarks); i++) {
    run.id = benchmarks[i].id;
    if (chosen[i] || !any) benchmarks[i].run(&run);
  }
  return 0;
}
