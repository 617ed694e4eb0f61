#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <throng/assets.h>
#include <throng/fonts.h>

#include "commands.h"
#include "map.h"
#include "report.h"

// Replaces the characters of a file's text that a terminal would obey.
static void make_plain(char *text) {
    for (unsigned char *byte = (unsigned char *)text; *byte; byte++) {
        if (*byte < ' ' || *byte == 0x7F)
            *byte = '?';
        else if (byte[0] == 0xC2 && byte[1] >= 0x80 && byte[1] < 0xA0) // U+0080 to U+009F
            byte[0] = byte[1] = '?';
    }
}

static void describe_clip(void *user, const throng_clip_info *clip) {
    (void)user;
    char *name = strdup(clip->name);
    if (!name) {
        report_failure("out of memory");
        return;
    }
    make_plain(name);
    if (clip->refusal)
        printf("    %s: cannot be played: %s\n", name, clip->refusal);
    else
        printf("    %s: %.3f s\n", name, clip->seconds);
    free(name);
}

static void describe_file(const char *path) {
    throng_gltf_info info;
    throng_error error;
    if (throng_gltf_inspect(path, &info, &error) != THRONG_OK) {
        report_error(&error);
        return;
    }
    printf("%s: glTF 2.0\n", path);
    printf("  meshes     %" PRIu32 "\n", info.meshes);
    printf("  instances  %" PRIu64 "\n", info.instances);
    printf("  triangles  %" PRIu64 "\n", info.triangles);
    printf("  materials  %" PRIu32 "\n", info.materials);
    printf("  images     %" PRIu32 "\n", info.images);
    if (info.instances)
        printf("  bounds     %g,%g,%g to %g,%g,%g\n", info.min[0], info.min[1], info.min[2], info.max[0],
               info.max[1], info.max[2]);
    if (info.baked != THRONG_BAKE_NONE)
        printf("  baked      %s\n", info.baked == THRONG_BAKE_CURRENT ? "yes" : "stale; bake it again");
    if (info.clips == 0)
        return;
    printf("  joints     %" PRIu32 "\n  clips      %" PRIu32 "\n", info.joints, info.clips);
    if (throng_gltf_list_clips(path, describe_clip, NULL, &error) != THRONG_OK)
        report_error(&error);
}

static void describe_font(const char *path) {
    throng_font_info info;
    throng_error error;
    if (throng_font_inspect(path, &info, &error) != THRONG_OK) {
        report_error(&error);
        return;
    }
    make_plain(info.name);
    printf("%s: %s\n  name         %s\n", path, info.format, info.name);
    printf("  size         %g\n  line height  %g\n  baseline     %g\n", info.metrics.size,
           info.metrics.line_height, info.metrics.baseline);
    printf("  glyphs       %" PRIu32 "\n", info.glyphs);
    if (info.pages)
        printf("  pages        %" PRIu32 "\n  kernings     %" PRIu32 "\n", info.pages, info.kernings);
}

static void list_devices(const tool_options *options) {
    throng_device_info devices[64];
    const uint32_t capacity = sizeof devices / sizeof *devices,
                   count = throng_list_devices(devices, capacity);
    for (uint32_t i = 0; i < count && i < capacity; i++)
        printf("%s: %s (%s, pictures up to %" PRIu32 " pixels a side)\n",
               throng_driver_name(devices[i].driver), devices[i].name,
               devices[i].software ? "software" : "GPU", devices[i].max_texture_size);
    if (count == 0) {
        // Trying to open a device gives the reason why there is none.
        throng_error error = {THRONG_ERROR_NO_DRIVER, "no graphics driver was found"};
        throng_context_destroy(throng_context_create(&options->context, &error));
        report_error(&error);
    }
}

void command_info(const tool_options *options) {
    if (options->map)
        map_describe(options->map);
    else if (options->operand_count && throng_is_font_file(options->operands[0]))
        describe_font(options->operands[0]);
    else if (options->operand_count)
        describe_file(options->operands[0]);
    else
        list_devices(options);
}
