// What a user's shading can declare, in either stage. docs/shaders.md describes it.
// The includer defines TRG_VARYING as `in` or `out`, and TRG_SLOT as the index of the attributes.
#include "gpu/shading_shared.h"

#define THRONG_UNIFORMS TRG_CONSTANTS(TRG_CUSTOM_CONSTANTS) ThrongUniforms
#define THRONG_TEXTURE(slot) TRG_TEXTURE(TRG_CUSTOM_TEXTURES + slot)
#define THRONG_VARYING(slot) layout(location = 8 + slot) TRG_VARYING
#define THRONG_ATTRIBUTES(Type)                                                                              \
    TRG_STORAGE(TRG_CUSTOM_STORAGE) readonly buffer ThrongAttributes {                                       \
        Type trg_attributes[];                                                                               \
    };                                                                                                       \
    Type throng_attributes() {                                                                               \
        return trg_attributes[TRG_SLOT];                                                                     \
    }
