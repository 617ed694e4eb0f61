// The command line.
#ifndef TOOL_OPTIONS_H
#define TOOL_OPTIONS_H

#include <throng/scene.h>

typedef enum tool_command {
    COMMAND_RENDER,
    COMMAND_VIEW,
    COMMAND_DEMO,
    COMMAND_BENCH,
    COMMAND_INFO,
    COMMAND_BAKE,
} tool_command;

typedef enum tool_setting {
    SETTING_DEFAULT,
    SETTING_ON,
    SETTING_OFF,
} tool_setting;

typedef struct optional_vector {
    bool given;
    float value[3];
} optional_vector;

// Strings point into argv. A number of 0 means that the option was not given, unless it has a default.
typedef struct tool_options {
    tool_command command;
    bool help, version;
    const char *const *operands; // files or names
    size_t operand_count;
    const char *map; // the operand, when it is a Tiled map

    throng_context_desc context;
    const char *output, *stats, *depth, *ids;
    uint32_t size[2], samples, frames;
    throng_color background;
    bool background_given;
    tool_setting overlay;
    const char *text, *animation;

    uint32_t scatter;
    float spacing;
    uint64_t seed;
    optional_vector eye, target, sun;
    float fov;
    throng_scene_options scene;
    tool_setting shadows;

    bool json, quick;
    const char *model, *pictures;
} tool_options;

// Moves the operands to the front of argv. Wrong usage is explained on standard error, and gives false.
bool options_parse(tool_options *options, int argc, char **argv);

const char *options_demo_name(const tool_options *options);

void options_print_help(void);

#endif
