// Splitting a batch by variant, and then in space by halves.
#include "export/groups.h"

#include "base/maths.h"

typedef struct splitter {
  const fol_plant *plants;
  fol_grouping rule;
  fol_groups groups;
} splitter;

fol_groups fol_groups_of(const fol_batch *batch) {
  fol_groups groups = {.count = batch->bytes};
  groups.items = (fol_group *)(groups.count + 1);
  groups.order = (uint32_t *)(groups.items + batch->count);
  groups.rest = (char *)(groups.order + batch->count);
  return groups;
}

static fol_group measure(const splitter *job, uint32_t first, uint32_t count) {
  fol_vec3 min = {INFINITY, INFINITY, INFINITY}, max = {-INFINITY, -INFINITY, -INFINITY};
  for (uint32_t i = first; i < first + count; i++) {
    fol_vec3 at = fol_vec3_of(job->plants[job->groups.order[i]].position);
    min = (fol_vec3){FOL_MIN(min.x, at.x), FOL_MIN(min.y, at.y), FOL_MIN(min.z, at.z)};
    max = (fol_vec3){FOL_MAX(max.x, at.x), FOL_MAX(max.y, at.y), FOL_MAX(max.z, at.z)};
  }
  return (fol_group){first, count, {min.x, min.y, min.z}, {max.x, max.y, max.z}};
}

// One step of a partition. It has no branch, since plants come in no order that could be predicted.
static uint32_t sift(uint32_t *order, uint32_t chosen, uint32_t at, bool is_chosen) {
  uint32_t place = order[at];
  order[at] = order[chosen];
  order[chosen] = place;
  return chosen + is_chosen;
}

static void split(const splitter *job, uint32_t first, uint32_t count) {
  if (!count) return;
  fol_group group = measure(job, first, count);
  int longest = 0;
  for (int axis = 1; axis < 3; axis++)
    if (group.max[axis] - group.min[axis] > group.max[longest] - group.min[longest]) longest = axis;
  double width = group.max[longest] - group.min[longest], middle = fol_middle_of(&group, longest);
  if (width <= (count > job->rule.many ? job->rule.wide : job->rule.widest)) {
    job->groups.items[(*job->groups.count)++] = group;
    return;
  }
  uint32_t *order = job->groups.order + first, low = 0;
  for (uint32_t i = 0; i < count; i++)
    low = sift(order, low, i, job->plants[order[i]].position[longest] < middle);
  split(job, first, low);
  split(job, first + low, count - low);
}

static splitter start_splitting(const fol_batch *batch, fol_grouping rule) {
  splitter job = {batch->plants, rule, fol_groups_of(batch)};
  *job.groups.count = 0;
  for (uint32_t i = 0, count = (uint32_t)batch->count; i < count; i++) job.groups.order[i] = i;
  return job;
}

fol_groups fol_form_one_group(const fol_batch *batch) {
  splitter job = start_splitting(batch, (fol_grouping){0});
  *job.groups.count = 1;
  *job.groups.items = measure(&job, 0, 1);
  job.groups.items->count = (uint32_t)batch->count;
  return job.groups;
}

fol_groups fol_form_groups(const fol_batch *batch, fol_grouping rule) {
  splitter job = start_splitting(batch, rule);
  uint32_t *order = job.groups.order, count = (uint32_t)batch->count, first = 0;
  for (uint32_t variant = 0; variant + 1 < rule.variant_count; variant++) {
    uint32_t end = first;
    for (uint32_t i = first; i < count; i++)
      end = sift(order, end, i, batch->plants[order[i]].variant == variant);
    split(&job, first, end - first);
    first = end;
  }
  split(&job, first, count - first);
  return job.groups;
}
