// Errors, allocation hooks and strided arrays: what every other header builds on.
#ifndef THRONG_BASE_H
#define THRONG_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum throng_result {
    THRONG_OK = 0,
    THRONG_ERROR_ARGUMENT,      // a value is missing, not finite or out of range
    THRONG_ERROR_STALE_HANDLE,  // the handle is null, was destroyed, or belongs to another owner
    THRONG_ERROR_LIMIT,         // past a stated limit
    THRONG_ERROR_OUT_OF_MEMORY, // on the CPU or the GPU
    THRONG_ERROR_NO_DRIVER,     // no graphics driver, device or display could be opened
    THRONG_ERROR_UNSUPPORTED,   // a device feature or file extension that is needed is not there
    THRONG_ERROR_DEVICE_LOST,   // the GPU stopped; everything can still be destroyed
    THRONG_ERROR_IO,            // a file could not be read or written
    THRONG_ERROR_BAD_FILE,      // a file is truncated or malformed
} throng_result;

// Why a call failed. A failed call leaves everything as it was, except that a draw or a texture's update
// which runs out of memory may be partly done. Calls that have no context to keep the error in take a pointer
// to one of these, which may be NULL and is written only on failure.
typedef struct throng_error {
    throng_result code;
    char message[508]; // UTF-8, one line
} throng_error;

// The enumerator's own name, such as "THRONG_ERROR_LIMIT". The string is static.
const char *throng_result_name(throng_result result);

// Takes over Throng's CPU allocations. Set both functions or neither. They are called only on the thread
// that called Throng. `alignment` is a power of two; `release` gets the size that was asked for.
typedef struct throng_allocator {
    void *(*allocate)(void *user, size_t size, size_t alignment); // NULL when memory is exhausted
    void (*release)(void *user, void *memory, size_t size);
    void *user;
} throng_allocator;

// The caller's elements, read in place during the call and not kept. Elements need only 4-byte alignment.
typedef struct throng_array {
    const void *data; // the first element; NULL when the array is absent
    size_t stride;    // bytes from one element to the next; 0 when tightly packed
} throng_array;

// sRGB-encoded colour with straight alpha, as a paint program shows it.
typedef struct throng_color {
    uint8_t r, g, b, a;
} throng_color;

// Pixels, from the top left.
typedef struct throng_rect {
    uint32_t x, y, width, height;
} throng_rect;

#ifdef __cplusplus
}
#endif
#endif
