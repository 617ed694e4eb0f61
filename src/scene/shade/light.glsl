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
    return trg_view.horizon.rgb + trg_view.sky.rgb * up;
}

// GGX with Smith's joint visibility, times pi: a light of 1 makes matt white show as 1.
float trg_highlight(float roughness, float n_h, float n_v, float n_l) {
    float a = max(roughness * roughness, 0.004), a2 = a * a;
    float d = n_h * n_h * (a2 - 1.0) + 1.0;
    return 0.5 * a2 / (d * d * max(mix(2.0 * n_l * n_v, n_l + n_v, a), 1e-4));
}

float trg_fifth_power(float x) {
    return (x * x) * (x * x) * x;
}

vec3 trg_lit(ThrongSurface surface) {
    vec3 n = surface.normal, to_eye = surface.to_eye;
    float n_l = dot(n, trg_view.to_sun.xyz), facing = dot(n, to_eye), n_v = clamp(facing, 0.0, 1.0);
    vec3 diffuse = surface.color.rgb * (1.0 - surface.metallic);
    vec3 head_on = mix(vec3(0.04), surface.color.rgb, surface.metallic);

    vec3 sun = vec3(0.0);
    if (n_l > 0.0) {
        // The halfway direction is the sum of two unit vectors, so its cosines follow from theirs.
        vec3 halfway = to_eye + trg_view.to_sun.xyz;
        float length2 = max(dot(halfway, halfway), 1e-12), scale = inversesqrt(length2);
        vec3 fresnel = mix(head_on, vec3(1.0), trg_fifth_power(1.0 - 0.5 * length2 * scale));
        float shine = trg_highlight(surface.roughness, clamp((n_l + facing) * scale, 0.0, 1.0), n_v, n_l);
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
