#include "demo.h"

#include <string.h>

#include "demo_list.h"

#define DECLARE(name) extern const demo demo_##name;
#define NAME(name) " " #name
#define ENTRY(name) {#name, &demo_##name},

EACH_DEMO(DECLARE)

const char demo_names[] = EACH_DEMO(NAME);

const demo *demo_find(const char *name) {
    static const struct {
        const char *name;
        const demo *demo;
    } table[] = {EACH_DEMO(ENTRY)};
    for (size_t i = 0; i < sizeof table / sizeof *table; i++)
        if (strcmp(table[i].name, name) == 0)
            return table[i].demo;
    return NULL;
}

throng_light demo_light(const demo_desc *desc, throng_light light) {
    if (desc->to_sun)
        memcpy(light.to_sun, desc->to_sun, sizeof light.to_sun);
    return light;
}
