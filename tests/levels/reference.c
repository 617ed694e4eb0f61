#include "reference.h"

#include "base/compiler.h"
#include "scene/model_check.h"

typedef struct triangle {
    const throng_mesh *mesh;
    uint32_t vertices[3];
    double corners[3][3];
} triangle;

uint32_t count_triangles(const throng_level *level) {
    uint32_t count = 0;
    for (uint32_t m = 0; m < level->mesh_count; m++)
        count += level->meshes[m].index_count / 3;
    return count;
}

uint32_t count_vertices(const throng_level *level) {
    uint32_t count = 0;
    for (uint32_t m = 0; m < level->mesh_count; m++)
        count += level->meshes[m].vertex_count;
    return count;
}

// Ends with a triangle that has no mesh. Indices have 32 bits.
static triangle *list_triangles(const throng_level *level) {
    triangle *list = calloc(count_triangles(level) + 1, sizeof *list), *next = list;
    require(list);
    for (const throng_mesh *mesh = level->meshes; mesh < level->meshes + level->mesh_count; mesh++)
        for (uint32_t i = 0; i < mesh->index_count; i += 3, next++) {
            next->mesh = mesh;
            for (int k = 0; k < 3; k++) {
                next->vertices[k] = ((const uint32_t *)mesh->indices)[i + k];
                const float *position = trg_element(mesh->positions, next->vertices[k], 12);
                for (int axis = 0; axis < 3; axis++)
                    next->corners[k][axis] = position[axis];
            }
        }
    return list;
}

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// Minimises |a + s u + t v - point|^2 inside the triangle, or failing that on its edges.
static double squared_distance(const triangle *to, const double point[3]) {
    double best = INFINITY;
    for (int k = 0; k < 3; k++) {
        double u[3], v[3], w[3];
        for (int i = 0; i < 3; i++) {
            u[i] = to->corners[(k + 1) % 3][i] - to->corners[k][i];
            v[i] = to->corners[(k + 2) % 3][i] - to->corners[k][i];
            w[i] = point[i] - to->corners[k][i];
        }
        const double uu = dot(u, u), uv = dot(u, v), vv = dot(v, v), uw = dot(u, w), vw = dot(v, w);
        const double determinant = uu * vv - uv * uv;
        if (k == 0 && determinant > 0) {
            const double s = (uw * vv - vw * uv) / determinant, t = (vw * uu - uw * uv) / determinant;
            if (s >= 0 && t >= 0 && s + t <= 1)
                return fabs(dot(w, w) - s * uw - t * vw);
        }
        const double along = uw <= 0 ? 0 : uw >= uu ? 1 : uw / uu;
        best = TRG_MIN(best, fabs(dot(w, w) - 2 * along * uw + along * along * uu));
    }
    return best;
}

static double farthest(const triangle *from, const triangle *to, int steps, double worst) {
    for (; from->mesh; from++)
        for (int s = 0; s <= steps; s++)
            for (int t = 0; s + t <= steps; t++) {
                double point[3], nearest = INFINITY;
                for (int i = 0; i < 3; i++)
                    point[i] = (from->corners[0][i] * (steps - s - t) + from->corners[1][i] * s +
                                from->corners[2][i] * t) /
                               steps;
                for (const triangle *other = to; other->mesh && nearest > worst; other++)
                    nearest = fmin(nearest, squared_distance(other, point));
                worst = fmax(worst, nearest);
            }
    return worst;
}

double brute_force_distance(const throng_level *a, const throng_level *b, int steps) {
    triangle *first = list_triangles(a), *second = list_triangles(b);
    const double worst = farthest(first, second, steps, farthest(second, first, steps, 0));
    free(first);
    free(second);
    return sqrt(worst);
}

double level_size(const throng_level *level, double centre[3]) {
    double size = 0;
    for (int axis = 0; axis < 3; axis++) {
        double low = INFINITY, high = -INFINITY;
        for (uint32_t m = 0; m < level->mesh_count; m++)
            for (uint32_t v = 0; v < level->meshes[m].vertex_count; v++) {
                const float *position = trg_element(level->meshes[m].positions, v, 12);
                low = TRG_MIN(low, position[axis]);
                high = TRG_MAX(high, position[axis]);
            }
        centre[axis] = (low + high) / 2;
        size = fmax(size, high - low);
    }
    return size;
}

static double interpolate(const triangle *t, throng_array array, int width, int channel,
                          const double weights[3]) {
    double sum = 0;
    for (int k = 0; k < 3; k++)
        sum += weights[k] * ((const float *)trg_element(array, t->vertices[k], 4 * (size_t)width))[channel];
    return sum;
}

