// Finding and listing a model's clips.
#include "scene/crowd/clips.h"

#include <stdio.h>
#include <string.h>
#include <throng/animation.h>

#include "scene/crowd/skin.h"
#include "scene/library.h"

enum {
    NAME_BYTES = 64, // of a name in a message
    LIST_BYTES = 380,
};

// A name between quotes, cut between characters when it is long.
typedef struct quoted {
    char text[NAME_BYTES + sizeof "\"...\""];
} quoted;

static quoted quote(const char *name) {
    int length = 0;
    while (length < NAME_BYTES && name[length])
        length++;
    while (length > 0 && ((unsigned char)name[length] & 0xC0) == 0x80)
        length--;
    quoted result;
    (void)snprintf(result.text, sizeof result.text, "\"%.*s%s\"", length, name, name[length] ? "..." : "");
    return result;
}

static throng_result check_listed(const trg_model *model, uint32_t clip, throng_error *error) {
    if (clip >= model->info.clip_count)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "there is no clip %u, since the model has %u", clip,
                        model->info.clip_count);
    return THRONG_OK;
}

throng_result trg_clip_check(const trg_model *model, uint32_t clip, throng_error *error) {
    if (clip == THRONG_REST_POSE)
        return THRONG_OK;
    TRG_TRY(check_listed(model, clip, error));
    const trg_skin_clip *found = &model->skin->clips[clip];
    if (found->refusal)
        return TRG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "clip %u, %s, cannot be played: %s", clip,
                        quote(found->name).text, found->refusal);
    return THRONG_OK;
}

static throng_result report_unknown(throng_context *context, const trg_model *model, const char *name) {
    char list[LIST_BYTES] = "none";
    uint32_t listed = 0;
    for (size_t used = 0; listed < model->info.clip_count; listed++) {
        const quoted next = quote(model->skin->clips[listed].name);
        if (used + strlen(next.text) + sizeof ", " > sizeof list)
            break;
        used += (size_t)snprintf(list + used, sizeof list - used, "%s%s", listed ? ", " : "", next.text);
    }
    char more[sizeof " and 4294967295 more"] = "";
    if (listed < model->info.clip_count)
        (void)snprintf(more, sizeof more, " and %u more", model->info.clip_count - listed);
    return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "no clip is named %s; the model has %s%s",
                      quote(name).text, list, more);
}

throng_result throng_model_find_clip(throng_context *context, throng_model model, const char *name,
                                     uint32_t *clip) {
    trg_model *found;
    TRG_TRY(trg_model_find(context, model, &found));
    if (!name || !clip)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "the clip's name or its result is NULL");
    for (uint32_t i = 0; i < found->info.clip_count; i++) {
        if (strcmp(found->skin->clips[i].name, name) != 0)
            continue;
        throng_error error;
        if (trg_clip_check(found, i, &error) != THRONG_OK)
            return trg_report(context, &error);
        *clip = i;
        return THRONG_OK;
    }
    return report_unknown(context, found, name);
}

throng_result throng_model_get_clip(throng_context *context, throng_model model, uint32_t clip,
                                    throng_clip_info *info) {
    trg_model *found;
    TRG_TRY(trg_model_find(context, model, &found));
    if (!info)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "the clip's info is NULL");
    throng_error error;
    if (check_listed(found, clip, &error) != THRONG_OK)
        return trg_report(context, &error);
    const trg_skin_clip *listed = &found->skin->clips[clip];
    *info = (throng_clip_info){listed->name, listed->seconds, listed->refusal};
    return THRONG_OK;
}
