// Orders one tile by one digit, in shared memory. Teams of 16 threads each take a stretch of the tile, 16 pairs
// a round. They need not be subgroups: only barriers order their steps.
#include "gpu/sort/common.glsl"
#define TRG_SUM_THREADS THREADS
#include "gpu/sums.glsl"

#define TEAM 16u
#define TEAMS (THREADS / TEAM)

// First a word for each team and digit: above, how often the team met the digit in earlier rounds; below, a bit
// for each member that holds it now. Then the ordered keys, and after them the values.
shared uint table[TEAMS * TRG_SORT_DIGITS];

uint own_keys[EACH], own_values[EACH];

// Where in the tile this thread's pair of a round lies.
uint own_place(uint turn) {
    return (gl_LocalInvocationIndex / TEAM * EACH + turn) * TEAM + gl_LocalInvocationIndex % TEAM;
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
    uvec2 starts = trg_sum_of_earlier_threads(uvec2(in_tile, total));
    trg_addends[thread].x = starts.x;
    barrier();
    for (uint i = 0u; i < EACH; i++) {
        uint digit = digit_of(own_keys[i], shift);
        places[i] += trg_addends[digit].x + table[row + digit];
    }
    barrier();
    for (uint i = 0u; i < EACH; i++) {
        table[places[i]] = own_keys[i];
        table[TRG_SORT_TILE + places[i]] = own_values[i];
    }
    barrier();
    return starts;
}
