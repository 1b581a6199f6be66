// Writes which triangle a pixel sees. Cut-outs read their alpha, and nothing more.
#version 460

#include "render/scene.glsl"

layout(constant_id = 0) const uint drawing = FOL_DRAW_OPAQUE;

layout(location = 0) flat in uint instance;
layout(location = 1) in vec2 uv;
layout(location = 0) out uvec2 seen;

void main() {
  if (drawing == FOL_DRAW_CUT_OUT) {
    float alpha = sample_texture(frame.paints.at[pass.subject].texture, uv, dFdx(uv), dFdy(uv)).a;
    if (alpha < frame.paints.at[pass.subject].alpha_cutoff) discard;
  }
  seen = uvec2(instance, pass.first_triangle + gl_PrimitiveID);
}
