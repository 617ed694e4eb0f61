// All of Throng, except the headers that need a graphics API's own.
#ifndef THRONG_THRONG_H
#define THRONG_THRONG_H

#include <throng/animation.h>
#include <throng/assets.h>
#include <throng/atlas.h>
#include <throng/base.h>
#include <throng/batch.h>
#include <throng/buffer.h>
#include <throng/camera.h>
#include <throng/canvas.h>
#include <throng/context.h>
#include <throng/cull.h>
#include <throng/d3d11.h>
#include <throng/feed.h>
#include <throng/files.h>
#include <throng/fonts.h>
#include <throng/host.h>
#include <throng/lines.h>
#include <throng/model.h>
#include <throng/opengl.h>
#include <throng/particles.h>
#include <throng/pick.h>
#include <throng/query.h>
#include <throng/scene.h>
#include <throng/shader.h>
#include <throng/shading.h>
#include <throng/shadows.h>
#include <throng/sprites.h>
#include <throng/target.h>
#include <throng/text.h>
#include <throng/texture.h>
#include <throng/tiled.h>
#include <throng/tilemap.h>
#include <throng/window.h>

#endif
