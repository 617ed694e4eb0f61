// A pool of threads that share one loop at a time with the caller.
#ifndef TRG_BASE_WORKERS_H
#define TRG_BASE_WORKERS_H

#include "base/heap.h"

typedef struct trg_workers trg_workers;
typedef void (*trg_job)(void *user, uint32_t index);

// `threads` counts the caller's, and is at least 2. NULL when memory or threads are exhausted.
trg_workers *trg_workers_create(trg_heap *heap, uint32_t threads);

// NULL is allowed.
void trg_workers_destroy(trg_workers *workers);

// Runs `job` for each index below `count` and returns when all are done. With NULL workers, runs them here.
void trg_workers_run(trg_workers *workers, uint32_t count, trg_job job, void *user);

#endif
