throng_compile_stage(TARGET throng SYMBOL trg_tiles_vert SOURCE draw/tilemap/tiles.vert)
throng_compile_stage(TARGET throng SYMBOL trg_tiles_frag SOURCE draw/tilemap/tiles.frag)
throng_compile_stage(TARGET throng SYMBOL trg_tiles_bake_comp SOURCE draw/tilemap/bake.comp)
throng_compile_stage(TARGET throng SYMBOL trg_tiles_overview_comp SOURCE draw/tilemap/overview.comp)
