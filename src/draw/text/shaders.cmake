throng_compile_stage(TARGET throng SYMBOL trg_text_vert SOURCE draw/text/text.vert)
throng_compile_stage(TARGET throng SYMBOL trg_text_frag SOURCE draw/text/text.frag)
