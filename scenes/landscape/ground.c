#include "ground.h"

#include <cglm/vec3.h>

static const float stretch = 3.5f;    // the maps are cosh(stretch) times coarser at their edges
static const float sun_slope = 0.33f; // rise over run

// Map coordinates run from 0 to 1.
static float world_from_map(float u) {
    return GROUND_REACH * sinhf(stretch * (2 * u - 1)) / sinhf(stretch);
}

static float map_from_world(float x) {
    const float sine = x * (sinhf(stretch) / GROUND_REACH);
    const float angle = copysignf(logf(fabsf(sine) + sqrtf(sine * sine + 1)), sine);
    return glm_clamp(0.5f + angle / (2 * stretch), 0, 0.99999f);
}

static float texel_place(uint32_t texel) {
    return world_from_map(((float)texel + 0.5f) / GROUND_TEXELS);
}

static uint32_t texel_at(float x) {
    return (uint32_t)(map_from_world(x) * GROUND_TEXELS);
}

throng_light ground_light(void) {
    return (throng_light){
        .to_sun = {-1, sun_slope, 0},
        .sun = {2.0f, 1.5f, 0.9f},
        .sky = {0.27f, 0.37f, 0.52f},
        .ground = {0.13f, 0.14f, 0.08f},
        .fog_color = {149, 188, 231, 255},
        .fog_distance = 15000,
    };
}

// 1 at (x, z) = (0, 0), fading over `radius`.
static float mound(float x, float z, float radius) {
    return expf(-(x * x + z * z) / (radius * radius));
}

// Sharp crests, with finer ones growing only on the coarser: 0 to about 1.
static float ridges(uint32_t seed, float x, float z) {
    float sum = 0, strength = 0.55f, weight = 1;
    for (uint32_t layer = 0; layer < 6; layer++) {
        const float crest = 1 - fabsf(noise_2d(seed + layer, x, z));
        sum += strength * weight * crest * crest;
        weight = mix(0.5f, 1, crest * crest);
        strength *= 0.52f;
        const float turned_x = 1.7f * x - 1.2f * z;
        z = 1.2f * x + 1.7f * z;
        x = turned_x;
    }
    return sum;
}

static float height_at(uint32_t seed, float x, float z) {
    const float bent_x = x + 170 * noise_layers(seed + 1, x / 420, z / 420, 3);
    const float bent_z = z + 130 * noise_layers(seed + 2, x / 420, z / 420, 3);
    const float lake = hypotf((bent_x - 130) / 430, (bent_z + 640) / 600); // 1 at the shore
    const float hills = 0.55f + 0.75f * noise_layers(seed + 3, x / 520, z / 520, 5);
    float height = -12 * smooth_step(1.15f, 0.6f, lake) + 22 * smooth_step(0.9f, 1.5f, lake) +
                   190 * hills * smooth_step(1, 2.6f, lake);

    const float range = smooth_step(1200, 3000, hypotf(x - 100, z + 300));
    if (range > 0)
        height += 820 * range * ridges(seed + 10, bent_x / 1250, bent_z / 1250);
    height = mix(height, 9, smooth_step(0.1f, 0.9f, mound((x - VILLAGE_X - 70) / 1.7f, z - VILLAGE_Z, 95)));
    height = mix(height, 14, smooth_step(0, 1, mound(x - 20, z + 640, 55))); // an island
    height = mix(height, 62, mound(x - LOOKOUT_X + 10, z - LOOKOUT_Z - 50, 135));
    return height + 1.6f * noise_layers(seed + 4, x / 45, z / 45, 3);
}

static float forest_at(uint32_t seed, float x, float z, float height) {
    const float stands = noise_layers(seed + 5, x / 260, z / 260, 4) + 0.25f * smooth_step(10, 120, height) +
                         mound(x - 20, z + 640, 70) - 1.2f * mound(x - VILLAGE_X, z - VILLAGE_Z, 120) -
                         1.3f * mound(x - LOOKOUT_X - 30, z - LOOKOUT_Z + 70, 130);
    const float tree_line = 380 + 130 * noise_layers(seed + 6, x / 200, z / 200, 3);
    return smooth_step(-0.04f, 0.1f, stands) * smooth_step(tree_line + 70, tree_line - 70, height) *
           smooth_step(0.8f, 2.5f, height);
}

void ground_generate(ground *land, uint32_t seed) {
    land->seed = seed;
    for (uint32_t i = 0; i < GROUND_POINTS; i++)
        land->place[i] = world_from_map((float)i / GROUND_CELLS);
    for (uint32_t row = 0; row < GROUND_POINTS; row++)
        for (uint32_t column = 0; column < GROUND_POINTS; column++) {
            const float x = land->place[column], z = land->place[row];
            land->height[row][column] = height_at(seed, x, z);
            land->forest[row][column] = forest_at(seed, x, z, land->height[row][column]);
        }
}

