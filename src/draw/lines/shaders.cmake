throng_compile_stage(TARGET throng SYMBOL trg_lines_vert SOURCE draw/lines/lines.vert)
throng_compile_stage(TARGET throng SYMBOL trg_lines_frag SOURCE draw/lines/lines.frag)
