// Lets one header declare a struct for both C and GLSL. Blocks of constants hold only vectors and matrices,
// and storage buffers only scalars or only vectors, so that neither language pads them.
#ifndef TRG_GPU_TYPES_SHARED_H
#define TRG_GPU_TYPES_SHARED_H

#ifdef TRG_GLSL
#define uint32_t uint
#define trg_vec4 vec4
#define trg_uvec4 uvec4
#define trg_mat4 mat4
#define TRG_STRUCT(name) struct name
#else
#include <stdint.h>
typedef float trg_vec4[4];
typedef uint32_t trg_uvec4[4];
typedef float trg_mat4[16];
#define TRG_STRUCT(name)                                                                                     \
    typedef struct name name;                                                                                \
    struct name
#endif

#endif
