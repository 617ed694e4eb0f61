#include "picture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "output.h"
#include "report.h"

static size_t pixel_count(const tool_picture *picture) {
    return (size_t)picture->image.width * picture->image.height;
}

bool picture_prepare(tool_picture *picture, const tool_options *options, throng_read_desc *read) {
    const size_t count = pixel_count(picture);
    picture->image.pixels = malloc(4 * count);
    picture->ids = options->ids ? malloc(count * sizeof *picture->ids) : NULL;
    picture->depths = options->depth ? malloc(count * sizeof *picture->depths) : NULL;
    if (!picture->image.pixels || (options->ids && !picture->ids) || (options->depth && !picture->depths))
        return report_failure("out of memory for a picture of %ux%u", picture->image.width,
                              picture->image.height);
    *read = (throng_read_desc){.pixels = picture->image.pixels,
                               .size = 4 * count,
                               .ids = picture->ids,
                               .depths = picture->depths,
                               .value_count = count};
    return true;
}

// The lowest byte first, whatever the processor's order.
static void store_word(const void *from, uint8_t to[4]) {
    uint32_t word;
    memcpy(&word, from, sizeof word);
    for (int i = 0; i < 4; i++)
        to[i] = (uint8_t)(word >> 8 * i);
}

static bool save_image(const char *path, const throng_image *image) {
    throng_error error;
    return throng_image_save(path, image, &error) == THRONG_OK || report_error(&error);
}

static bool save_ids(const char *path, tool_picture *picture) {
    uint8_t *bytes = (uint8_t *)picture->ids;
    for (size_t i = 0; i < pixel_count(picture); i++)
        store_word(bytes + 4 * i, bytes + 4 * i);
    return save_image(path, &(throng_image){picture->image.width, picture->image.height, bytes});
}

// A greyscale PFM: a negative scale means little-endian, and the bottom row comes first.
static bool save_depths(const char *path, const tool_picture *picture) {
    enum {
        HEADER_BYTES = 40
    };
    uint8_t *file = malloc(HEADER_BYTES + 4 * pixel_count(picture));
    if (!file)
        return report_failure("out of memory for %s", path);
    const size_t width = picture->image.width;
    size_t size =
        (size_t)snprintf((char *)file, HEADER_BYTES, "Pf\n%zu %u\n-1.0\n", width, picture->image.height);
    for (size_t y = picture->image.height; y-- > 0;)
        for (size_t x = 0; x < width; x++, size += 4)
            store_word(&picture->depths[y * width + x], file + size);
    const bool written = output_write(path, file, size);
    free(file);
    return written;
}

bool picture_save(tool_picture *picture, const tool_options *options) {
    return save_image(options->output, &picture->image) &&
           (!options->ids || save_ids(options->ids, picture)) &&
           (!options->depth || save_depths(options->depth, picture));
}

void picture_free(tool_picture *picture) {
    free(picture->image.pixels);
    free(picture->ids);
    free(picture->depths);
}
