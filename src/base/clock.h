#ifndef TRG_BASE_CLOCK_H
#define TRG_BASE_CLOCK_H

// Milliseconds from an arbitrary start; never goes back.
double trg_now_ms(void);

#endif
