// A plain evaluation of glTF's animation and skinning in doubles, which shares nothing with the reader. It
// takes valid files with one buffer, dense accessors and lists of triangles.
#ifndef TEST_ASSETS_REFERENCE_H
#define TEST_ASSETS_REFERENCE_H

#include <jansson.h>

#include "support/test.h"

enum {
    REFERENCE_REST = -1
};

typedef struct reference_triangle {
    double corners[3][3]; // counter-clockwise from the front
} reference_triangle;

typedef struct reference {
    json_t *root;
    uint8_t *file;
    const uint8_t *buffer;
    uint32_t stride; // 1 at first; poses then hold every so many triangles of each primitive
    reference_triangle *triangles;
    size_t triangle_count;
} reference;

reference reference_open(const char *path);
void reference_close(reference *model);

// Sets the triangles of scene 0.
void reference_pose(reference *model, int clip, double time);

double reference_length(const reference *model, int clip);

// The time of a key, counted round, of the clip's sampler that has the most.
double reference_key(const reference *model, int clip, size_t key);

#endif
