// The OpenGL functions that are looked up at run time, each with its name as its type spells it.
#ifndef TRG_DRIVER_OPENGL_FUNCTIONS_H
#define TRG_DRIVER_OPENGL_FUNCTIONS_H

#ifdef _WIN32
#include "driver/opengl/windows/system.h"
#else
#include "driver/opengl/posix/system.h"
#endif

#include <GL/glcorearb.h>

// clang-format off
#define TRG_GL_FUNCTIONS(X) \
    X(GetString, GETSTRING) X(GetStringi, GETSTRINGI) X(GetIntegerv, GETINTEGERV) \
    X(GetInteger64v, GETINTEGER64V) X(GetFloatv, GETFLOATV) X(GetIntegeri_v, GETINTEGERI_V) \
    X(GetInteger64i_v, GETINTEGER64I_V) X(GetFloati_v, GETFLOATI_V) X(GetDoublei_v, GETDOUBLEI_V) \
    X(GetBooleani_v, GETBOOLEANI_V) X(GetPointerv, GETPOINTERV) X(IsEnabled, ISENABLED) \
    X(IsEnabledi, ISENABLEDI) X(Enable, ENABLE) X(Disable, DISABLE) X(Enablei, ENABLEI) \
    X(Disablei, DISABLEI) X(DebugMessageCallback, DEBUGMESSAGECALLBACK) \
    X(CreateBuffers, CREATEBUFFERS) X(DeleteBuffers, DELETEBUFFERS) X(IsBuffer, ISBUFFER) \
    X(NamedBufferStorage, NAMEDBUFFERSTORAGE) X(MapNamedBufferRange, MAPNAMEDBUFFERRANGE) \
    X(GetNamedBufferParameteri64v, GETNAMEDBUFFERPARAMETERI64V) \
    X(CopyNamedBufferSubData, COPYNAMEDBUFFERSUBDATA) X(ClearNamedBufferSubData, CLEARNAMEDBUFFERSUBDATA) \
    X(BindBuffer, BINDBUFFER) X(BindBufferBase, BINDBUFFERBASE) X(BindBufferRange, BINDBUFFERRANGE) \
    X(CreateTextures, CREATETEXTURES) X(DeleteTextures, DELETETEXTURES) X(IsTexture, ISTEXTURE) \
    X(TextureStorage2D, TEXTURESTORAGE2D) X(TextureSubImage2D, TEXTURESUBIMAGE2D) \
    X(GetTextureSubImage, GETTEXTURESUBIMAGE) X(GetTextureParameteriv, GETTEXTUREPARAMETERIV) \
    X(GetTextureLevelParameteriv, GETTEXTURELEVELPARAMETERIV) X(TextureParameteriv, TEXTUREPARAMETERIV) \
    X(CopyImageSubData, COPYIMAGESUBDATA) X(ActiveTexture, ACTIVETEXTURE) X(BindTexture, BINDTEXTURE) \
    X(BindTextureUnit, BINDTEXTUREUNIT) X(PixelStorei, PIXELSTOREI) X(CreateSamplers, CREATESAMPLERS) \
    X(DeleteSamplers, DELETESAMPLERS) X(SamplerParameteri, SAMPLERPARAMETERI) \
    X(SamplerParameterf, SAMPLERPARAMETERF) X(BindSampler, BINDSAMPLER) \
    X(TextureStorage2DMultisample, TEXTURESTORAGE2DMULTISAMPLE) \
    X(CreateRenderbuffers, CREATERENDERBUFFERS) X(DeleteRenderbuffers, DELETERENDERBUFFERS) \
    X(NamedRenderbufferStorageMultisample, NAMEDRENDERBUFFERSTORAGEMULTISAMPLE) \
    X(CreateFramebuffers, CREATEFRAMEBUFFERS) X(DeleteFramebuffers, DELETEFRAMEBUFFERS) \
    X(NamedFramebufferTexture, NAMEDFRAMEBUFFERTEXTURE) \
    X(NamedFramebufferRenderbuffer, NAMEDFRAMEBUFFERRENDERBUFFER) \
    X(NamedFramebufferDrawBuffers, NAMEDFRAMEBUFFERDRAWBUFFERS) X(ClearBufferuiv, CLEARBUFFERUIV) \
    X(CheckNamedFramebufferStatus, CHECKNAMEDFRAMEBUFFERSTATUS) \
    X(CheckFramebufferStatus, CHECKFRAMEBUFFERSTATUS) \
    X(GetFramebufferAttachmentParameteriv, GETFRAMEBUFFERATTACHMENTPARAMETERIV) \
    X(BindFramebuffer, BINDFRAMEBUFFER) X(BlitNamedFramebuffer, BLITNAMEDFRAMEBUFFER) \
    X(ClearColor, CLEARCOLOR) X(ClearDepth, CLEARDEPTH) X(Clear, CLEAR) X(GetDoublev, GETDOUBLEV) X(CreateShader, CREATESHADER) X(DeleteShader, DELETESHADER) \
    X(ShaderSource, SHADERSOURCE) X(CompileShader, COMPILESHADER) X(GetShaderiv, GETSHADERIV) \
    X(GetShaderInfoLog, GETSHADERINFOLOG) X(CreateProgram, CREATEPROGRAM) X(DeleteProgram, DELETEPROGRAM) \
    X(IsProgram, ISPROGRAM) X(AttachShader, ATTACHSHADER) X(LinkProgram, LINKPROGRAM) \
    X(GetProgramiv, GETPROGRAMIV) X(GetProgramInfoLog, GETPROGRAMINFOLOG) X(UseProgram, USEPROGRAM) \
    X(CreateVertexArrays, CREATEVERTEXARRAYS) X(DeleteVertexArrays, DELETEVERTEXARRAYS) \
    X(BindVertexArray, BINDVERTEXARRAY) X(EnableVertexArrayAttrib, ENABLEVERTEXARRAYATTRIB) \
    X(VertexArrayAttribFormat, VERTEXARRAYATTRIBFORMAT) \
    X(VertexArrayAttribIFormat, VERTEXARRAYATTRIBIFORMAT) \
    X(VertexArrayAttribBinding, VERTEXARRAYATTRIBBINDING) \
    X(VertexArrayBindingDivisor, VERTEXARRAYBINDINGDIVISOR) \
    X(VertexArrayVertexBuffer, VERTEXARRAYVERTEXBUFFER) \
    X(VertexArrayElementBuffer, VERTEXARRAYELEMENTBUFFER) X(ClipControl, CLIPCONTROL) \
    X(ViewportIndexedf, VIEWPORTINDEXEDF) X(ScissorIndexed, SCISSORINDEXED) \
    X(DepthRangeIndexed, DEPTHRANGEINDEXED) X(DepthFunc, DEPTHFUNC) X(DepthMask, DEPTHMASK) \
    X(CullFace, CULLFACE) X(FrontFace, FRONTFACE) X(PolygonMode, POLYGONMODE) \
    X(ProvokingVertex, PROVOKINGVERTEX) X(ColorMaski, COLORMASKI) \
    X(BlendFuncSeparatei, BLENDFUNCSEPARATEI) X(BlendEquationSeparatei, BLENDEQUATIONSEPARATEI) \
    X(PauseTransformFeedback, PAUSETRANSFORMFEEDBACK) X(ResumeTransformFeedback, RESUMETRANSFORMFEEDBACK) \
    X(DrawArraysInstancedBaseInstance, DRAWARRAYSINSTANCEDBASEINSTANCE) \
    X(DrawElementsInstancedBaseVertexBaseInstance, DRAWELEMENTSINSTANCEDBASEVERTEXBASEINSTANCE) \
    X(MultiDrawElementsIndirect, MULTIDRAWELEMENTSINDIRECT) X(DispatchCompute, DISPATCHCOMPUTE) \
    X(MemoryBarrier, MEMORYBARRIER) X(FenceSync, FENCESYNC) X(DeleteSync, DELETESYNC) \
    X(ClientWaitSync, CLIENTWAITSYNC) X(GenQueries, GENQUERIES) X(DeleteQueries, DELETEQUERIES) \
    X(QueryCounter, QUERYCOUNTER) X(GetQueryObjectui64v, GETQUERYOBJECTUI64V)
// clang-format on

typedef struct trg_gl_functions {
#define TRG_GL_DECLARE(name, upper) PFNGL##upper##PROC name;
    TRG_GL_FUNCTIONS(TRG_GL_DECLARE)
} trg_gl_functions;

#endif
