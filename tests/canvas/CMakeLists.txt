throng_add_tests(scene-helpers)
foreach(stage vert frag)
    throng_compile_stage(TARGET canvas_canvas SYMBOL boxes_${stage} SOURCE boxes.${stage})
endforeach()
