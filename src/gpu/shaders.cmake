foreach(stage vert frag)
    throng_compile_stage(TARGET throng SYMBOL trg_premultiply_${stage} SOURCE gpu/premultiply.${stage})
endforeach()
