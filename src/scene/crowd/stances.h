// Turns what instances play into stances, so that the vertex stage neither counts time nor searches.
#ifndef TRG_SCENE_CROWD_STANCES_H
#define TRG_SCENE_CROWD_STANCES_H

#include <throng/scene.h>

// Follows the pages' commits and the feeds' imports. Afterwards each page with a skinned model has its
// stances for the scene's time; those that have not changed cost nothing.
throng_result trg_crowd_commit(throng_scene *scene);

#endif
