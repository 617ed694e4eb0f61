#include "options.h"

#include <stdio.h>
#include <string.h>
#include <throng/fonts.h>

#include "bench.h"
#include "demo.h"
#include "map.h"
#include "report.h"
#include "values.h"

static const char command_names[] = "render|view|demo|bench|info|bake"; // in tool_command's order

enum {
    RENDER = 1 << COMMAND_RENDER,
    VIEW = 1 << COMMAND_VIEW,
    DEMO = 1 << COMMAND_DEMO,
    BENCH = 1 << COMMAND_BENCH,
    INFO = 1 << COMMAND_INFO,
    BAKE = 1 << COMMAND_BAKE,
    DRAWING = RENDER | VIEW | DEMO,
    EVERY = DRAWING | BENCH | INFO | BAKE,
    MOST_PIXELS = 65536, // a side
};

typedef enum value_kind {
    FLAG,
    TEXT,
    COUNT,  // a uint32_t from `lowest` to `highest`
    NUMBER, // a float from `lowest` to `highest`
    SEED,
    DIMENSIONS,
    COLOR,
    POSITION,
    DIRECTION,
    CHOICE,  // an enum: `lowest` for the first of the words in `value`, and one more for each next
    SWITCH,  // a bool, which the second of two words sets
    SAMPLES, // 1 or 4
} value_kind;

typedef struct option {
    const char *name, *value;
    value_kind kind;
    size_t offset; // in tool_options
    unsigned commands;
    const char *help;
    double lowest, highest;
} option;

#define AT(member) offsetof(tool_options, member)

