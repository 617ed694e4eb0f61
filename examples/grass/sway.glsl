#include "grass.glsl"

void move_vertex(inout ThrongVertex vertex) {
    Blade blade = throng_attributes();
    float gust = 0.5 + 0.5 * sin(dot(vertex.origin.xz, weather.wind) * 0.7 + sin(vertex.origin.z * 0.3) * 2.0 -
                                 weather.seconds * 1.8);
    float lean = 0.15 + 0.5 * gust * gust + 0.08 * sin(weather.seconds * 5.0 + blade.phase);
    // The wind blows in the world, and the blade bends in its own axes.
    vec3 downwind = normalize(vec3(weather.wind.x, 0.0, weather.wind.y) * vertex.basis);
    float height = vertex.position.y;
    vertex.position += (downwind - vec3(0.0, 0.5 * lean, 0.0)) * (lean * height * height);
    vertex.color.rgb = throng_linear(unpackUnorm4x8(blade.tint).rgb) * (0.8 + 0.5 * gust);
    vertex.uv.y = height;
}
