#include "input/byte_sink.h"

static void put_in_spool(void *s, const void *bytes, size_t size) {
    spool_append(s, bytes, size);
}

static void put_in_text(void *t, const void *bytes, size_t size) {
    text_append(t, bytes, size);
}

byte_sink sink_of_spool(spool *s) {
    return (byte_sink){put_in_spool, s};
}

byte_sink sink_of_text(text *t) {
    return (byte_sink){put_in_text, t};
}

void sink_pour(byte_sink to, span bytes, const spool *home) {
    while (bytes.length > 0) {
        const size_t some = bytes.length < SPOOL_HELD_BYTES ? bytes.length : SPOOL_HELD_BYTES;
        to.put(to.user, bytes.start, some);
        span_skip(&bytes, some);
        spool_shed(home);
    }
}
