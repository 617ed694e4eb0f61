// Sun, sky and fog on a metallic-roughness surface.
#define THRONG_LIT 0
#define THRONG_UNLIT 1
#define THRONG_RAW 2

struct ThrongSurface {
    vec4 color; // linear, with straight alpha
    vec3 normal;
    vec3 emissive;
    float metallic, roughness, occlusion;
    int finish;
    vec3 position, to_eye;
    vec2 uv, uv2;
    float sunlit; // 0 in full shadow
};

vec3 trg_sky_light(float up) {
    return mix(trg_view.ground.rgb, trg_view.sky.rgb, 0.5 + 0.5 * up);
}

// GGX with Smith's joint visibility, times pi: a light of 1 makes matt white show as 1.
float trg_highlight(float roughness, float n_h, float n_v, float n_l) {
    float a = max(roughness * roughness, 0.004), a2 = a * a;
    float d = n_h * n_h * (a2 - 1.0) + 1.0;
    return 0.5 * a2 / (d * d * max(mix(2.0 * n_l * n_v, n_l + n_v, a), 1e-4));
}

float trg_fifth_power(float x) {
    return x * x * x * x * x;
}

vec3 trg_lit(ThrongSurface surface) {
    vec3 n = surface.normal, to_eye = surface.to_eye;
    float n_l = max(dot(n, trg_view.to_sun.xyz), 0.0), n_v = clamp(dot(n, to_eye), 0.0, 1.0);
    vec3 diffuse = surface.color.rgb * (1.0 - surface.metallic);
    vec3 head_on = mix(vec3(0.04), surface.color.rgb, surface.metallic);

    vec3 sun = vec3(0.0);
    if (n_l > 0.0) {
        vec3 halfway = to_eye + trg_view.to_sun.xyz;
        halfway *= inversesqrt(max(dot(halfway, halfway), 1e-12));
        vec3 fresnel = mix(head_on, vec3(1.0), trg_fifth_power(1.0 - dot(to_eye, halfway)));
        float shine = trg_highlight(surface.roughness, clamp(dot(n, halfway), 0.0, 1.0), n_v, n_l);
        sun = mix(diffuse, vec3(shine), fresnel) * trg_view.sun.rgb * (n_l * surface.sunlit);
    }

    vec3 sky_fresnel = mix(head_on, max(head_on, 1.0 - surface.roughness), trg_fifth_power(1.0 - n_v));
    float mirrored_up = mix(2.0 * n_v * n.y - to_eye.y, n.y, surface.roughness * surface.roughness);
    vec3 sky = mix(diffuse * trg_sky_light(n.y), trg_sky_light(mirrored_up), sky_fresnel);
    return sun + sky * surface.occlusion + surface.emissive;
}

vec3 trg_fogged(vec3 color, float distance) {
    return mix(trg_view.fog.rgb, color, exp2(-distance * trg_view.fog.w));
}
