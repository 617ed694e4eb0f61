#include "base/threads.h"

static void *run(void *argument) {
    const trg_thread *thread = argument;
    thread->run(thread->user);
    return NULL;
}

bool trg_thread_start(trg_thread *thread) {
    return pthread_create(&thread->handle, NULL, run, thread) == 0;
}

void trg_thread_join(trg_thread *thread) {
    pthread_join(thread->handle, NULL);
}

void trg_lock_create(trg_lock *lock) {
    pthread_mutex_init(lock, NULL);
}

void trg_lock_destroy(trg_lock *lock) {
    pthread_mutex_destroy(lock);
}

void trg_lock_take(trg_lock *lock) {
    pthread_mutex_lock(lock);
}

void trg_lock_release(trg_lock *lock) {
    pthread_mutex_unlock(lock);
}

void trg_condition_create(trg_condition *condition) {
    pthread_cond_init(condition, NULL);
}

void trg_condition_destroy(trg_condition *condition) {
    pthread_cond_destroy(condition);
}

void trg_condition_wait(trg_condition *condition, trg_lock *lock) {
    pthread_cond_wait(condition, lock);
}

void trg_condition_wake_all(trg_condition *condition) {
    pthread_cond_broadcast(condition);
}
