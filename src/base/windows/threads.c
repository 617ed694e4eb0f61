#include "base/threads.h"

#include <process.h>

static unsigned __stdcall run(void *argument) {
    const trg_thread *thread = argument;
    thread->run(thread->user);
    return 0;
}

bool trg_thread_start(trg_thread *thread) {
    thread->handle =
        (HANDLE)_beginthreadex(NULL, 0, run, thread, 0, NULL); // NOLINT(performance-no-int-to-ptr)
    return thread->handle != NULL;
}

void trg_thread_join(trg_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

void trg_lock_create(trg_lock *lock) {
    InitializeSRWLock(lock);
}

void trg_lock_destroy(trg_lock *lock) {
    (void)lock;
}

void trg_lock_take(trg_lock *lock) {
    AcquireSRWLockExclusive(lock);
}

void trg_lock_release(trg_lock *lock) {
    ReleaseSRWLockExclusive(lock);
}

void trg_condition_create(trg_condition *condition) {
    InitializeConditionVariable(condition);
}

void trg_condition_destroy(trg_condition *condition) {
    (void)condition;
}

void trg_condition_wait(trg_condition *condition, trg_lock *lock) {
    SleepConditionVariableSRW(condition, lock, INFINITE, 0);
}

void trg_condition_wake_all(trg_condition *condition) {
    WakeAllConditionVariable(condition);
}
