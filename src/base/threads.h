// Threads, and the lock and conditions that they share.
#ifndef TRG_BASE_THREADS_H
#define TRG_BASE_THREADS_H

#include <stdbool.h>

#ifdef _WIN32
#include <windows.h>
typedef SRWLOCK trg_lock;
typedef CONDITION_VARIABLE trg_condition;
typedef HANDLE trg_thread_handle;
#else
#include <pthread.h>
typedef pthread_mutex_t trg_lock;
typedef pthread_cond_t trg_condition;
typedef pthread_t trg_thread_handle;
#endif

typedef struct trg_thread {
    void (*run)(void *user);
    void *user;
    trg_thread_handle handle;
} trg_thread;

// Calls `run` on a new thread. The struct stays where it is until it is joined.
bool trg_thread_start(trg_thread *thread);
void trg_thread_join(trg_thread *thread);

void trg_lock_create(trg_lock *lock);
void trg_lock_destroy(trg_lock *lock);
void trg_lock_take(trg_lock *lock);
void trg_lock_release(trg_lock *lock);

void trg_condition_create(trg_condition *condition);
void trg_condition_destroy(trg_condition *condition);
// May return though nobody woke it.
void trg_condition_wait(trg_condition *condition, trg_lock *lock);
void trg_condition_wake_all(trg_condition *condition);

#endif
