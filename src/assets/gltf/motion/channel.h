// One channel's value at a time, as the glTF specification defines it.
#ifndef TRG_ASSETS_GLTF_MOTION_CHANNEL_H
#define TRG_ASSETS_GLTF_MOTION_CHANNEL_H

#include "assets/gltf/gltf.h"

// A key's value, without its tangents.
const float *trg_channel_key(const trg_gltf_channel *channel, uint32_t key);

// Whether its `width` numbers always equal `rest`, which continues with zeros after `rest_count`.
bool trg_channel_stays_at(const trg_gltf_channel *channel, uint32_t width, const double *rest,
                          uint32_t rest_count);

// Whether the value changes at once at a key, which is not the first.
bool trg_channel_jumps(const trg_gltf_channel *channel, uint32_t key);

// `early` takes the value before a jump at that very time. A rotation may have any length.
void trg_channel_evaluate(const trg_gltf_channel *channel, float time, bool early, double value[4]);

#endif