// False where the alpha cuts the pixel out. Textures repeat, and blending cuts at a half.
static bool shade(const viewpoint *from, const triangle *t, const double weights[3], double color[4]) {
    const throng_mesh *mesh = t->mesh;
    const throng_material *material = &from->model->materials[mesh->material];
    for (int i = 0; i < 4; i++)
        color[i] =
            material->base_color[i] * (mesh->colors.data ? interpolate(t, mesh->colors, 4, i, weights) : 1);
    const throng_image *image =
        mesh->material < from->image_count ? from->images[mesh->material].of[THRONG_MAP_BASE_COLOR] : NULL;
    if (image) {
        const double u = interpolate(t, mesh->uvs[0], 2, 0, weights),
                     v = interpolate(t, mesh->uvs[0], 2, 1, weights);
        const size_t x = (size_t)((u - floor(u)) * image->width) % image->width,
                     y = (size_t)((v - floor(v)) * image->height) % image->height;
        const uint8_t *texel = image->pixels + 4 * (y * image->width + x);
        for (int i = 0; i < 3; i++)
            color[i] *=
                texel[i] <= 10 ? texel[i] / 255.0 / 12.92 : pow((texel[i] / 255.0 + 0.055) / 1.055, 2.4);
        color[3] *= texel[3] / 255.0;
    }
    return material->alpha_mode == THRONG_ALPHA_OPAQUE ||
           color[3] >= (material->alpha_mode == THRONG_ALPHA_MASK ? material->alpha_cutoff : 0.5);
}

typedef struct pixel {
    bool covered;
    double height, color[4];
} pixel;

// `at` holds each corner's x and y in pixels, and its height.
static void rasterise(const viewpoint *from, const triangle *t, double at[3][3], pixel *pixels) {
    const double area =
        (at[1][0] - at[0][0]) * (at[2][1] - at[0][1]) - (at[1][1] - at[0][1]) * (at[2][0] - at[0][0]);
    if (area == 0 || (area < 0 && !from->model->materials[t->mesh->material].double_sided))
        return;
    int first[2], last[2];
    for (int i = 0; i < 2; i++) {
        first[i] = (int)ceil(TRG_MAX(TRG_MIN(at[0][i], TRG_MIN(at[1][i], at[2][i])), 0));
        last[i] = (int)TRG_MIN(TRG_MAX(at[0][i], TRG_MAX(at[1][i], at[2][i])), from->side - 1);
    }
    for (int y = first[1]; y <= last[1]; y++)
        for (int x = first[0]; x <= last[0]; x++) {
            double weights[3];
            pixel next = {.covered = true};
            for (int k = 0; k < 3; k++) {
                const double *b = at[(k + 1) % 3], *c = at[(k + 2) % 3];
                weights[k] = ((b[0] - x) * (c[1] - y) - (b[1] - y) * (c[0] - x)) / area;
                next.covered &= weights[k] >= 0;
                next.height += weights[k] * at[k][2];
            }
            pixel *old = &pixels[y * from->side + x];
            if (next.covered && (!old->covered || next.height > old->height) &&
                shade(from, t, weights, next.color))
                *old = next;
        }
}

// Adds a picture's area, and its colour times that area.
static void add_picture(const viewpoint *from, const triangle *list, const double centre[3], double size,
                        double turn, double tilt, sight *sum) {
    const double axes[3][3] = {{cos(turn), 0, -sin(turn)},
                               {-sin(turn) * sin(tilt), cos(tilt), -cos(turn) * sin(tilt)},
                               {sin(turn) * cos(tilt), sin(tilt), cos(turn) * cos(tilt)}};
    const double pixel_size = 2 * size / from->side;
    const double origin[3] = {dot(axes[0], centre), dot(axes[1], centre), 0};
    pixel *pixels = calloc((size_t)from->side * from->side, sizeof *pixels);
    require(pixels);
    for (const triangle *t = list; t->mesh; t++) {
        double at[3][3];
        for (int k = 0; k < 3; k++)
            for (int i = 0; i < 3; i++) // the turn also shifts the pixel grid
                at[k][i] =
                    (dot(axes[i], t->corners[k]) - origin[i]) / pixel_size + from->side / 2.0 + turn / 7;
        rasterise(from, t, at, pixels);
    }
    for (const pixel *p = pixels; p < pixels + from->side * from->side; p++) {
        sum->area += p->covered * pixel_size * pixel_size;
        for (int i = 0; i < 3; i++)
            sum->color[i] += p->color[i] * pixel_size * pixel_size;
    }
    free(pixels);
}

// From sines of the tilt that run evenly from `low` to `high`.
static sight look_between(const viewpoint *from, uint32_t level, double low, double high, int count) {
    triangle *list = list_triangles(&from->model->levels[level]);
    double centre[3];
    const double size = level_size(&from->model->levels[0], centre);
    sight sum = {0};
    for (int i = 0; i < count; i++)
        add_picture(from, list, centre, size, 0.1 + 2 * acos(-1) * (i * 7 % count) / count,
                    asin(low + (high - low) * (i + 0.5) / count), &sum);
    free(list);
    for (int i = 0; i < 3; i++)
        sum.color[i] /= sum.area;
    sum.area /= count;
    return sum;
}

sight look_around(const viewpoint *from, uint32_t level, double tilt) {
    return look_between(from, level, sin(tilt), sin(tilt), 9);
}

sight look_everywhere(const viewpoint *from, uint32_t level) {
    return look_between(from, level, -1, 1, 25);
}

void assert_sound_chain(const throng_model_desc *model) {
    throng_error error;
    if (trg_model_check(model, &error) != THRONG_OK)
        fail_msg("%s", error.message);
    for (uint32_t i = 1; i < model->level_count; i++) {
        assert_true(model->levels[i].error > 0);
        assert_true(count_triangles(&model->levels[i]) > 0);
        if (i > 1 || model->levels[0].meshes[0].indices)
            assert_true(count_triangles(&model->levels[i]) < count_triangles(&model->levels[i - 1]));
    }
}
