#include "scene/blend/batches.h"

#include "scene/scene.h"

_Static_assert(TRG_QUEUE_TEXTURES <= TRG_MAX_TEXTURES, "a batch fits the bindings");

enum {
    TEXEL_BYTES = 8
};

static trg_heap *heap_of(throng_context *context) {
    return trg_context_heap(context, THRONG_MEMORY_GEOMETRY);
}

static throng_result no_memory(throng_context *context) {
    return TRG_REPORT(context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for the scene's blended materials");
}

static bool same_sampler(const throng_sampler *a, const throng_sampler *b) {
    return a->wrap_u == b->wrap_u && a->wrap_v == b->wrap_v && a->magnify == b->magnify &&
           a->minify == b->minify && a->no_mipmaps == b->no_mipmaps;
}

uint32_t trg_blend_source(const trg_blend_batches *all, uint32_t batch, const trg_part *part, uint32_t map) {
    const trg_blend_batch *its = &all->batches[batch];
    for (uint32_t i = 0; i < its->texture_count; i++)
        if (its->textures[i] == part->textures[map] && same_sampler(&its->samplers[i], &part->samplers[map]))
            return i;
    for (uint32_t i = 0; i < all->copy_count; i++) {
        const trg_blend_copy *copy = &all->copies[i];
        if (copy->texture == part->textures[map] && copy->batch == batch &&
            same_sampler(&copy->sampler, &part->samplers[map]))
            return TRG_QUEUE_TEXTURES + copy->first_texel;
    }
    return TRG_NONE;
}

static size_t stock_triangles(const trg_model *model, const trg_part *part) {
    size_t triangles = 0;
    for (uint32_t i = 0; i < part->range_count; i++)
        triangles += model->ranges[part->first_range + i].index_count / 3;
    return triangles << part->double_sided;
}

static bool fits_a_batch(const trg_model *model, size_t binding_bytes) {
    size_t count = trg_stock_vertices(model);
    for (uint32_t i = 0; i < model->info.material_count; i++)
        if (trg_part_is_blended(&model->parts[i]))
            count += stock_triangles(model, &model->parts[i]);
    return count <= binding_bytes / sizeof(trg_uvec4) && model->geometry.indices.size <= binding_bytes &&
           sizeof(trg_queued_material) <= binding_bytes;
}

// Nothing tells when a host changes its own texture, so that one needs a binding.
static bool admit_map(trg_blend_batches *all, uint32_t at, const trg_part *part, uint32_t map,
                      size_t binding_bytes) {
    trg_blend_batch *batch = &all->batches[at];
    if (batch->texture_count < (batch->shading ? TRG_MAP_COUNT : TRG_QUEUE_TEXTURES)) {
        batch->textures[batch->texture_count] = part->textures[map];
        batch->samplers[batch->texture_count++] = part->samplers[map];
        return true;
    }
    const uint64_t end = batch->texel_count + trg_blend_copy_size(part->textures[map], &part->samplers[map]);
    if (trg_texture_source_of(part->textures[map]) == TRG_TEXTURE_IMPORTED ||
        end > binding_bytes / TEXEL_BYTES)
        return false;
    all->copies[all->copy_count++] =
        (trg_blend_copy){part->textures[map], part->samplers[map], at, batch->texel_count};
    batch->texel_count = (uint32_t)end;
    return true;
}

// Changes the batch only if the material fits. `stock_count` is what it adds to the stock.
static bool admit(trg_blend_batches *all, uint32_t at, const trg_model *model, const trg_part *part,
                  size_t stock_count, size_t binding_bytes) {
    trg_blend_batch *batch = &all->batches[at];
    if (batch->shading != model->shading ||
        batch->stock_count + stock_count > binding_bytes / sizeof(trg_uvec4) ||
        batch->material_count >= binding_bytes / sizeof(trg_queued_material))
        return false;
    const trg_blend_batch before = *batch;
    const uint32_t copies_before = all->copy_count;
    for (uint32_t map = 0; map < TRG_MAP_COUNT; map++) {
        if (part->maps >> map & 1 && trg_blend_source(all, at, part, map) == TRG_NONE &&
            !admit_map(all, at, part, map, binding_bytes)) {
            *batch = before;
            all->copy_count = copies_before;
            return false;
        }
    }
    batch->stock_count += (uint32_t)stock_count;
    batch->material_count++;
    batch->skinned |= model->skin != NULL;
    return true;
}

// A model's materials go to batches in rising order, so that they are drawn in their own order.
static throng_result gather_part(trg_blend_batches *all, throng_context *context, trg_blend_model *entry,
                                 const trg_model *model, uint32_t index, size_t binding_bytes) {
    const trg_part *part = &model->parts[index];
    const size_t triangles = stock_triangles(model, part), alone = triangles + trg_stock_vertices(model);
    if (!TRG_RESERVE(heap_of(context), all->copies, (size_t)all->copy_count + TRG_MAP_COUNT))
        return no_memory(context);
    uint32_t at = 0;
    if (entry->member_count) {
        trg_blend_member *last = &all->members[all->member_count - 1];
        if (admit(all, last->batch, model, part, triangles, binding_bytes)) {
            last->end_part = index + 1;
            return THRONG_OK;
        }
        at = last->batch + 1;
    }
    if (!TRG_RESERVE(heap_of(context), all->batches, (size_t)all->batch_count + 1) ||
        !TRG_RESERVE(heap_of(context), all->members, (size_t)all->member_count + 1))
        return no_memory(context);
    all->batches[all->batch_count] = (trg_blend_batch){model->shading};
    // Bindings that no map takes still need a texture.
    for (uint32_t i = 0; i < TRG_QUEUE_TEXTURES; i++)
        all->batches[all->batch_count].textures[i] = part->textures[0];
    while (!admit(all, at, model, part, alone, binding_bytes))
        at++;
    all->batch_count = TRG_MAX(all->batch_count, at + 1);
    all->members[all->member_count++] =
        (trg_blend_member){at, index, index + 1, all->batches[at].stock_count - (uint32_t)alone,
                           all->batches[at].material_count - 1};
    entry->member_count++;
    return THRONG_OK;
}

static void release_batches(trg_blend_batches *all, throng_context *context) {
    for (uint32_t i = 0; i < all->batch_count; i++) {
        trg_buffer_release(context, all->batches[i].stock);
        trg_buffer_release(context, all->batches[i].materials);
        trg_buffer_release(context, all->batches[i].texels);
    }
    all->batch_count = all->member_count = all->copy_count = all->gathered = 0;
}

static throng_result gather(trg_blend_batches *all, const trg_library *library, size_t binding_bytes) {
    for (uint32_t i = 0; i < all->model_count; i++) {
        trg_blend_model *entry = &all->models[i];
        if (entry->seen_in != all->updates) {
            *entry = (trg_blend_model){0};
            continue;
        }
        const trg_model *model = trg_library_model(library, i);
        *entry = (trg_blend_model){model->living, all->updates, model->shading, all->member_count};
        if (!fits_a_batch(model, binding_bytes))
            continue;
        for (uint32_t k = 0; k < model->info.material_count; k++)
            if (trg_part_is_blended(&model->parts[k]))
                TRG_TRY(gather_part(all, library->context, entry, model, k, binding_bytes));
    }
    return THRONG_OK;
}

static throng_result fill(trg_blend_batches *all, const trg_library *library) {
    throng_context *context = library->context;
    for (uint32_t i = 0; i < all->batch_count; i++) {
        trg_blend_batch *batch = &all->batches[i];
        TRG_TRY(trg_buffer_create(context, THRONG_MEMORY_GEOMETRY, TRG_USE_STORAGE,
                                  batch->stock_count * sizeof(trg_uvec4), &batch->stock));
        TRG_TRY(trg_buffer_create(context, THRONG_MEMORY_GEOMETRY, TRG_USE_STORAGE,
                                  batch->material_count * sizeof(trg_queued_material), &batch->materials));
        if (batch->texel_count)
            TRG_TRY(trg_buffer_create(context, THRONG_MEMORY_TEXTURES, TRG_USE_STORAGE,
                                      (size_t)batch->texel_count * TEXEL_BYTES, &batch->texels));
    }
    for (uint32_t i = 0; i < all->model_count; i++) {
        for (uint32_t k = 0; k < all->models[i].member_count; k++) {
            trg_blend_member *member = &all->members[all->models[i].first_member + k];
            TRG_TRY(trg_blend_stock(context, trg_library_model(library, i), all, member));
        }
    }
    return THRONG_OK;
}

throng_result trg_blend_batches_update(trg_blend_batches *all, const throng_scene *scene,
                                       size_t binding_bytes) {
    uint32_t seen = 0, known = 0;
    all->updates++;
    for (uint32_t i = 0; i < scene->drawn_count; i++) {
        const trg_page *page = scene->drawn[i]->page;
        for (uint32_t k = 0; k < page->group_count; k++) {
            const trg_group *group = &page->groups[k];
            const trg_model *model =
                group->cluster_count ? trg_library_model(scene->library, group->model) : NULL;
            if (!model || !(model->scene_parts & THRONG_PART_BLENDED))
                continue;
            if (!TRG_RESERVE(heap_of(scene->context), all->models, (size_t)group->model + 1))
                return no_memory(scene->context);
            while (all->model_count <= group->model)
                all->models[all->model_count++] = (trg_blend_model){0};
            trg_blend_model *entry = &all->models[group->model];
            if (entry->seen_in == all->updates)
                continue;
            entry->seen_in = all->updates;
            seen++;
            known += entry->living == model->living && entry->shading == model->shading;
        }
    }
    if (known == seen && seen == all->gathered && (seen || !all->batch_count))
        return THRONG_OK;
    release_batches(all, scene->context);
    TRG_TRY(gather(all, scene->library, binding_bytes));
    TRG_TRY(fill(all, scene->library));
    all->gathered = seen;
    return THRONG_OK;
}

void trg_blend_batches_free(trg_blend_batches *all, throng_context *context) {
    release_batches(all, context);
    trg_free(heap_of(context), all->batches);
    trg_free(heap_of(context), all->members);
    trg_free(heap_of(context), all->models);
    trg_free(heap_of(context), all->copies);
}
