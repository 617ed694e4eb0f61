foreach(stage vert frag)
    throng_compile_stage(TARGET throng SYMBOL trg_lines_${stage} SOURCE draw/lines/lines.${stage})
    throng_compile_stage(TARGET throng SYMBOL trg_segments_${stage} SOURCE draw/lines/lines.${stage}
                         DEFINES TRG_PLAIN_SEGMENTS)
endforeach()