// clang-format off
static const option table[] = {
    {"-o", "FILE", TEXT, AT(output), RENDER | DEMO | BAKE, "the picture to write, or the .glb file for bake", 0, 0},
    {"--size", "WxH", DIMENSIONS, AT(size), DRAWING | BENCH, "pixels; default 1920x1080, or 1280x720 for a window", 0, 0},
    {"--samples", "1|4", SAMPLES, AT(samples), DRAWING, "4 smooths edges; default 1 for render, else 4", 0, 0},
    {"--background", "RRGGBBAA", COLOR, AT(background), DRAWING, "sRGB with straight alpha; default 9DBEE0FF", 0, 0},
    {"--frames", "N", COUNT, AT(frames), DRAWING, "draw N frames and keep the last, or close the window", 1, 1e9},
    {"--stats", "FILE", TEXT, AT(stats), DRAWING, "the last frame's figures as JSON; - is standard output", 0, 0},
    {"--depth", "OUT.pfm", TEXT, AT(depth), RENDER | DEMO, "also write each pixel's depth in world units", 0, 0},
    {"--ids", "OUT.png", TEXT, AT(ids), RENDER | DEMO, "also write each pixel's instance, from 1; red is the low byte", 0, 0},
    {"--overlay", "on|off", CHOICE, AT(overlay), VIEW | DEMO, "statistics in the corner; default on in a window", SETTING_ON, 0},
    {"--text", "STRING", TEXT, AT(text), RENDER | VIEW, "what to write with a font file", 0, 0},
    {"--animation", "NAME", TEXT, AT(animation), RENDER | VIEW, "play that clip; `throng info FILE` lists them", 0, 0},
    {"--scatter", "N", COUNT, AT(scatter), DRAWING, "N copies of the files as a field, or N objects in a demo", 1, 1e8},
    {"--spacing", "K", NUMBER, AT(spacing), RENDER | VIEW, "between copies, in model sizes; default 1.5", 1e-3, 1e6},
    {"--seed", "S", SEED, AT(seed), DRAWING, "picks another field or landscape; default 0", 0, 0},
    {"--eye", "X,Y,Z", POSITION, AT(eye), DRAWING, "where the camera is, with y up", 0, 0},
    {"--target", "X,Y,Z", POSITION, AT(target), DRAWING, "what it looks at", 0, 0},
    {"--fov", "DEG", NUMBER, AT(fov), DRAWING, "its vertical angle", 1e-3, 179},
    {"--cull", "gpu|cpu|off", CHOICE, AT(scene.cull), DRAWING, "where culling runs; default gpu", 0, 0},
    {"--lod", "auto|off", SWITCH, AT(scene.lod_off), DRAWING, "off always draws full detail", 0, 0},
    {"--occlusion", "on|off", SWITCH, AT(scene.occlusion_off), DRAWING, "off also draws what is hidden", 0, 0},
    {"--impostors", "on|off", SWITCH, AT(scene.impostors_off), DRAWING, "off draws meshes at any distance", 0, 0},
    {"--compute-raster", "on|off", SWITCH, AT(scene.compute_raster_off), DRAWING, "off leaves far levels to the rasteriser", 0, 0},
    {"--fades", "on|off", SWITCH, AT(scene.fades_off), DRAWING, "off switches levels at once", 0, 0},
    {"--shadows", "on|off", CHOICE, AT(shadows), DRAWING, "the sun's; default off, but on in some demos", SETTING_ON, 0},
    {"--sun", "X,Y,Z", DIRECTION, AT(sun), DRAWING, "points at the sun", 0, 0},
    {"--unlit", NULL, FLAG, AT(scene.unlit), DRAWING, "show base colour alone", 0, 0},
    {"--driver", "vulkan|opengl|d3d11", CHOICE, AT(context.driver), EVERY & ~BAKE, "default: the best one that works", THRONG_DRIVER_VULKAN, 0},
    {"--device", "NAME", TEXT, AT(context.device), DRAWING | BENCH, "part of a name that `throng info` lists", 0, 0},
    {"--threads", "N", COUNT, AT(context.threads), DRAWING | BENCH, "threads for CPU culling; default 1", 1, 64},
    {"--validate", NULL, FLAG, AT(context.validate), DRAWING | BENCH, "fail on any message of the validation layer", 0, 0},
    {"--json", NULL, FLAG, AT(json), BENCH, "bench: print one JSON object a line", 0, 0},
    {"--quick", NULL, FLAG, AT(quick), BENCH, "bench: small counts, to check that every case runs", 0, 0},
    {"--model", "FILE", TEXT, AT(model), BENCH, "bench: the glTF file to scatter", 0, 0},
    {"--pictures", "FOLDER", TEXT, AT(pictures), BENCH, "bench: save each case's last frame there", 0, 0},
    {"--help", NULL, FLAG, AT(help), EVERY, "show this text", 0, 0},
    {"--version", NULL, FLAG, AT(version), EVERY, "show the version", 0, 0},
};
// clang-format on

static const option *const table_end = table + sizeof table / sizeof *table;

void options_print_help(void) {
    puts("Usage:\n"
         "  throng render FILE... -o OUT.png [options]   draw glTF files, a Tiled map or a font\n"
         "  throng view FILE... [options]                the same in a window\n"
         "  throng demo [NAME] [options]                 a window, or a PNG with -o or no display\n"
         "  throng bench [NAME...] [options]             benchmarks, such as cull or field/1m\n"
         "  throng info [FILE]                           the GPUs found, or what a file holds\n"
         "  throng bake MODEL -o OUT.glb                 store levels and impostors, for quick loading\n"
         "\nOptions:");
    for (const option *entry = table; entry < table_end; entry++)
        printf("  %s %-*s %s\n", entry->name, 21 - (int)strlen(entry->name), entry->value ? entry->value : "",
               entry->help);
    printf("\nDemos:%s\n", demo_names);
    puts("\nExit status: 0 for success, 1 for a failure, 2 for wrong usage.");
}

static bool refuse_value(const option *entry, const char *text, const char *expected) {
    return report_usage("%s takes %s, not '%s'", entry->name, expected, text);
}

static bool set_choice(const option *entry, const char *text, void *member) {
    uint32_t index;
    if (!read_choice(text, entry->value, &index))
        return refuse_value(entry, text, entry->value);
    if (entry->kind == CHOICE)
        *(unsigned *)member = (unsigned)entry->lowest + index;
    else if (entry->kind == SAMPLES)
        *(uint32_t *)member = index ? 4 : 1;
    else
        *(bool *)member = index;
    return true;
}

