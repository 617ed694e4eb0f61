#include "assets/image.h"

#include <string.h>

#include "assets/stb.h"
#include "base/error.h"

enum {
    DECODER_BYTES = 1 << 20, // more than the decoders need beside their pixels
    // No format can pack more than this into a byte: deflate's 1032 to 1, of pixels of one bit.
    MOST_PIXELS_A_BYTE = 1032 * 8,
    FIRST_OPENING_BYTES = 1024,
    OPENING_GROWTH = 8,
    LAST_OPENING_BYTES = 4 << 20,
    PNG_SIZE_OFFSET = 16,
    TGA_HEADER_BYTES = 18,
    TGA_RUN_LENGTH = 8, // in its type
};

static uint32_t big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static throng_result check_size(uint32_t width, uint32_t height, throng_error *error) {
    if (TRG_MAX(width, height) > TRG_MAX_IMAGE_SIDE || (uint64_t)width * height > TRG_MAX_IMAGE_PIXELS)
        return TRG_FAIL(error, THRONG_ERROR_LIMIT,
                        "the image is %u x %u pixels; the limits are %d a side and %d in all", width, height,
                        TRG_MAX_IMAGE_SIDE, TRG_MAX_IMAGE_PIXELS);
    return THRONG_OK;
}

throng_result trg_image_check_texture(uint32_t width, uint32_t height, uint32_t most, throng_error *error) {
    if (TRG_MAX(width, height) > most)
        return TRG_FAIL(error, THRONG_ERROR_LIMIT,
                        "the image is %u x %u pixels; the device's limit is %u a side", width, height, most);
    return THRONG_OK;
}

static throng_result decoder_failure(const trg_stb_job *job, throng_error *error) {
    if (job->exhausted)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "no memory to decode the image");
    return TRG_FAIL(error, THRONG_ERROR_BAD_FILE, "the image is truncated or damaged (%s)", job->cause);
}

// TGA has no signature, only a header whose values are few.
static bool is_tga(trg_bytes file) {
    if (file.size < TGA_HEADER_BYTES)
        return false;
    const int type = file.data[2] & ~TGA_RUN_LENGTH, bits = file.data[16];
    return type >= 1 && type <= 3 && file.data[1] == (type == 1) && bits >= 8 && bits <= 32;
}

// stb would fill what is missing with zeros.
static bool tga_is_whole(trg_bytes file, uint64_t pixels) {
    const uint8_t *header = file.data;
    const uint64_t pixel_bytes = (header[16] + 7U) / 8;
    const uint64_t palette_bytes = header[1] * (header[5] + 256U * header[6]) * ((header[7] + 7U) / 8);
    uint64_t at = TGA_HEADER_BYTES + header[0] + palette_bytes;
    if (!(header[2] & TGA_RUN_LENGTH))
        return at + pixels * pixel_bytes <= file.size;
    while (pixels > 0 && at < file.size) {
        const uint64_t count = TRG_MIN((file.data[at] & 127U) + 1, pixels);
        at += 1 + (file.data[at] & 128 ? 1 : count) * pixel_bytes;
        pixels -= count;
    }
    return pixels == 0 && at <= file.size;
}

static throng_result read_header(trg_heap *heap, trg_bytes file, uint32_t *width, uint32_t *height,
                                 throng_error *error) {
    const bool png = trg_starts_with(file, "\x89PNG");
    if (!png && !trg_starts_with(file, "\xFF\xD8") && !is_tga(file))
        return TRG_FAIL(error, THRONG_ERROR_BAD_FILE, "it is not a PNG or JPEG image, nor a TGA one");
    // stb would call a very large PNG damaged, and not say how large.
    if (png && file.size >= PNG_SIZE_OFFSET + 8 && memcmp(file.data + PNG_SIZE_OFFSET - 4, "IHDR", 4) == 0)
        TRG_TRY(check_size(big_endian(file.data + PNG_SIZE_OFFSET),
                           big_endian(file.data + PNG_SIZE_OFFSET + 4), error));
    trg_stb_job job = {.heap = heap, .largest_block = DECODER_BYTES};
    if (!trg_stb_measure(&job, file, width, height))
        return decoder_failure(&job, error);
    return check_size(*width, *height, error);
}

throng_result trg_image_peek(trg_heap *heap, trg_opening_reader *read, void *user, uint32_t *width,
                             uint32_t *height, throng_error *error) {
    // A JPEG's size follows its thumbnails and profiles.
    for (size_t wanted = FIRST_OPENING_BYTES; wanted <= LAST_OPENING_BYTES; wanted *= OPENING_GROWTH) {
        trg_bytes opening = {0};
        TRG_TRY(read(user, wanted, &opening, error));
        throng_error fault;
        if (read_header(heap, opening, width, height, &fault) == THRONG_OK)
            return THRONG_OK;
        if (fault.code != THRONG_ERROR_BAD_FILE)
            return TRG_FAIL(error, fault.code, "%s", fault.message);
        if (opening.size < wanted || !trg_starts_with(opening, "\xFF\xD8"))
            break;
    }
    *width = *height = 0;
    return THRONG_OK;
}

