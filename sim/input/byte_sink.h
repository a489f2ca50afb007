// Where bytes go, a piece at a time, so that their writer never holds them all.
#ifndef SIM_INPUT_BYTE_SINK_H
#define SIM_INPUT_BYTE_SINK_H

#include "input/spool.h"

typedef struct byte_sink {
    void (*put)(void *user, const void *bytes, size_t size);
    void *user;
} byte_sink;

byte_sink sink_of_spool(spool *s);
byte_sink sink_of_text(text *t);
// `home` is the spool in which the bytes lie, if any.
void sink_pour(byte_sink to, span bytes, const spool *home);

#endif
