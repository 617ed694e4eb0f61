// Places a quad for each cell or object, or the one quad of a layer that its pixels look up.
#define TRG_VERTEX
#include "draw/canvas.glsl"
#define TRG_LAYER_SLOT 1
#include "draw/tilemap/cells.glsl"

layout(location = 0) out vec2 trg_v_uv;
layout(location = 1) out vec4 trg_v_color;
layout(location = 2) flat out uvec4 trg_v_picture; // texels, size, whether it is ground, texels across a pixel
layout(location = 3) flat out uint trg_v_mode;

vec2 trg_turned(vec2 point, float angle) {
    return angle == 0.0 ? point : mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * point;
}

// A corner of a flipped tile, from the bottom left corner that it stands on.
vec2 trg_tile_corner(uint cell, vec2 size) {
    vec2 corner = (trg_quad_corner() - 0.5) * size;
    bool hexagonal = trg_layer_is(TRG_TILES_HEXAGONAL), diagonal = (cell & TRG_FLIP_DIAGONAL) != 0u;
    if (diagonal && !hexagonal) {
        corner = corner.yx;
        size = size.yx;
    }
    corner *= vec2((cell & TRG_FLIP_X) != 0u ? -1.0 : 1.0, (cell & TRG_FLIP_Y) != 0u ? -1.0 : 1.0);
    if (hexagonal)
        corner = trg_turned(corner, radians(60.0) * (float(diagonal) + 2.0 * float((cell & TRG_TURN_120) != 0u)));
    return corner + vec2(0.5, -0.5) * size;
}

void trg_show_tile(uint record, vec2 size, bool ground) {
    vec2 texels = vec2(trg_halves(trg_art[record + 1u])) / size * trg_layer.scale.x;
    trg_v_picture = uvec4(trg_art[record], trg_art[record + 1u], ground, floatBitsToUint(max(texels.x, texels.y)));
}

// Columns and rows are those of the screen, so that quads come in the order of drawing.
ivec2 trg_cell_of(ivec2 place) {
    int half_column = 2 * place.x + trg_shift_of(place.y);
    if (trg_layer_is(TRG_TILES_ISOMETRIC))
        return ivec2(place.y + half_column, place.y - half_column) >> 1;
    return trg_layer_is(TRG_TILES_SHIFTED_COLUMNS) ? ivec2(half_column, place.y >> 1) : place;
}

bool trg_cell_vertex(uint index, inout ThrongVertex vertex) {
    uint columns = trg_layer.window.z;
    if (trg_layer_is(TRG_TILES_UPWARD))
        index = trg_layer.window.w - 1u - index;
    ivec2 local = ivec2(index % columns, index / columns);
    if (trg_layer_is(TRG_TILES_LEFTWARD) != trg_layer_is(TRG_TILES_UPWARD))
        local.x = int(columns) - 1 - local.x;
    ivec2 place = ivec2(trg_layer.window.xy) + local;
    uint cell = trg_cell_at(trg_cell_of(place));
    if (cell == 0u)
        return false;
    bool interlocks = trg_layer_is(TRG_TILES_ISOMETRIC | TRG_TILES_SHIFTED_ROWS | TRG_TILES_SHIFTED_COLUMNS);
    uint record = trg_record_of(cell);
    vec2 size = trg_art_pair(record + 4u);
    vec2 foot = (vec2(local) + vec2(interlocks ? 0.5 * float(trg_shift_of(place.y)) : 0.0, 0.0)) * trg_layer.place.zw;
    vertex.position.xy = trg_tile_corner(cell, size) + trg_art_pair(record + 6u);
#ifdef TRG_HOOK
    vertex.origin.xy += foot;
#else
    // From one origin, the corners that neighbours share are equal to the bit.
    vertex.position.xy += foot;
#endif
    trg_show_tile(record, size, interlocks && abs(size.x - trg_layer.scale.z) <= 2.0);
    return true;
}

vec2 trg_object_pair(uint word) {
    return uintBitsToFloat(uvec2(trg_cells[word], trg_cells[word + 1u]));
}

bool trg_object_vertex(uint index, inout ThrongVertex vertex) {
    uint object = index * TRG_OBJECT_WORDS, cell = trg_cells[object], record = trg_record_of(cell);
    if ((cell & TRG_ID_MASK) == 0u)
        return false;
    vec2 own_size = trg_art_pair(record + 4u), size = trg_object_pair(object + 3u);
    size = mix(size, own_size, equal(size, vec2(0.0)));
    vec2 corner = trg_tile_corner(cell, size) + trg_art_pair(record + 6u) * (size / own_size) +
                  (vec2(0.0, 1.0) - trg_object_pair(object + 5u)) * size;
    vertex.position.xy = trg_turned(corner, uintBitsToFloat(trg_cells[object + 7u]));
    vertex.origin.xy += trg_object_pair(object + 1u);
    if (trg_cells[object + 8u] != 0u)
        vertex.color *= unpackUnorm4x8(trg_cells[object + 8u]);
    trg_show_tile(record, size, false);
    return true;
}

void main() {
    ThrongVertex vertex = ThrongVertex(vec3(0.0), trg_layer.color, trg_quad_corner(), vec3(trg_layer.place.xy, 0.0));
    // The second term is 0. When it sees that the mode is constant, Mesa 22's software Vulkan compiles both stages
    // anew for each draw, and leaks them.
    uint index = trg_quad_index(), mode = trg_layer.mode.x + (index >> 31);
    bool covers = mode >= TRG_TILES_IMAGE, shown = covers;
    vec2 across = trg_quad_corner() * trg_layer.cover.zw;
    trg_v_picture = uvec4(0u);
    trg_v_mode = mode;
    if (covers) {
        vertex.origin = trg_canvas.origin.xyz;
        vertex.position.xy = trg_layer.cover.xy + across;
    } else if (index < trg_layer.window.w) {
        shown = mode == TRG_TILES_CELL_QUADS ? trg_cell_vertex(index, vertex) : trg_object_vertex(index, vertex);
    }
    vec4 position = trg_place(vertex);
    trg_v_uv = vertex.uv;
    trg_v_color = vertex.color;
    if (covers) {
        // This quad is no tile, so a shading does not move it.
        position = trg_canvas.to_clip * vec4(trg_layer.cover.xy + across, 0.0, 1.0);
        trg_v_uv = trg_layer.lookup.xy + mat2(trg_layer.to_lookup) * across;
    }
    gl_Position = shown ? position : vec4(2.0, 2.0, 0.0, 1.0);
}