static spot spot_on_map(const ground *land, float u, float v) {
    const uint32_t column = (uint32_t)(u * GROUND_CELLS), row = (uint32_t)(v * GROUND_CELLS);
    const float across = u * GROUND_CELLS - (float)column, down = v * GROUND_CELLS - (float)row;
    const float *top = &land->height[row][column], *bottom = &land->height[row + 1][column];
    const float *top_forest = &land->forest[row][column], *bottom_forest = &land->forest[row + 1][column];
    const float *x = &land->place[column], *z = &land->place[row];
    const float upper = mix(top[0], top[1], across), lower = mix(bottom[0], bottom[1], across);
    const float rise_x = mix(top[1] - top[0], bottom[1] - bottom[0], down) / (x[1] - x[0]);
    const float rise_z = (lower - upper) / (z[1] - z[0]);
    return (spot){
        .x = mix(x[0], x[1], across),
        .z = mix(z[0], z[1], down),
        .height = mix(upper, lower, down),
        .slope = sqrtf(rise_x * rise_x + rise_z * rise_z),
        .forest = mix(mix(top_forest[0], top_forest[1], across),
                      mix(bottom_forest[0], bottom_forest[1], across), down),
    };
}

static spot spot_at_texel(const ground *land, uint32_t column, uint32_t row) {
    return spot_on_map(land, ((float)column + 0.5f) / GROUND_TEXELS, ((float)row + 0.5f) / GROUND_TEXELS);
}

spot ground_spot(const ground *land, float x, float z) {
    return spot_on_map(land, map_from_world(x), map_from_world(z));
}

void ground_normal(const ground *land, uint32_t column, uint32_t row, float normal[3]) {
    const uint32_t left = column - (column > 0), right = column + (column < GROUND_CELLS);
    const uint32_t top = row - (row > 0), bottom = row + (row < GROUND_CELLS);
    normal[0] =
        (land->height[row][left] - land->height[row][right]) / (land->place[right] - land->place[left]);
    normal[1] = 1;
    normal[2] =
        (land->height[top][column] - land->height[bottom][column]) / (land->place[bottom] - land->place[top]);
    glm_vec3_normalize(normal);
}

rgb ground_color(const ground *land, spot here) {
    const rgb lush = {0.11f, 0.26f, 0.012f}, dry = {0.33f, 0.35f, 0.04f}, litter = {0.035f, 0.05f, 0.018f};
    const rgb sand = {0.4f, 0.36f, 0.24f}, stone = {0.17f, 0.16f, 0.165f}, snow = {0.6f, 0.69f, 0.84f};
    const float patches = noise_layers(land->seed + 7, here.x / 70, here.z / 70, 3);
    const float grain = noise_2d(land->seed + 8, here.x / 2.5f, here.z / 2.5f);
    const float height = here.height + 70 * patches;

    rgb color = rgb_mix(lush, dry, smooth_step(-0.5f, 0.6f, patches + here.height / 900));
    color = rgb_mix(color, litter, here.forest);
    const float bare = smooth_step(
        0.85f, 1.15f, here.slope * smooth_step(150, 330, height) + 0.9f * smooth_step(330, 560, height));
    // Strata follow height, so they stay crisp on cliffs, where the map's texels are stretched.
    const float strata = bare > 0 ? noise_layers(land->seed + 9, (here.x + here.z) / 90, height / 38, 3) : 0;
    color = rgb_mix(color, rgb_scale(stone, 1 + 0.4f * patches + 0.8f * strata), bare * (1 - here.forest));
    color = rgb_mix(color, sand, smooth_step(0.9f, 0.3f, here.height));
    color = rgb_scale(color, 1 + 0.14f * grain);
    return rgb_mix(color, snow, smooth_step(490, 520, height + 130 * strata - 130 * (here.slope - 0.5f)));
}

void ground_add_caster(ground *land, const float foot[3], float radius, float height) {
    const uint32_t left = texel_at(foot[0] - radius), right = texel_at(foot[0] + radius);
    const uint32_t top = texel_at(foot[2] - radius), bottom = texel_at(foot[2] + radius);
    for (uint32_t row = top; row <= bottom; row++) {
        const float z = (texel_place(row) - foot[2]) / radius;
        for (uint32_t column = left; column <= right; column++) {
            const float x = (texel_place(column) - foot[0]) / radius;
            land->shadow[row][column] = glm_max(land->shadow[row][column], height * (1 - x * x - z * z));
        }
    }
}

void ground_cast_shadows(ground *land) {
    for (uint32_t row = 0; row < GROUND_TEXELS; row++) {
        float shadow = 0, last_x = -GROUND_REACH;
        for (uint32_t column = 0; column < GROUND_TEXELS; column++) {
            const spot here = spot_at_texel(land, column, row);
            shadow = glm_max(shadow - sun_slope * (here.x - last_x), here.height + land->shadow[row][column]);
            land->shadow[row][column] = shadow;
            last_x = here.x;
        }
    }
}

static rgb shade_below(float shadow, float y, float depth) {
    const rgb sunless = {0.30f, 0.39f, 0.56f};
    return rgb_mix((rgb){1, 1, 1}, sunless, smooth_step(0, depth, shadow - y));
}

rgb ground_shade(const ground *land, float x, float y, float z, float depth) {
    return shade_below(land->shadow[texel_at(z)][texel_at(x)], y, depth);
}

void ground_paint_row(const ground *land, uint32_t row, throng_color *pixels) {
    for (uint32_t column = 0; column < GROUND_TEXELS; column++) {
        const spot here = spot_at_texel(land, column, row);
        const rgb shade = shade_below(land->shadow[row][column], here.height, 2.5f + here.height / 12);
        pixels[column] = rgb_encode(rgb_multiply(ground_color(land, here), shade));
    }
}
