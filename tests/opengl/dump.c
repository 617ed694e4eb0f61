// Finds the state by asking for every name that OpenGL could have, so that nothing depends on a list.
#include "host.h"
#include "support/test.h"

enum {
    NAME_END = 0x9590, // before the device's identifiers, which Mesa crashes on
    INDICES = 16,
    KEPT_VALUES = 4,
    MAX_ENTRIES = 8192,
};

typedef enum query {
    PLAIN,
    INDEXED,
    ON_UNIT
} query;

typedef struct entry {
    query how;
    GLenum name;
    GLuint index;
    double values[KEPT_VALUES];
} entry;

struct host_dump {
    size_t count;
    entry entries[MAX_ENTRIES];
};

// The clock, free memory, and the log that these very questions fill.
static bool changes_by_itself(GLenum name) {
    return name == GL_TIMESTAMP || name == GL_DEBUG_LOGGED_MESSAGES ||
           name == GL_DEBUG_NEXT_LOGGED_MESSAGE_LENGTH ||
           (name >= GL_GPU_MEMORY_INFO_DEDICATED_VIDMEM_NVX &&
            name <= GL_GPU_MEMORY_INFO_EVICTED_MEMORY_NVX) ||
           (name >= GL_VBO_FREE_MEMORY_ATI && name <= GL_RENDERBUFFER_FREE_MEMORY_ATI);
}

static bool ask(entry *about) {
    static double values[4096];
    memset(values, 0, sizeof about->values);
    GLint unit = 0;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &unit);
    if (about->how == ON_UNIT)
        glActiveTexture(GL_TEXTURE0 + about->index);
    if (about->how == INDEXED)
        glGetDoublei_v(about->name, about->index, values);
    else
        glGetDoublev(about->name, values);
    glActiveTexture((GLenum)unit);
    memcpy(about->values, values, sizeof about->values);
    return glGetError() == GL_NO_ERROR;
}

static bool add(host_dump *dump, query how, GLenum name, GLuint index) {
    require(dump->count < MAX_ENTRIES);
    dump->entries[dump->count] = (entry){how, name, index, {0}};
    const bool exists = ask(&dump->entries[dump->count]);
    dump->count += exists;
    return exists;
}

host_dump *host_dump_state(void) {
    assert_int_equal(glGetError(), GL_NO_ERROR);
    host_dump *dump = calloc(1, sizeof *dump);
    require(dump);
    for (GLenum name = 0; name < NAME_END; name++) {
        if (changes_by_itself(name))
            continue;
        add(dump, PLAIN, name, 0);
        for (GLuint i = 0; i < INDICES && add(dump, INDEXED, name, i);)
            i++;
    }
    for (GLuint i = 0; i < INDICES; i++) {
        add(dump, ON_UNIT, GL_TEXTURE_BINDING_2D, i);
        add(dump, ON_UNIT, GL_TEXTURE_BINDING_2D_MULTISAMPLE, i);
        add(dump, ON_UNIT, GL_TEXTURE_BINDING_CUBE_MAP, i);
        add(dump, ON_UNIT, GL_SAMPLER_BINDING, i);
    }
    assert_true(dump->count > 500);
    return dump;
}

void host_check_state(const host_dump *before) {
    assert_int_equal(glGetError(), GL_NO_ERROR);
    for (size_t i = 0; i < before->count; i++) {
        const entry *was = &before->entries[i];
        entry now = *was;
        assert_true(ask(&now));
        for (int k = 0; k < KEPT_VALUES; k++)
            if (now.values[k] != was->values[k] && !isnan(was->values[k]))
                fail_msg("state 0x%X at %u went from %g to %g", now.name, now.index, was->values[k],
                         now.values[k]);
    }
}