typedef struct file_opening {
    trg_heap *heap;
    const throng_files *files;
    const char *path;
    size_t offset;
    uint8_t *data;
} file_opening;

static throng_result read_opening(void *user, size_t wanted, trg_bytes *opening, throng_error *error) {
    file_opening *file = user;
    trg_free(file->heap, file->data);
    file->data = NULL;
    TRG_TRY(trg_files_read_part(file->heap, file->files, file->path, file->offset, wanted, &file->data,
                                &opening->size, error));
    opening->data = file->data;
    return THRONG_OK;
}

throng_result trg_image_peek_file(trg_heap *heap, const throng_files *files, const char *path, size_t offset,
                                  uint32_t *width, uint32_t *height, throng_error *error) {
    uint64_t length = 0;
    TRG_TRY(trg_files_measure(heap, files, path, &length, error));
    TRG_TRY(trg_file_check_length(offset == 0 ? length : 0, error));
    file_opening file = {heap, files, path, offset};
    const throng_result result = trg_image_peek(heap, read_opening, &file, width, height, error);
    trg_free(heap, file.data);
    return result;
}

throng_result trg_image_measure(trg_heap *heap, trg_bytes file, uint32_t *width, uint32_t *height,
                                throng_error *error) {
    TRG_TRY(read_header(heap, file, width, height, error));
    const uint64_t pixels = (uint64_t)*width * *height;
    if (pixels / MOST_PIXELS_A_BYTE > file.size || (is_tga(file) && (!pixels || !tga_is_whole(file, pixels))))
        return TRG_FAIL(error, THRONG_ERROR_BAD_FILE, "the image is truncated: %zu bytes for %u x %u pixels",
                        file.size, *width, *height);
    return THRONG_OK;
}

throng_result trg_image_decode(trg_heap *heap, trg_bytes file, throng_image *image, throng_error *error) {
    uint32_t width = 0, height = 0;
    TRG_TRY(trg_image_measure(heap, file, &width, &height, error));
    // Pixels take at most 8 bytes, JPEG pads them to blocks, and stb's buffers grow by doubling.
    const uint64_t needed = 2 * (8 * ((uint64_t)width + 32) * (height + 32) + file.size) + DECODER_BYTES;
    trg_stb_job job = {.heap = heap, .largest_block = (size_t)TRG_MIN(needed, SIZE_MAX)};
    return trg_stb_decode(&job, file, image) ? THRONG_OK : decoder_failure(&job, error);
}

throng_result trg_image_read(trg_heap *heap, const throng_files *files, const char *path, throng_image *image,
                             throng_error *error) {
    uint8_t *data = NULL;
    size_t size = 0;
    TRG_TRY(trg_image_peek_file(heap, files, path, 0, &(uint32_t){0}, &(uint32_t){0}, error));
    TRG_TRY(trg_files_read(heap, files, path, SIZE_MAX, &data, &size, error));
    const throng_result result = trg_image_decode(heap, (trg_bytes){data, size}, image, error);
    trg_free(heap, data);
    return result;
}

throng_result throng_image_load_from(const throng_files *files, const char *path, throng_image *image,
                                     throng_error *error) {
    if (!path || !image)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "throng_image_load needs a path and an image");
    const throng_result result = trg_image_read(&(trg_heap){0}, files, path, image, error);
    if (result != THRONG_OK)
        trg_error_prefix(error, "%s", path);
    return result;
}

throng_result throng_image_load(const char *path, throng_image *image, throng_error *error) {
    return throng_image_load_from(NULL, path, image, error);
}

void throng_image_free(throng_image *image) {
    if (!image)
        return;
    trg_free(&(trg_heap){0}, image->pixels);
    *image = (throng_image){0};
}

static throng_result save(const char *path, const throng_image *image, throng_error *error) {
    if (!image->pixels || image->width == 0 || image->height == 0)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "the image of %u x %u has no pixels", image->width,
                        image->height);
    TRG_TRY(check_size(image->width, image->height, error));
    trg_heap heap = {0};
    trg_blocks memory = {.heap = &heap};
    const trg_bytes png = trg_stb_encode_png(&memory, image);
    throng_result result = THRONG_ERROR_OUT_OF_MEMORY;
    if (png.data)
        result = trg_file_write(path, png, error);
    else
        trg_error_set(error, result, "no memory to encode the image");
    trg_blocks_free(&memory);
    return result;
}

throng_result throng_image_save(const char *path, const throng_image *image, throng_error *error) {
    if (!path || !image)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "throng_image_save needs a path and an image");
    const throng_result result = save(path, image, error);
    if (result != THRONG_OK)
        trg_error_prefix(error, "%s", path);
    return result;
}
