// Each command reports its own failures.
#ifndef TOOL_COMMANDS_H
#define TOOL_COMMANDS_H

#include "options.h"

void command_render(const tool_options *options);
void command_view(const tool_options *options);
void command_demo(const tool_options *options);
void command_bake(const tool_options *options);
void command_info(const tool_options *options);

#endif
