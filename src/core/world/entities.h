// The volumes that follow an engine's entities.
#ifndef FOLIAGE_WORLD_ENTITIES_H
#define FOLIAGE_WORLD_ENTITIES_H

#include "base/array.h"
#include "base/map.h"

typedef struct fol_entity {
  uint64_t id;
  uint64_t last_seen; // a count of syncs
  fol_volume_id volume;
  double position[3];
  fol_volume_component component;
} fol_entity;

typedef struct fol_entity_list {
  FOL_ARRAY(fol_entity) all;
  fol_map places; // by id
  uint64_t syncs;
  uint64_t revision; // of the world, after the latest
} fol_entity_list;

#endif
