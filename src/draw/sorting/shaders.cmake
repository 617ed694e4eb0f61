foreach(stage arrange depth_keys)
    throng_compile_stage(TARGET throng SYMBOL trg_${stage}_comp SOURCE draw/sorting/${stage}.comp)
endforeach()