static bool set_vector(const option *entry, const char *text, optional_vector *vector) {
    const float *value = vector->value;
    if (!read_numbers(text, 3, -1e15, 1e15, vector->value))
        return refuse_value(entry, text, "three numbers X,Y,Z, none larger than 1e15");
    if (entry->kind == DIRECTION && value[0] == 0 && value[1] == 0 && value[2] == 0)
        return refuse_value(entry, text, "a direction");
    vector->given = true;
    return true;
}

static bool set_value(const option *entry, const char *text, void *member) {
    uint64_t whole;
    switch (entry->kind) {
    case TEXT:
        *(const char **)member = text;
        return *text || refuse_value(entry, text, entry->value);
    case COUNT:
        if (!read_whole(text, (uint64_t)entry->lowest, (uint64_t)entry->highest, &whole))
            return report_usage("%s takes a whole number from %.0f to %.0f, not '%s'", entry->name,
                                entry->lowest, entry->highest, text);
        *(uint32_t *)member = (uint32_t)whole;
        return true;
    case NUMBER:
        return read_numbers(text, 1, entry->lowest, entry->highest, member) ||
               report_usage("%s takes a number from %.9g to %.9g, not '%s'", entry->name, entry->lowest,
                            entry->highest, text);
    case SEED:
        return read_whole(text, 0, UINT64_MAX, member) ||
               refuse_value(entry, text, "a whole number from 0 to 2^64 - 1");
    case DIMENSIONS:
        return read_size(text, MOST_PIXELS, member) ||
               report_usage("%s takes WxH, each from 1 to %d, not '%s'", entry->name, MOST_PIXELS, text);
    case COLOR:
        return read_color(text, member) || refuse_value(entry, text, "hexadecimal RRGGBBAA or RRGGBB");
    case POSITION:
    case DIRECTION:
        return set_vector(entry, text, member);
    default:
        return set_choice(entry, text, member);
    }
}

static const option *find_option(const char *name, size_t length) {
    for (const option *entry = table; entry < table_end; entry++)
        if (strlen(entry->name) == length && strncmp(entry->name, name, length) == 0)
            return entry;
    return NULL;
}

// Reads the option at argv[*index], and its value from after a = or from the next argument.
static bool parse_option(tool_options *options, const char *command, char **argv, int *index) {
    const char *argument = strcmp(argv[*index], "-h") == 0 ? "--help" : argv[*index];
    const size_t length = strcspn(argument, "=");
    const option *entry = find_option(argument, length);
    if (!entry)
        return report_usage("unknown option '%.*s'", (int)length, argument);
    if (!command && entry->offset != AT(help) && entry->offset != AT(version))
        return report_usage("a command (%s) must come before %s", command_names, entry->name);
    if (command && !(entry->commands & 1U << options->command))
        return report_usage("%s is not an option of %s", entry->name, command);

    void *member = (char *)options + entry->offset;
    options->background_given |= entry->offset == AT(background);
    if (entry->kind == FLAG) {
        *(bool *)member = true;
        return !argument[length] || report_usage("%s takes no value", entry->name);
    }
    const char *text = argument[length] ? argument + length + 1 : argv[++*index];
    if (!text || (!argument[length] && strncmp(text, "--", 2) == 0))
        return report_usage("%s needs a value: %s", entry->name, entry->value);
    return set_value(entry, text, member);
}

const char *options_demo_name(const tool_options *options) {
    return options->operand_count ? options->operands[0] : "landscape";
}

