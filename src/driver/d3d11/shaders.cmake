throng_compile_stage(TARGET throng SYMBOL trg_clear_vert SOURCE driver/d3d11/clear.vert)
throng_compile_stage(TARGET throng SYMBOL trg_clear_frag SOURCE driver/d3d11/clear.frag)
throng_compile_stage(TARGET throng SYMBOL trg_clear_data_frag SOURCE driver/d3d11/clear.frag DEFINES DATA)
