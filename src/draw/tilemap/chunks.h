// A layer's cells, a word each, on the CPU and the GPU. tilemap_shared.h gives the layout.
#ifndef TRG_DRAW_TILEMAP_CHUNKS_H
#define TRG_DRAW_TILEMAP_CHUNKS_H

#include "draw/tilemap/tilemap_shared.h"
#include "gpu/upload.h"

#define TRG_NO_WORD UINT32_MAX

typedef struct trg_chunks {
    uint32_t *words;
    uint32_t slot_count, chunk_count;
    uint32_t free_slot;         // plus 1, or 0; the first word of each free slot names the next in that way
    uint32_t swept_count;       // of chunks, after the last sweep
    uint32_t columns;           // chunks in a row; 0 when they are hashed
    uint32_t table, table_bits; // the hash table's first word, and the log of its number of entries
    int32_t bounds[4];          // the least and the greatest cell that may be stored
    trg_mirror mirror;
    size_t zeroed_bytes; // of the mirror's buffer
    // Made when the layer is first seen from so far that cells are smaller than pixels.
    trg_buffer *overview;
    trg_dirty outdated;        // slots whose overview is
    uint64_t overview_version; // of the art that it shows
} trg_chunks;

// With a size of 0, chunks are added as they are needed. After a failure it must still be freed.
throng_result trg_chunks_init(throng_context *context, trg_chunks *chunks, uint32_t width, uint32_t height);
void trg_chunks_free(throng_context *context, trg_chunks *chunks);

// The index of a cell's word, or TRG_NO_WORD when it has none. Its chunk's row follows it.
uint32_t trg_chunks_find(const trg_chunks *chunks, int32_t x, int32_t y);

// Adds the chunk, all zeros, of a cell that has no word and is within THRONG_TILEMAP_REACH.
throng_result trg_chunks_add(throng_context *context, trg_chunks *chunks, int32_t x, int32_t y);

// Frees the slots of hashed chunks that are all zeros, whenever the chunks have doubled in number.
void trg_chunks_sweep(trg_chunks *chunks);

static inline void trg_chunks_write(trg_chunks *chunks, uint32_t word, uint32_t value) {
    chunks->words[word] = value;
    trg_dirty_mark(&chunks->mirror.dirty, word);
    trg_dirty_mark(&chunks->outdated, word / TRG_CHUNK_CELLS);
}

throng_result trg_chunks_flush(throng_context *context, trg_chunks *chunks);

// Brings the overview up to date, after a flush. `constants` are the layer's, and `version` is the art's.
throng_result trg_chunks_survey(throng_context *context, trg_chunks *chunks, trg_span constants, trg_span art,
                                uint64_t version);

#endif
