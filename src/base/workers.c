#include "base/workers.h"

#include "base/threads.h"

struct trg_workers {
    trg_heap *heap;
    trg_lock lock;
    trg_condition work_posted, work_done;
    trg_job job;
    void *user;
    uint32_t next, count, unfinished;
    bool quitting;
    uint32_t thread_count;
    trg_thread threads[];
};

// Called and returns with the lock held.
static void run_posted_jobs(trg_workers *workers) {
    while (workers->next < workers->count) {
        const uint32_t index = workers->next++;
        trg_lock_release(&workers->lock);
        workers->job(workers->user, index);
        trg_lock_take(&workers->lock);
        if (--workers->unfinished == 0)
            trg_condition_wake_all(&workers->work_done);
    }
}

static void worker_main(void *argument) {
    trg_workers *workers = argument;
    trg_lock_take(&workers->lock);
    for (run_posted_jobs(workers); !workers->quitting; run_posted_jobs(workers))
        trg_condition_wait(&workers->work_posted, &workers->lock);
    trg_lock_release(&workers->lock);
}

trg_workers *trg_workers_create(trg_heap *heap, uint32_t threads) {
    trg_workers *workers = trg_allocate_zeroed(heap, 1, sizeof *workers + threads * sizeof(trg_thread));
    if (!workers)
        return NULL;
    workers->heap = heap;
    trg_lock_create(&workers->lock);
    trg_condition_create(&workers->work_posted);
    trg_condition_create(&workers->work_done);
    for (; workers->thread_count + 1 < threads; workers->thread_count++) {
        trg_thread *thread = &workers->threads[workers->thread_count];
        *thread = (trg_thread){.run = worker_main, .user = workers};
        if (!trg_thread_start(thread)) {
            trg_workers_destroy(workers);
            return NULL;
        }
    }
    return workers;
}

void trg_workers_destroy(trg_workers *workers) {
    if (!workers)
        return;
    trg_lock_take(&workers->lock);
    workers->quitting = true;
    trg_condition_wake_all(&workers->work_posted);
    trg_lock_release(&workers->lock);
    for (uint32_t i = 0; i < workers->thread_count; i++)
        trg_thread_join(&workers->threads[i]);
    trg_condition_destroy(&workers->work_done);
    trg_condition_destroy(&workers->work_posted);
    trg_lock_destroy(&workers->lock);
    trg_free(workers->heap, workers);
}

void trg_workers_run(trg_workers *workers, uint32_t count, trg_job job, void *user) {
    if (!workers || count < 2) {
        for (uint32_t i = 0; i < count; i++)
            job(user, i);
        return;
    }
    trg_lock_take(&workers->lock);
    workers->job = job;
    workers->user = user;
    workers->next = 0;
    workers->count = workers->unfinished = count;
    trg_condition_wake_all(&workers->work_posted);
    run_posted_jobs(workers);
    while (workers->unfinished > 0)
        trg_condition_wait(&workers->work_done, &workers->lock);
    trg_lock_release(&workers->lock);
}
