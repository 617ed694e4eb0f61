#include "assets/bake/models.h"

#include <zlib.h>

#include "assets/impostor.h"

// A scene that repeats its shapes up to more triangles than this is not meant to be one model.
enum {
    MOST_REPEATED_TRIANGLES = 4000000
};

typedef struct entry {
    uint64_t key;
    uint32_t offset, size;
} entry;

typedef struct walk {
    const trg_gltf *gltf;
    throng_result (*visit)(struct walk *state, trg_flat_model *flat, trg_generation generate);
    throng_error *error;
    bool with_impostor; // of the model at hand
    entry *entries;     // sorted by key
    uint32_t count;
    trg_writer records;
    bool missing;
} walk;

static throng_result visit_model(walk *state, const trg_gltf_placement *placements, uint32_t count,
                                 trg_generation generate) {
    trg_flat_model flat;
    TRG_TRY(trg_gltf_flatten(state->gltf, placements, count, &flat, state->error));
    const throng_result result = state->visit(state, &flat, generate);
    trg_flat_model_free(&flat);
    return result;
}

// A file whose animations cannot be loaded still has its other models.
static throng_result visit_animated(walk *state) {
    trg_flat_model flat;
    throng_error refusal;
    throng_result result = trg_gltf_flatten_animated(state->gltf, &flat, &refusal);
    if (result == THRONG_ERROR_OUT_OF_MEMORY)
        return TRG_FAIL(state->error, result, "%s", refusal.message);
    if (result != THRONG_OK)
        return THRONG_OK;
    result = state->visit(state, &flat, TRG_GENERATE_BEST);
    trg_flat_model_free(&flat);
    return result;
}

static bool suits_one_model(const trg_gltf *gltf) {
    const double triangles = trg_gltf_count_all_triangles(gltf, gltf->placements, gltf->placement_count);
    const bool repeats = gltf->instance_count > gltf->shape_count;
    return triangles > 0 && triangles <= (repeats ? (double)MOST_REPEATED_TRIANGLES : TRG_GLTF_MAX_TRIANGLES);
}

static throng_result visit_models(walk *state) {
    const trg_gltf *gltf = state->gltf;
    state->with_impostor = true;
    if (suits_one_model(gltf))
        TRG_TRY(visit_model(state, gltf->placements, gltf->placement_count, TRG_GENERATE_BEST));
    if (suits_one_model(gltf) && gltf->animation_count > 0)
        TRG_TRY(visit_animated(state));
    for (uint32_t i = 0; i < gltf->shape_count && gltf->shape_count <= THRONG_MAX_MODELS; i++) {
        const trg_gltf_placement alone = trg_gltf_alone(i);
        const trg_generation generate = trg_generation_for(gltf, &gltf->shapes[i]);
        state->with_impostor = trg_is_worth_an_impostor(&gltf->shapes[i]);
        if (generate != TRG_GENERATE_NONE || gltf->shapes[i].level_count > 1)
            TRG_TRY(visit_model(state, &alone, 1, generate));
    }
    return THRONG_OK;
}

static throng_result out_of_memory(const walk *state) {
    return TRG_FAIL(state->error, THRONG_ERROR_OUT_OF_MEMORY, "no memory to bake a model");
}

static throng_result write_record(walk *state, trg_flat_model *flat, trg_generation generate) {
    const trg_gltf *gltf = state->gltf;
    throng_material *materials;
    throng_material_images *images;
    if (!trg_flat_model_materials(gltf, flat, &materials, &images))
        return out_of_memory(state);
    trg_detail detail;
    throng_result result =
        trg_detail_build(gltf->memory.heap, flat, materials, images, generate, &detail, state->error);
    throng_impostor *impostor = NULL;
    if (result == THRONG_OK && state->with_impostor)
        result = trg_impostor_bake(gltf->memory.heap, &detail.model, images, flat->material_count, &impostor,
                                   state->error);
    detail.model.impostor = impostor;
    detail.impostor_settled = state->with_impostor;
    if (result == THRONG_OK)
        result = trg_record_write(&state->records, flat, &detail, state->error);
    trg_free(gltf->memory.heap, impostor);
    trg_levels_free(gltf->memory.heap, detail.generated);
    return result;
}

static throng_result store(walk *state, trg_flat_model *flat, trg_generation generate) {
    const uint64_t key = trg_stored_key(state->gltf, flat, generate);
    uint32_t place = 0;
    for (uint32_t end = state->count; place < end;) {
        const uint32_t middle = (place + end) / 2;
        if (state->entries[middle].key == key)
            return THRONG_OK;
        if (state->entries[middle].key < key)
            place = middle + 1;
        else
            end = middle;
    }
    const size_t start = state->records.size;
    TRG_TRY(write_record(state, flat, generate));
    if (!TRG_RESERVE(state->records.heap, state->entries, (size_t)state->count + 1))
        return out_of_memory(state);
    memmove(&state->entries[place + 1], &state->entries[place], (state->count++ - place) * sizeof(entry));
    state->entries[place] = (entry){key, (uint32_t)start, (uint32_t)(state->records.size - start)};
    return THRONG_OK;
}

static throng_result put_stored(const walk *state, trg_writer *out) {
    const uint32_t records_at = TRG_STORED_HEADER_BYTES + state->count * TRG_STORED_ENTRY_BYTES;
    trg_put(out, TRG_STORED_SIGNATURE, TRG_STORED_CHECKSUM_AT);
    trg_put_word(out, 0);
    trg_put_word(out, state->count);
    for (uint32_t i = 0; i < state->count; i++) {
        trg_put(out, &state->entries[i].key, sizeof(uint64_t));
        trg_put_word(out, records_at + state->entries[i].offset);
        trg_put_word(out, state->entries[i].size);
    }
    trg_put(out, state->records.data, state->records.size);
    TRG_TRY(trg_writer_check(out, state->error));
    const uint32_t checksum =
        (uint32_t)crc32_z(0, out->data + TRG_STORED_COUNT_AT, out->size - TRG_STORED_COUNT_AT);
    memcpy(out->data + TRG_STORED_CHECKSUM_AT, &checksum, sizeof checksum);
    return THRONG_OK;
}

throng_result trg_store_models(const trg_gltf *gltf, trg_writer *out, throng_error *error) {
    if (gltf->shape_count == 0)
        return TRG_FAIL(error, THRONG_ERROR_BAD_FILE, "its scene has no triangles");
    walk state = {.gltf = gltf, .visit = store, .error = error, .records.heap = out->heap};
    throng_result result = visit_models(&state);
    if (result == THRONG_OK)
        result = put_stored(&state, out);
    trg_free(out->heap, state.entries);
    trg_free(out->heap, state.records.data);
    return result;
}

static throng_result look_up(walk *state, trg_flat_model *flat, trg_generation generate) {
    state->missing |= !trg_stored_find(state->gltf, flat, generate).data;
    return THRONG_OK;
}

throng_result trg_stored_state(const trg_gltf *gltf, throng_bake_state *state, throng_error *error) {
    walk search = {.gltf = gltf, .visit = look_up, .error = error, .missing = !gltf->stored};
    if (gltf->stored)
        TRG_TRY(visit_models(&search));
    if (!gltf->was_baked)
        *state = THRONG_BAKE_NONE;
    else
        *state = search.missing ? THRONG_BAKE_STALE : THRONG_BAKE_CURRENT;
    return THRONG_OK;
}
