#include "assets/stb.h"

#include <string.h>
#include <zlib.h>

#include "base/compiler.h"

// stb's allocation hooks take no argument of ours. Set only while a call below runs.
static TRG_THREAD_LOCAL trg_stb_job *running;
static TRG_THREAD_LOCAL trg_blocks *encoding;

static void *reallocate(void *old, size_t size) {
    // stb takes a failure for a sign of another format, and would carry on.
    if (size > running->largest_block || running->exhausted)
        return NULL;
    // Zeroed, because a damaged file can leave parts of a block unwritten.
    void *block = trg_allocate_zeroed(running->heap, size, 1);
    if (!block) {
        running->exhausted = true;
        return NULL;
    }
    if (old)
        memcpy(block, old, TRG_MIN(size, trg_allocation_size(old)));
    trg_free(running->heap, old);
    return block;
}

// stb's own compressor does not survive a failed allocation.
static unsigned char *deflate_rows(unsigned char *rows, int size, int *packed_size, int quality) {
    (void)quality;
    uLongf length = compressBound((uLong)size);
    unsigned char *packed = trg_blocks_allocate(encoding, length, 1);
    if (!packed || compress2(packed, &length, rows, (uLong)size, 4) != Z_OK)
        return NULL;
    *packed_size = (int)length;
    return packed;
}

// Static analysis is for our code, so it sees stb's declarations alone.
#ifndef __clang_analyzer__
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif

#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ASSERT(condition) ((void)0)
#define STBI_MALLOC(size) reallocate(NULL, size)
#define STBI_REALLOC(old, size) reallocate(old, size)
#define STBI_FREE(block) trg_free(running->heap, block)
#include <stb_image.h>

#define STBI_WRITE_NO_STDIO
#define STBIW_ASSERT(condition) ((void)0)
#define STBIW_ZLIB_COMPRESS deflate_rows
#define STBIW_MALLOC(size) trg_blocks_allocate(encoding, size, 1)
#define STBIW_REALLOC(old, size) NULL // only its own compressor grows blocks
#define STBIW_FREE(block) ((void)0)
#include <stb_image_write.h>

static bool finish(trg_stb_job *job, bool succeeded) {
    running = NULL;
    job->cause = stbi_failure_reason() ? stbi_failure_reason() : "";
    return succeeded && !job->exhausted;
}

bool trg_stb_measure(trg_stb_job *job, trg_bytes file, uint32_t *width, uint32_t *height) {
    int x = 0, y = 0, channels = 0;
    running = job;
    const bool measured = stbi_info_from_memory(file.data, (int)file.size, &x, &y, &channels);
    *width = (uint32_t)x;
    *height = (uint32_t)y;
    return finish(job, measured);
}

bool trg_stb_decode(trg_stb_job *job, trg_bytes file, throng_image *image) {
    int x = 0, y = 0, channels = 0;
    running = job;
    uint8_t *pixels = stbi_load_from_memory(file.data, (int)file.size, &x, &y, &channels, 4);
    if (pixels)
        *image = (throng_image){(uint32_t)x, (uint32_t)y, pixels};
    return finish(job, pixels != NULL);
}

static void keep_png(void *png, void *data, int size) {
    *(trg_bytes *)png = (trg_bytes){data, (size_t)size};
}

trg_bytes trg_stb_encode_png(trg_blocks *memory, const throng_image *image) {
    trg_bytes png = {0};
    encoding = memory;
    stbi_write_png_to_func(keep_png, &png, (int)image->width, (int)image->height, 4, image->pixels, 0);
    encoding = NULL;
    return png;
}
