// Running sums across a workgroup, with no subgroup operations. Define TRG_SUM_THREADS, a multiple of 16, first.
#define TRG_SUM_TEAM 16u

shared uvec2 trg_addends[TRG_SUM_THREADS], trg_team_sums[TRG_SUM_THREADS / TRG_SUM_TEAM];

// Every thread calls it together, with a barrier before they call it again.
uvec2 trg_sum_of_earlier_threads(uvec2 addend) {
    uint thread = gl_LocalInvocationIndex, team = thread / TRG_SUM_TEAM;
    trg_addends[thread] = addend;
    barrier();
    uvec2 sum = uvec2(0u);
    for (uint other = team * TRG_SUM_TEAM; other < thread; other++)
        sum += trg_addends[other];
    if (thread % TRG_SUM_TEAM == TRG_SUM_TEAM - 1u)
        trg_team_sums[team] = sum + addend;
    barrier();
    for (uint other = 0u; other < team; other++)
        sum += trg_team_sums[other];
    return sum;
}

// After that call.
uvec2 trg_sum_of_all_threads() {
    uvec2 sum = uvec2(0u);
    for (uint team = 0u; team < TRG_SUM_THREADS / TRG_SUM_TEAM; team++)
        sum += trg_team_sums[team];
    return sum;
}
