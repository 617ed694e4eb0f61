foreach(stage vert frag)
    throng_compile_stage(TARGET throng SYMBOL trg_lines_${stage} SOURCE draw/lines/lines.${stage})
    throng_compile_stage(TARGET throng SYMBOL trg_segments_${stage} SOURCE draw/lines/lines.${stage}
                         DEFINES TRG_PLAIN_SEGMENTS)
endforeach()
throng_compile_stage(TARGET throng SYMBOL trg_flat_segments_vert SOURCE draw/lines/lines.vert
                     DEFINES TRG_PLAIN_SEGMENTS TRG_FLAT_SEGMENTS)
throng_compile_stage(TARGET throng SYMBOL trg_flat_segments_frag SOURCE draw/lines/flat.frag
                     DEFINES TRG_PLAIN_SEGMENTS TRG_FLAT_SEGMENTS)