static bool check_operands(const tool_options *options, const char *command) {
    const size_t count = options->operand_count;
    if (options->command == COMMAND_RENDER || options->command == COMMAND_VIEW)
        return count > 0 || report_usage("%s needs a file to draw", command);
    if (options->command == COMMAND_BENCH) {
        for (size_t i = 0; i < count; i++)
            if (!bench_exists(options->operands[i]))
                return report_usage("unknown benchmark '%s'", options->operands[i]);
        return true;
    }
    if (options->command == COMMAND_BAKE && count == 0)
        return report_usage("bake needs a glTF file");
    if (count > 1)
        return report_usage("unexpected '%s': %s takes one name at most", options->operands[1], command);
    if (options->command == COMMAND_DEMO && !demo_find(options_demo_name(options)))
        return report_usage("unknown demo '%s'; there are:%s", options->operands[0], demo_names);
    return true;
}

static bool check_together(const tool_options *options) {
    const float *eye = options->eye.value, *target = options->target.value;
    if (options->command == COMMAND_RENDER && !options->output)
        return report_usage("render needs -o OUT.png");
    if (options->command == COMMAND_BAKE && !has_ending(options->output, ".glb"))
        return report_usage("bake needs -o OUT.glb, a name that ends in .glb");
    if (options->animation && (options->text || throng_is_font_file(options->operands[0])))
        return report_usage("--animation is for models, not fonts");
    if (options->spacing > 0 && !options->scatter)
        return report_usage("--spacing needs --scatter");
    if (options->output && options->stats && strcmp(options->output, options->stats) == 0)
        return report_usage("-o and --stats both name '%s'", options->output);
    if (options->eye.given && options->target.given && eye[0] == target[0] && eye[1] == target[1] &&
        eye[2] == target[2])
        return report_usage("--eye and --target are the same point");
    return true;
}

static bool settle_data(tool_options *options) {
    if (!options->depth && !options->ids)
        return true;
    if (options->map || options->text ||
        (options->command == COMMAND_RENDER && throng_is_font_file(options->operands[0])))
        return report_usage("--depth and --ids are for models, not maps or fonts");
    if (options->command == COMMAND_DEMO && !options->output)
        return report_usage("--depth and --ids need -o OUT.png");
    if (options->samples > 1)
        return report_usage("--depth and --ids take one sample a pixel, not --samples %u", options->samples);
    options->samples = 1;
    options->scene.numbered = options->ids != NULL;
    return true;
}

static bool settle_map(tool_options *options) {
    const bool takes_files = 1U << options->command & (RENDER | VIEW | INFO);
    for (size_t i = 0; takes_files && i < options->operand_count; i++)
        if (map_is_named(options->operands[i]) && !throng_is_font_file(options->operands[i]))
            options->map = options->operands[i];
    if (!options->map)
        return true;
    if (options->operand_count > 1)
        return report_usage("a map is drawn alone, without other files");
    if (options->scatter || options->eye.given || options->target.given || options->sun.given ||
        options->fov > 0)
        return report_usage("--scatter, --eye, --target, --fov and --sun are for models, not maps");
    if (options->animation)
        return report_usage("--animation is for models, not maps");
    if (options->command == COMMAND_RENDER && !options->background_given)
        options->background = (throng_color){0};
    if (!options->samples)
        options->samples = 1;
    return true;
}

bool options_parse(tool_options *options, int argc, char **argv) {
    *options = (tool_options){.background = {0x9D, 0xBE, 0xE0, 0xFF}, .operands = (const char *const *)argv};
    const char *command = NULL;
    bool options_ended = false;
    for (int i = 1; i < argc; i++) {
        uint32_t index;
        if (!options_ended && strcmp(argv[i], "--") == 0) {
            options_ended = true;
        } else if (!options_ended && argv[i][0] == '-') {
            if (!parse_option(options, command, argv, &i))
                return false;
        } else if (command) {
            argv[options->operand_count++] = argv[i];
        } else if (read_choice(argv[i], command_names, &index)) {
            command = argv[i];
            options->command = (tool_command)index;
        } else {
            return report_usage("unknown command '%s'; there are: %s", argv[i], command_names);
        }
    }
    if (options->help || options->version)
        return true;
    if (!command)
        return report_usage("a command is needed: %s", command_names);
    return check_operands(options, command) && check_together(options) && settle_map(options) &&
           settle_data(options);
}
