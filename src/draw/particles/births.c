// The record of an emitter's births, as time passes.
#include <math.h>
#include <string.h>

#include "draw/particles/emitter.h"

void trg_brood_skip(trg_brood *brood, uint64_t count) {
    brood->count -= count;
    brood->serial += (uint32_t)count;
    brood->time += brood->interval * (double)count;
    for (int i = 0; i < 3; i++)
        brood->start[i] += brood->step[i] * (double)count;
}

static uint64_t born_by(const trg_brood *brood, double time) {
    if (time < brood->time)
        return 0;
    const double steps = brood->interval > 0 ? (time - brood->time) / brood->interval : INFINITY;
    return steps < (double)brood->count ? TRG_MIN((uint64_t)steps + 1, brood->count) : brood->count;
}

static uint64_t count_born_by(const trg_emitter *emitter, double time) {
    uint64_t count = 0;
    for (size_t i = emitter->oldest; i < emitter->end && emitter->broods[i].time <= time; i++)
        count += born_by(&emitter->broods[i], time);
    return count;
}

static void forget_oldest(trg_emitter *emitter, uint64_t count) {
    emitter->count -= (uint32_t)count;
    while (count > 0) {
        trg_brood *brood = &emitter->broods[emitter->oldest];
        const uint64_t taken = TRG_MIN(count, brood->count);
        trg_brood_skip(brood, taken);
        emitter->oldest += brood->count == 0;
        count -= taken;
    }
}

// For one more brood, which brings the particles to `total`.
static throng_result make_room(throng_context *context, trg_emitter *emitter, uint64_t total) {
    if (total > THRONG_MAX_PARTICLES)
        return TRG_REPORT(context, THRONG_ERROR_LIMIT,
                          "%llu particles in one emitter are past the limit of %d", (unsigned long long)total,
                          THRONG_MAX_PARTICLES);
    const size_t kept = emitter->end - emitter->oldest;
    if (emitter->oldest > kept) {
        memmove(emitter->broods, emitter->broods + emitter->oldest, kept * sizeof *emitter->broods);
        emitter->oldest = 0;
        emitter->end = kept;
    }
    if (!TRG_RESERVE(trg_context_heap(context, THRONG_MEMORY_INSTANCES), emitter->broods, emitter->end + 1))
        return TRG_REPORT(context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for an emitter's births");
    return THRONG_OK;
}

// The `count` particles that the flow gives in the next `seconds`, on the way to `to`.
static trg_brood flow(const trg_emitter *emitter, uint64_t count, double seconds, const float to[3]) {
    if (count == 0)
        return (trg_brood){0};
    const double interval = 1 / (double)emitter->rate, wait = fmin((1 - emitter->owed) * interval, seconds);
    trg_brood brood = {count, emitter->flowed, .time = emitter->time + wait, .interval = interval};
    for (int i = 0; i < 3; i++) {
        const double velocity = ((double)to[i] - emitter->position[i]) / seconds;
        brood.start[i] = emitter->position[i] + velocity * wait;
        brood.step[i] = velocity * interval;
        brood.velocity[i] =
            (float)fmax(fmin(velocity * emitter->inherit, TRG_MAX_PARTICLE_VALUE), -TRG_MAX_PARTICLE_VALUE);
        brood.direction[i] = emitter->direction[i];
    }
    return brood;
}

static bool same_point(const float a[3], const float b[3]) {
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

throng_result throng_emitter_advance(throng_context *context, throng_emitter emitter, double seconds,
                                     const float to[3]) {
    trg_emitter *its;
    TRG_TRY(trg_emitter_find(context, emitter, &its));
    if (!(seconds >= 0 && seconds <= TRG_MAX_PARTICLE_VALUE))
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "an emitter cannot advance by %g seconds, only by 0 to %g", seconds,
                          TRG_MAX_PARTICLE_VALUE);
    to = to ? to : its->position;
    TRG_TRY(trg_check_particle_values(context, "destination", to, 3, -TRG_MAX_PARTICLE_VALUE));

    const double owed = its->owed + its->rate * seconds, now = its->time + seconds;
    const double expired_by = now - its->rules.lifetime_speed[1];
    const uint64_t born = (uint64_t)owed, expired = seconds > 0 ? count_born_by(its, expired_by) : 0;
    trg_brood brood = flow(its, born, seconds, to);
    trg_brood_skip(&brood, born_by(&brood, expired_by));
    if (brood.count > 0)
        TRG_TRY(make_room(context, its, its->count - expired + brood.count));

    forget_oldest(its, expired);
    const bool still = same_point(to, its->position);
    its->steady = its->steady && still && its->oldest < its->end;
    if (its->steady) {
        its->broods[its->end - 1].count += brood.count;
    } else if (brood.count > 0) {
        its->broods[its->end++] = brood;
        its->steady = still;
    }
    its->count += (uint32_t)brood.count;
    its->flowed += (uint32_t)born;
    its->owed = owed - (double)born;
    its->time = now;
    memmove(its->position, to, sizeof its->position);
    its->simulated = its->simulated && seconds == 0;
    return THRONG_OK;
}

throng_result throng_emitter_burst(throng_context *context, throng_emitter emitter,
                                   const throng_burst *burst) {
    trg_emitter *its;
    TRG_TRY(trg_emitter_find(context, emitter, &its));
    if (!burst)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "the burst is NULL");
    TRG_TRY(trg_check_particle_values(context, "burst offset", burst->offset, 3, -TRG_MAX_PARTICLE_VALUE));
    TRG_TRY(
        trg_check_particle_values(context, "burst velocity", burst->velocity, 3, -TRG_MAX_PARTICLE_VALUE));
    if (burst->count == 0)
        return THRONG_OK;
    TRG_TRY(make_room(context, its, (uint64_t)its->count + burst->count));
    trg_brood *brood = &its->broods[its->end++];
    *brood = (trg_brood){burst->count, .burst = ++its->bursts, .time = its->time, .tint = burst->tint};
    for (int i = 0; i < 3; i++) {
        brood->start[i] = (double)its->position[i] + burst->offset[i];
        brood->velocity[i] = burst->velocity[i];
        brood->direction[i] = its->direction[i];
    }
    its->count += burst->count;
    its->steady = its->simulated = false;
    return THRONG_OK;
}

throng_result throng_emitter_set_rate(throng_context *context, throng_emitter emitter, float rate) {
    trg_emitter *its;
    TRG_TRY(trg_emitter_find(context, emitter, &its));
    TRG_TRY(trg_check_particle_values(context, "rate", &rate, 1, 0));
    its->steady = its->steady && rate == its->rate;
    its->rate = rate;
    return THRONG_OK;
}

throng_result throng_emitter_set_direction(throng_context *context, throng_emitter emitter,
                                           const float direction[3]) {
    trg_emitter *its;
    TRG_TRY(trg_emitter_find(context, emitter, &its));
    if (!direction)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "the emitter's direction is NULL");
    TRG_TRY(trg_check_particle_values(context, "direction", direction, 3, -TRG_MAX_PARTICLE_VALUE));
    trg_emitter_aim(its, direction);
    its->steady = its->steady && its->oldest < its->end &&
                  same_point(its->direction, its->broods[its->end - 1].direction);
    return THRONG_OK;
}
