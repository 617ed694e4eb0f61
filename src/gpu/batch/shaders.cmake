throng_compile_stage(TARGET throng SYMBOL trg_unlit_vert SOURCE gpu/batch/unlit.vert)
throng_compile_stage(TARGET throng SYMBOL trg_unlit_frag SOURCE gpu/batch/unlit.frag)
throng_compile_stage(TARGET throng SYMBOL trg_unlit_masked_frag SOURCE gpu/batch/unlit.frag DEFINES MASKED)
throng_compile_stage(TARGET throng SYMBOL trg_repeat_comp SOURCE gpu/batch/repeat.comp)
