#version 450
#extension GL_GOOGLE_include_directive : require
#include "scene/shade/impostor_vertex.glsl"
