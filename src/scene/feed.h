// A feed has pages of its own, with no slots on the CPU. Nothing is known there of where its instances are or
// which are mirrored, so each has an entry in both windings' groups, and culling drops the wrong one.
#ifndef TRG_SCENE_FEED_H
#define TRG_SCENE_FEED_H

#include <throng/feed.h>

#include "scene/cull/cull.h"

typedef struct trg_feed_page {
    trg_page page;
    trg_culler culler;
} trg_feed_page;

// What all of a feed's instances play.
typedef struct trg_chorus {
    trg_playing playing;
    uint32_t steps[2]; // by track: the phase from one instance to the next, in 2^32 parts of a turn
} trg_chorus;

typedef struct trg_feed {
    throng_feed_desc desc; // with every stride set
    trg_model *model;
    uint32_t page_count;
    trg_feed_page *pages;
    trg_chorus chorus;
} trg_feed;

// `scene` may be NULL.
throng_result trg_feed_find(throng_scene *scene, throng_feed handle, trg_feed **feed);

// Copies the buffers' contents into the pages.
throng_result trg_feed_import(const throng_scene *scene, const trg_feed *feed);

void trg_feed_free(throng_scene *scene, trg_feed *feed); // NULL is allowed

#endif
