// Animations: their channels checked and decoded, and those that need more than nodes set aside.
#include <stdio.h>
#include <string.h>

#include "assets/gltf/motion/channel.h"
#include "assets/gltf/reader.h"

enum {
    REFUSAL_BYTES = 128
};

// What the channels of one animation share while they are read.
typedef struct draft {
    trg_gltf_animation *animation;
    const trg_gltf_channel *samplers; // without targets
    uint32_t sampler_count;
} draft;

static const char *keep_text(trg_reader *reader, const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = trg_reader_allocate(reader, &reader->gltf->memory, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

static void read_sampler(trg_reader *reader, const trg_json *json, void *item, const void *owner) {
    (void)owner;
    trg_gltf_channel *sampler = item;
    trg_field_require(reader, json, "input");
    trg_field_require(reader, json, "output");
    sampler->times = trg_field_accessor(reader, json, "input", 1, 1);
    sampler->values = trg_field_accessor(reader, json, "output", 1, 16);
    const char *name = trg_field_text(reader, json, "interpolation", "LINEAR");
    if (strcmp(name, "STEP") == 0)
        sampler->interpolation = TRG_GLTF_STEP;
    else if (strcmp(name, "CUBICSPLINE") == 0)
        sampler->interpolation = TRG_GLTF_CUBIC;
    else if (strcmp(name, "LINEAR") != 0)
        TRG_MALFORMED(reader, "interpolation \"%s\" is unknown", name);
    if (sampler->times && sampler->times->count == 0)
        TRG_MALFORMED(reader, "its input has no keys");
}

// Channels may share their keys, and each goes through them.
static void count_keys(trg_reader *reader, uint32_t count) {
    reader->animation_keys += count;
    if (reader->animation_keys > TRG_GLTF_MAX_KEYS)
        TRG_READER_FAIL(reader, THRONG_ERROR_LIMIT, "the animations have over %d keys, which is the limit",
                        TRG_GLTF_MAX_KEYS);
}

static void decode_times(trg_reader *reader, trg_gltf_accessor *times, trg_gltf_animation *animation) {
    trg_decode_values(reader, times);
    for (uint32_t i = 1; i < times->count && trg_reader_ok(reader); i++)
        if (times->values[i] < times->values[i - 1])
            TRG_MALFORMED(reader, "its times fall from %g to %g at key %u", (double)times->values[i - 1],
                          (double)times->values[i], i);
    if (trg_reader_ok(reader))
        animation->seconds = TRG_MAX(animation->seconds, times->values[times->count - 1]);
    if (animation->seconds > TRG_MAX_MAGNITUDE)
        TRG_READER_FAIL(reader, THRONG_ERROR_LIMIT, "its times reach %g; the limit is 1e15",
                        (double)animation->seconds);
}

static bool decode_outputs(trg_reader *reader, const trg_gltf_channel *channel, const char *path,
                           uint32_t components, uint32_t for_each_key) {
    const uint64_t needed =
        (uint64_t)channel->times->count * for_each_key * (channel->interpolation == TRG_GLTF_CUBIC ? 3 : 1);
    if (channel->values->components != components)
        TRG_MALFORMED(reader, "%s needs %u components, and its output has %u", path, components,
                      channel->values->components);
    if (channel->values->count != needed)
        TRG_MALFORMED(reader, "its %u keys need %llu outputs, and there are %u", channel->times->count,
                      (unsigned long long)needed, channel->values->count);
    trg_decode_values(reader, channel->values);
    return trg_reader_ok(reader);
}

// Exporters also write channels that hold the node's own weights from start to end.
static bool morphs(trg_reader *reader, const trg_gltf_channel *channel) {
    const trg_gltf_node *node = &reader->gltf->nodes[channel->node];
    if (!trg_gltf_draws(node) || !node->mesh->used || node->mesh->primitives[0].target_count == 0)
        return false;
    const uint32_t targets = node->mesh->primitives[0].target_count;
    count_keys(reader, channel->values->count);
    return decode_outputs(reader, channel, "weights", 1, targets) &&
           !trg_channel_stays_at(channel, targets, node->weights.values, node->weights.count);
}

// False if it leaves its node at rest. Fills `refusal` if it needs more than that node's motion.
static bool read_target(trg_reader *reader, const trg_json *target, trg_gltf_channel *channel,
                        char refusal[REFUSAL_BYTES]) {
    static const char *const paths[] = {"translation", "rotation", "scale"};
    trg_field_require(reader, target, "path");
    const char *path = trg_field_text(reader, target, "path", "");
    channel->node = trg_field_index(reader, target, "node", reader->gltf->node_count);
    if (strcmp(path, "pointer") == 0)
        snprintf(refusal, REFUSAL_BYTES, "it needs KHR_animation_pointer");
    if (channel->node == TRG_GLTF_NONE || *refusal)
        return false;
    if (strcmp(path, "weights") == 0) {
        if (morphs(reader, channel))
            snprintf(refusal, REFUSAL_BYTES, "it needs the morph targets of nodes[%u]", channel->node);
        return false;
    }
    while (channel->path < TRG_GLTF_PATH_COUNT && strcmp(path, paths[channel->path]) != 0)
        channel->path++;
    const trg_gltf_node *node = &reader->gltf->nodes[channel->node];
    if (channel->path == TRG_GLTF_PATH_COUNT)
        snprintf(refusal, REFUSAL_BYTES, "it changes an unknown property of nodes[%u]", channel->node);
    else if (node->transform->has_matrix)
        snprintf(refusal, REFUSAL_BYTES, "it moves nodes[%u], which has a matrix; glTF forbids that",
                 channel->node);
    const uint32_t width = channel->path == TRG_GLTF_ROTATION ? 4 : 3;
    return !*refusal && decode_outputs(reader, channel, path, width, 1) &&
           !trg_channel_stays_at(channel, width, node->transform->rest.of[channel->path], width);
}

// One that moves nothing is left zeroed.
static void read_channel(trg_reader *reader, const trg_json *json, void *item, const void *owner) {
    const draft *state = owner;
    trg_field_require(reader, json, "sampler");
    trg_field_require(reader, json, "target");
    const uint32_t sampler = trg_field_index(reader, json, "sampler", state->sampler_count);
    if (!trg_reader_ok(reader))
        return;
    trg_gltf_channel channel = state->samplers[sampler];
    char refusal[REFUSAL_BYTES] = "";
    decode_times(reader, channel.times, state->animation);
    if (read_target(reader, trg_field(reader, json, "target", TRG_JSON_OBJECT), &channel, refusal))
        *(trg_gltf_channel *)item = channel;
    if (*refusal && !state->animation->refusal)
        state->animation->refusal = keep_text(reader, refusal);
}

static void read_animation(trg_reader *reader, const trg_json *json, void *item, const void *owner) {
    (void)owner;
    trg_gltf_animation *animation = item;
    const char *name = trg_field_text(reader, json, "name", "");
    animation->name = *name ? keep_text(reader, name) : NULL;
    draft state = {.animation = animation};
    state.samplers = trg_field_list(reader, json, "samplers", sizeof(trg_gltf_channel), read_sampler, NULL,
                                    &state.sampler_count);
    uint32_t count = 0;
    animation->channels =
        trg_field_list(reader, json, "channels", sizeof(trg_gltf_channel), read_channel, &state, &count);
    for (uint32_t i = 0; i < count && !animation->refusal; i++)
        if (animation->channels[i].times)
            animation->channels[animation->channel_count++] = animation->channels[i];
}

static uint32_t index_of(const trg_json *object, const char *key, uint32_t count) {
    const trg_json *value = trg_json_get(object, key);
    const double index = trg_json_number(value);
    return value && index >= 0 && index < count ? (uint32_t)index : TRG_GLTF_NONE;
}

// Faults are left for reading to find. Returns how many nodes it is the first to name.
static uint32_t count_channels(trg_reader *reader, const trg_json *animation, bool *named) {
    const trg_json *channels = trg_json_get(animation, "channels"),
                   *samplers = trg_json_get(animation, "samplers");
    const trg_gltf *gltf = reader->gltf;
    uint32_t new_nodes = 0;
    for (size_t i = 0; trg_json_at(channels, i); i++) {
        const trg_json *channel = trg_json_at(channels, i);
        const trg_json *sampler =
            trg_json_at(samplers, index_of(channel, "sampler", trg_json_length(samplers)));
        const uint32_t times = index_of(sampler, "input", gltf->accessor_count);
        const uint32_t node = index_of(trg_json_get(channel, "target"), "node", gltf->node_count);
        count_keys(reader, times == TRG_GLTF_NONE ? 0 : gltf->accessors[times].count);
        if (node != TRG_GLTF_NONE && !named[node]) {
            named[node] = true;
            new_nodes++;
        }
    }
    return new_nodes;
}

static void set_fault_aside(trg_reader *reader) {
    if (reader->error.code != THRONG_ERROR_OUT_OF_MEMORY && !reader->source.with_animations) {
        reader->gltf->animation_error = reader->error;
        reader->error = (throng_error){0};
    }
}

void trg_count_animations(trg_reader *reader) {
    const trg_json *animations = trg_json_get(reader->root, "animations");
    const uint32_t count = trg_json_length(animations);
    bool *named =
        count ? trg_reader_allocate(reader, &reader->scratch, reader->gltf->node_count, sizeof *named) : NULL;
    if (!named)
        return;
    if (count > THRONG_MAX_CLIPS)
        TRG_READER_FAIL(reader, THRONG_ERROR_LIMIT, "it has %u animations; the limit is %d", count,
                        THRONG_MAX_CLIPS);
    uint32_t nodes = 0;
    for (uint32_t i = 0; i < count && trg_reader_ok(reader); i++)
        nodes += count_channels(reader, trg_json_at(animations, i), named);
    if (nodes > TRG_GLTF_MAX_TARGETS)
        TRG_READER_FAIL(reader, THRONG_ERROR_LIMIT, "its animations name %u nodes; the limit is %d", nodes,
                        TRG_GLTF_MAX_TARGETS);
    set_fault_aside(reader);
}

void trg_read_animations(trg_reader *reader) {
    trg_gltf *gltf = reader->gltf;
    if (gltf->animation_error.code != THRONG_OK)
        return;
    gltf->animations = trg_field_list(reader, reader->root, "animations", sizeof(trg_gltf_animation),
                                      read_animation, NULL, &gltf->animation_count);
    for (uint32_t i = 0; i < gltf->animation_count; i++) {
        char number[16];
        snprintf(number, sizeof number, "%u", i);
        if (!gltf->animations[i].name)
            gltf->animations[i].name = keep_text(reader, number);
    }
    set_fault_aside(reader);
}
