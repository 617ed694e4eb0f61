#include <throng/assets.h>

#include "commands.h"
#include "report.h"

void command_bake(const tool_options *options) {
    throng_error error;
    report_progress("Baking", 0);
    if (throng_model_bake(options->operands[0], options->output, &error) != THRONG_OK)
        report_error(&error);
    report_progress_end();
}
