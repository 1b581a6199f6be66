// The numbers of the wind that both the host and the shaders need.
#ifndef FOLIAGE_RULES_GUSTS_H
#define FOLIAGE_RULES_GUSTS_H

// Gusts are four waves that the air carries along. These are their turns a metre, along x and z.
// clang-format off
#define FOL_GUST_0 0.0211f, 0.0094f
#define FOL_GUST_1 (-0.0173f), 0.0337f
#define FOL_GUST_2 0.0871f, (-0.0412f)
#define FOL_GUST_3 0.0930f, 0.1610f
// clang-format on

// The shaders' clock wraps after this many seconds, so each rhythm has whole turns in them.
#define FOL_WIND_PERIOD 256.0f

// From 1 for the shortest grass, to a twentieth for a tree.
#define FOL_PLIANCY(height) (0.05f + 0.95f / (1.0f + 1.5f * (height) * (height)))

#endif
