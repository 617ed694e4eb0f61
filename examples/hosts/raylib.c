// Throng between raylib's BeginMode3D and EndMode3D, with raylib's camera: raylib [OUT.png]
#include <raylib.h>
#include <rlgl.h>

#include "crowd.h"

static void draw_crowd(throng_context *gpu, throng_scene *crowd) {
    const Matrix view = rlGetMatrixModelview(), projection = rlGetMatrixProjection();
    const throng_camera camera = throng_camera_from(
        &(throng_matrices){&view, &projection, THRONG_DEPTH_MINUS_ONE_TO_ONE, .transposed = true});
    throng_opengl_use(gpu, NULL);
    throng_scene_draw(crowd, &camera);
    throng_frame_end(gpu);
}

int main(int argc, char **argv) {
    SetTraceLogLevel(LOG_WARNING);
    InitWindow(WIDTH, HEIGHT, "Throng in raylib");
    throng_error error = {0};
    throng_context *gpu = throng_opengl_attach(NULL, NULL, &error);
    throng_scene *crowd = make_crowd(gpu);
    const float wall[] = WALL;
    for (int frame = 1; crowd && !WindowShouldClose(); frame++) {
        BeginDrawing();
        ClearBackground((Color)SKY_COLOR);
        BeginMode3D((Camera3D){.position = EYE, .up = {0, 1, 0}, .fovy = FOV_DEGREES});
        draw_crowd(gpu, crowd);
        DrawCube((Vector3){0, wall[3] / 2, 0}, wall[2] - wall[0], wall[3], 0, (Color)WALL_COLOR);
        EndMode3D();
        if (argc > 1 && frame == SAVED_FRAME) {
            const Image picture = LoadImageFromScreen();
            save_picture(argv[1], picture.data, false, &error);
            UnloadImage(picture);
            break;
        }
        DrawFPS(8, 8);
        EndDrawing();
    }
    const int status = leave(gpu, &error);
    CloseWindow();
    return status;
}
