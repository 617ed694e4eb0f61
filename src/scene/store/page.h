// A page of instances. An instance keeps its slot for life, so its handle needs no indirection and an edit
// uploads only itself. What is ordered in space is a list of slot numbers, the entries, cut into clusters.
// Edits only note what must change there; trg_page_commit, which may allocate, does it.
#ifndef TRG_SCENE_STORE_PAGE_H
#define TRG_SCENE_STORE_PAGE_H

#include "gpu/upload.h"
#include "scene/crowd/crowd_shared.h"
#include "scene/store/morton.h"
#include "scene/store/store_shared.h"

#define TRG_NONE UINT32_MAX

typedef enum trg_slot_flag {
    TRG_SLOT_LIVE = 1,
    TRG_SLOT_HIDDEN = 2,
    TRG_SLOT_MIRRORED = 4,
} trg_slot_flag;

typedef struct trg_slot {
    uint32_t generation;
    uint32_t entry; // TRG_NONE when hidden or not yet placed; in a free slot, the scene's next free one
    uint16_t model; // see trg_model_index
    uint16_t flags;
} trg_slot;

static inline bool trg_slot_is_placed(const trg_slot *slot) {
    return slot->flags & TRG_SLOT_LIVE && slot->entry != TRG_NONE;
}

// The keys that belong in a cluster, both ends included. Members that moved may have strayed outside.
typedef struct trg_territory {
    uint64_t first_key, last_key;
} trg_territory;

typedef struct trg_signpost {
    uint64_t first_key;
    uint32_t cluster;
} trg_signpost;

// The instances of one model and winding: what one draw call can cover.
typedef struct trg_group {
    uint32_t model;
    bool mirrored;
    uint32_t count, cluster_count; // a group without clusters is free
    uint32_t *clusters;            // by rank
    trg_signpost *directory;       // the same clusters, by key
    trg_grid grid;                 // meaningless while there is one cluster
    uint32_t off_grid;             // instances placed outside the grid since it was laid
    uint32_t waiting;              // used during a commit
    uint32_t next_free;
} trg_group;

// Arrays by slot that take no memory until a scene first needs them: see trg_store_open_extra. An instance's
// element starts as zeros. To add one, give the page its array and mirror, and list them in extra_of.
typedef enum trg_extra {
    TRG_EXTRA_IDS,
    TRG_EXTRA_PLAYING,
    TRG_EXTRA_COUNT,
} trg_extra;

// Each slot's pose, which the GPU works out. See scene/crowd/stances.h.
typedef struct trg_stances {
    trg_buffer *buffer; // NULL until the page draws a skinned model
    bool current;       // with what its instances play, at the time of `ticks`
    int64_t ticks;
} trg_stances;

typedef struct trg_page {
    trg_heap *heap;
    uint32_t attribute_bytes;
    bool fed; // see scene/feed.h

    // By slot
    uint32_t slot_count, slot_capacity;
    trg_slot *slots;
    trg_affine *transforms;
    throng_color *colors;
    char *attributes;
    uint32_t uploaded_early; // transforms, since the last commit: see trg_store_upload_early
    trg_mirror gpu_transforms, gpu_colors, gpu_attributes;
    uint32_t extras; // a bit for each trg_extra that is open; the others' arrays and buffers are NULL
    uint32_t *ids;
    trg_mirror gpu_ids;
    trg_playing *playing;
    trg_mirror gpu_playing;
    trg_stances stances;
    trg_dirty unplaced;  // shown, but without an entry
    trg_dirty unsettled; // moved since it was last seen to be in the right cluster
    uint32_t settle_cursor;

    // By cluster
    uint32_t cluster_count, cluster_capacity;
    uint32_t free_cluster, free_cluster_count; // linked through `rank`
    trg_cluster *clusters;
    trg_territory *territories;
    trg_mirror gpu_clusters;
    trg_dirty changed;          // since the last commit: its members, or their transforms
    trg_dirty stale_gpu_bounds; // the same, since the GPU last culled
    trg_dirty stale_boxes;      // the same, since the last query
    bool has_boxes;             // there has been one

    // By entry
    uint32_t *entries;
    trg_mirror gpu_entries;
    trg_dirty stale_spheres; // touched since the CPU last culled
    bool has_spheres;        // it has culled

    uint32_t group_count, free_group;
    trg_group *groups;
    uint32_t *group_of; // by 2 * model + mirrored; TRG_NONE where there is none
    uint32_t group_of_count;

    uint32_t *waiting;  // scratch: unplaced slots by group
    uint64_t *sortable; // scratch
} trg_page;

void trg_page_init(trg_page *page, trg_heap *heap, uint32_t attribute_bytes);
void trg_page_free(trg_page *page, throng_context *context);

// Makes room for exactly this many slots. On failure the page holds what it held.
bool trg_page_reserve(trg_page *page, uint32_t slots);

// Does nothing if it is open already. On failure it stays closed.
bool trg_page_open_extra(trg_page *page, trg_extra which);

// Zeroes a slot's element in each open extra.
void trg_page_clear_extras(trg_page *page, uint32_t slot);

// After a change to which instance an entry names, or to that one's transform.
static inline void trg_page_touch(trg_page *page, uint32_t entry) {
    trg_dirty_mark(&page->changed, entry / TRG_CLUSTER_ENTRIES);
    if (page->has_spheres)
        trg_dirty_mark(&page->stale_spheres, entry);
}

// Whether touching more entries would change nothing.
static inline bool trg_page_all_touched(const trg_page *page) {
    return !page->has_spheres && page->changed.count == page->cluster_count - page->free_cluster_count;
}

// Takes a live slot out of its cluster, or out of the queue for one.
void trg_page_withdraw(trg_page *page, uint32_t slot);

// What a commit does on the CPU, for a query; the uploads wait. False when memory is exhausted.
bool trg_page_regroup(trg_page *page);

// Gives every shown instance an entry, tidies a bounded number of those that moved, and records the uploads.
// After a failure, the next commit does what is left.
throng_result trg_page_commit(trg_page *page, throng_context *context);

#endif
