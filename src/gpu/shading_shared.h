// Where a user's shading binds its own resources, after those of the shader that it is part of.
#ifndef TRG_GPU_SHADING_SHARED_H
#define TRG_GPU_SHADING_SHARED_H

#define TRG_CUSTOM_CONSTANTS 2
#define TRG_CUSTOM_STORAGE 2
#define TRG_CUSTOM_TEXTURES 6

#endif
