#include "base/workers.h"

#include <pthread.h>

struct trg_workers {
    trg_heap *heap;
    pthread_mutex_t lock;
    pthread_cond_t work_posted, work_done;
    trg_job job;
    void *user;
    uint32_t next, count, unfinished;
    bool quitting;
    uint32_t thread_count;
    pthread_t threads[];
};

// Called and returns with the lock held.
static void run_posted_jobs(trg_workers *workers) {
    while (workers->next < workers->count) {
        const uint32_t index = workers->next++;
        pthread_mutex_unlock(&workers->lock);
        workers->job(workers->user, index);
        pthread_mutex_lock(&workers->lock);
        if (--workers->unfinished == 0)
            pthread_cond_signal(&workers->work_done);
    }
}

static void *worker_main(void *argument) {
    trg_workers *workers = argument;
    pthread_mutex_lock(&workers->lock);
    for (run_posted_jobs(workers); !workers->quitting; run_posted_jobs(workers))
        pthread_cond_wait(&workers->work_posted, &workers->lock);
    pthread_mutex_unlock(&workers->lock);
    return NULL;
}

trg_workers *trg_workers_create(trg_heap *heap, uint32_t threads) {
    trg_workers *workers = trg_allocate_zeroed(heap, 1, sizeof *workers + threads * sizeof(pthread_t));
    if (!workers)
        return NULL;
    workers->heap = heap;
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->work_posted, NULL);
    pthread_cond_init(&workers->work_done, NULL);
    for (; workers->thread_count + 1 < threads; workers->thread_count++) {
        if (pthread_create(&workers->threads[workers->thread_count], NULL, worker_main, workers) != 0) {
            trg_workers_destroy(workers);
            return NULL;
        }
    }
    return workers;
}

void trg_workers_destroy(trg_workers *workers) {
    if (!workers)
        return;
    pthread_mutex_lock(&workers->lock);
    workers->quitting = true;
    pthread_cond_broadcast(&workers->work_posted);
    pthread_mutex_unlock(&workers->lock);
    for (uint32_t i = 0; i < workers->thread_count; i++)
        pthread_join(workers->threads[i], NULL);
    pthread_cond_destroy(&workers->work_done);
    pthread_cond_destroy(&workers->work_posted);
    pthread_mutex_destroy(&workers->lock);
    trg_free(workers->heap, workers);
}

void trg_workers_run(trg_workers *workers, uint32_t count, trg_job job, void *user) {
    if (!workers || count < 2) {
        for (uint32_t i = 0; i < count; i++)
            job(user, i);
        return;
    }
    pthread_mutex_lock(&workers->lock);
    workers->job = job;
    workers->user = user;
    workers->next = 0;
    workers->count = workers->unfinished = count;
    pthread_cond_broadcast(&workers->work_posted);
    run_posted_jobs(workers);
    while (workers->unfinished > 0)
        pthread_cond_wait(&workers->work_done, &workers->lock);
    pthread_mutex_unlock(&workers->lock);
}
