// Orders one tile by one digit, in shared memory. Teams of 16 threads each take a stretch of the tile, 16 pairs
// a round. They need not be subgroups: only barriers order their steps.
#include "gpu/sort/common.glsl"

#define TEAM 16u
#define TEAMS (THREADS / TEAM)

// First a word for each team and digit: above, how often the team met the digit in earlier rounds; below, a bit
// for each member that holds it now. Then the ordered keys, and after them the values.
shared uint table[TEAMS * TRG_SORT_DIGITS];
shared uvec2 addends[THREADS], team_sums[TEAMS];

uint own_keys[EACH], own_values[EACH];

// Where in the tile this thread's pair of a round lies.
uint own_place(uint turn) {
    return (gl_LocalInvocationIndex / TEAM * EACH + turn) * TEAM + gl_LocalInvocationIndex % TEAM;
}

uvec2 sum_of_earlier_threads(uvec2 addend) {
    uint thread = gl_LocalInvocationIndex, team = thread / TEAM;
    addends[thread] = addend;
    barrier();
    uvec2 sum = uvec2(0u);
    for (uint other = team * TEAM; other < thread; other++)
        sum += addends[other];
    if (thread % TEAM == TEAM - 1u)
        team_sums[team] = sum + addend;
    barrier();
    for (uint other = 0u; other < team; other++)
        sum += team_sums[other];
    return sum;
}

// Moves the threads' own pairs into `table`, stably ordered. Thread d gives how often digit d occurs among all
// pairs, and gets where that digit starts: x in the tile, y among all pairs.
uvec2 order_tile(uint shift, uint total) {
    uint thread = gl_LocalInvocationIndex, row = thread / TEAM * TRG_SORT_DIGITS, bit = 1u << thread % TEAM;
    for (uint team = 0u; team < TEAMS; team++)
        table[team * TRG_SORT_DIGITS + thread] = 0u;
    barrier();

    uint places[EACH];
    for (uint i = 0u; i < EACH; i++) {
        uint word = row + digit_of(own_keys[i], shift);
        atomicAdd(table[word], bit);
        barrier();
        uint seen = table[word];
        places[i] = (seen >> TEAM) + uint(bitCount(seen & (bit - 1u)));
        barrier();
        // Additions commute, so the next round may begin meanwhile.
        atomicAdd(table[word], (1u << TEAM) - bit);
    }
    barrier();

    uint in_tile = 0u;
    for (uint team = 0u; team < TEAMS; team++) {
        uint in_team = table[team * TRG_SORT_DIGITS + thread] >> TEAM;
        table[team * TRG_SORT_DIGITS + thread] = in_tile;
        in_tile += in_team;
    }
    uvec2 starts = sum_of_earlier_threads(uvec2(in_tile, total));
    addends[thread].x = starts.x;
    barrier();
    for (uint i = 0u; i < EACH; i++) {
        uint digit = digit_of(own_keys[i], shift);
        places[i] += addends[digit].x + table[row + digit];
    }
    barrier();
    for (uint i = 0u; i < EACH; i++) {
        table[places[i]] = own_keys[i];
        table[TRG_SORT_TILE + places[i]] = own_values[i];
    }
    barrier();
    return starts;
}
