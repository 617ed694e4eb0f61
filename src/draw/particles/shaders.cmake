throng_compile_stage(TARGET throng SYMBOL trg_simulate_comp SOURCE draw/particles/simulate.comp)
throng_compile_stage(TARGET throng SYMBOL trg_particles_vert SOURCE draw/particles/particles.vert)
throng_compile_stage(TARGET throng SYMBOL trg_particles_frag SOURCE draw/particles/particles.frag)
